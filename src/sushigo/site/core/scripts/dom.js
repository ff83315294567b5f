/** Building and announcing things on a page. Strings always go in as text, never as markup. */

import { address } from "./site.js";

/** @typedef {Node | string | number | null | undefined | false | any[]} Child */

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement} */
export const $ = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export const $$ = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Make an element: `h("button.button.primary", { onclick }, "Play")`.
 * @template {string} S @param {S} selector A tag, then any `.classes`.
 * @param {Record<string, any> | null} [attributes] Also `on<event>` listeners, and `vars` for CSS properties.
 *   An `href` or a `src` from the site's root gets the site's base.
 * @param {...Child} children
 * @returns {S extends `dialog${string}` ? HTMLDialogElement : HTMLElement}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes ?? {})) setAttribute(element, name, value);
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (name === "onclick" && !element.matches("button, a")) element.dataset.tap = ""; // a control, to taps.js
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "class") element.classList.add(...String(value || "").split(" ").filter(Boolean));
  else if (name === "href" || name === "src") element.setAttribute(name, address(value));
  else if (name === "vars") for (const key in value) element.style.setProperty(key, value[key]);
  else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, String(value));
  else element.toggleAttribute(name, value);
}

/**
 * Replace an element's children.
 * @template {Element} T
 * @param {T} element @param {...Child} children @returns {T}
 */
export function fill(element, ...children) {
  const present = children.flat(9).filter((child) => child !== null && child !== undefined && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @param {string} name @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} choose */
export function checkbox(name, label, checked, choose) {
  const onchange = (/** @type {any} */ event) => choose(event.target.checked);
  return h("label.check", null, h("input", { type: "checkbox", name, "data-key": name, checked, onchange }), label);
}

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  const log = $("#announcements");
  log.append(h("p", null, text));
  while (log.children.length > 12) log.children[0].remove();
}

/** Show a passing message. @param {string} text @param {"info" | "good" | "warn" | "bad"} [kind] */
export function toast(text, kind = "info") {
  const note = h(`p.notice.${kind}`, null, text);
  fill($("#toasts"), note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/** Show a dialog as a modal one, and remove it as it closes. @param {HTMLDialogElement} dialog */
export function popUp(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask a question in a modal dialog.
 * @template T
 * @param {{title: string, body?: Child, choices: {label: string, value: T, primary?: boolean}[]}} question
 * @returns {Promise<T | undefined>} The chosen value, or nothing if the dialog was dismissed.
 */
export function ask({ title, body, choices }) {
  return new Promise((resolve) => {
    const buttons = choices.map(({ label, value, primary }) => {
      const onclick = () => {
        resolve(value);
        dialog.close();
      };
      return h("button.button", { class: primary && "primary", autofocus: primary, onclick }, label);
    });
    const content = h("div.stack", null, h("h2", null, title), h("div", null, body), h("div.row", null, buttons));
    const dialog = popUp(h("dialog", { "aria-label": title, onclose: () => resolve(undefined) }, content));
  });
}

/** Whether the reader asked for less motion. */
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
