/** The reader's language. A page names the catalogues that it needs; English needs none. */

export const language = document.documentElement.lang;

/** @type {Record<string, string[]>} */
const messages = Object.assign(Object.create(null), ...(await Promise.all(parts().map(load))));
const plurals = new Intl.PluralRules(language);

function parts() {
  const named = document.documentElement.dataset.messages?.split(/\s+/).filter(Boolean);
  return language === "en" ? [] : [...new Set(named)];
}

/** A catalogue that fails to load leaves its messages in English. @param {string} part */
function load(part) {
  return fetch(`/i18n/${language}/${part}.json`)
    .then((response) => (response.ok ? response.json() : {}))
    .catch(() => ({}));
}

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
