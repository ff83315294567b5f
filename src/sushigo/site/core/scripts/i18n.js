// @ts-check
/**
 * The reader's language. A page names the catalogues that it needs, and a plain script brings them before any
 * module runs. No module may await at its top level: Safari cannot share such a module (WebKit bug 242740).
 */

export const language = document.documentElement.lang;

/** @type {{messages: Record<string, string[]>, cards: Record<string, Record<string, Face>>, menus: any, ladder: any}} */
export const words = Reflect.get(globalThis, "words");

/** @type {Record<string, string[]>} */
const messages = Object.assign(Object.create(null), words.messages);
const plurals = new Intl.PluralRules(language);

/** @param {string} text @param {Record<string, unknown>} values */
const format = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** Translate a message and fill its `{placeholders}`. @param {string} message @param {Record<string, unknown>} [values] */
export const _ = (message, values = {}) => format(messages[message]?.[0] ?? message, values);

/**
 * Translate a message whose form depends on a count.
 * @param {string} one @param {string} many @param {number} count @param {Record<string, unknown>} [values]
 */
export function ngettext(one, many, count, values = { n: count }) {
  const forms = messages[one] ?? [one, many];
  return format(forms[plurals.select(count) === "one" ? 0 : forms.length - 1], values);
}

/** "Ana, Bo and Cy". @param {string[]} items */
export const list = (items) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
