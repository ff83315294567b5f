/** Small controls that the lobby and the table's menu share. */

import { $, checkbox, fill, h, toast } from "../../core/scripts/dom.js";
import { _, ngettext } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { pictureOf } from "../../play/scripts/table/people.js";

/** @typedef {import("../../play/scripts/connection.js").Link} Link */

const TIMERS = [15, 30, 60, 120];

/**
 * Ask the table for something, and show its refusal if there is one.
 * @param {Link} link @param {string} action @param {unknown} [body] @returns {Promise<any>} Nothing if refused.
 */
export function act(link, action, body) {
  return link.post(action, body).catch((error) => void toast(error.message, "bad"));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draw a box again if what it shows has changed, keeping the keyboard on the control with the same `data-key`.
 * @param {HTMLElement} box @param {unknown} facts @param {() => import("../../core/scripts/dom.js").Child} content
 */
export function redraw(box, facts, content) {
  if (drawnFrom.get(box) === JSON.stringify(facts)) return;
  drawnFrom.set(box, JSON.stringify(facts));
  const key = box.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(box, content());
  if (key) $(`[data-key="${key}"]`, box)?.focus();
}

/** The face that a seat has at the table. @param {About} about @param {number} seat */
export const avatar = (about, seat) => h(`span.avatar.seat-${seat}`, null, h("img", { src: pictureOf(about.seats[seat]), alt: "" }));

/** @param {string} label @param {() => unknown} onclick @param {Record<string, unknown>} [attributes] */
export const button = (label, onclick, attributes) => h("button.button", { type: "button", onclick, ...attributes }, label);

/**
 * @template T
 * @param {string} key @param {string} label @param {[T, string][]} options @param {T} chosen @param {(value: T) => unknown} choose
 */
export function select(key, label, options, chosen, choose) {
  const onchange = (/** @type {any} */ event) => choose(options[event.target.selectedIndex][0]);
  const entries = options.map(([value, text]) => h("option", { selected: value === chosen }, text));
  return h("select", { "aria-label": label, "data-key": key, onchange }, entries);
}

/** The pace and help: controls for the host, and plain statements for everyone else. @param {Link} link @param {About} about @param {boolean} editable */
export function tableOptions(link, { timer, unhurried, may_hurry: mayHurry, help }, editable) {
  const seconds = (/** @type {number} */ n) => ngettext("{n} second a turn", "{n} seconds a turn", n);
  if (!editable || !mayHurry) {
    const chips = [timer ? seconds(timer) : unhurried ? _("Unhurried: it can last for days") : _("No timer"), help ? _("Help is on") : _("Help is off")];
    return h("p.row", null, chips.map((text) => h("span.chip", null, text)));
  }
  const lengths = [...new Set([...TIMERS, timer ?? TIMERS[0]])].sort((a, b) => a - b);
  /** @type {[number | null, string][]} */
  const timers = [[null, _("No timer")], ...lengths.map((n) => /** @type {[number, string]} */ ([n, seconds(n)]))];
  const label = _("Turn timer");
  return [
    !oneDevice && checkbox("unhurried", _("Unhurried: it can last for days"), unhurried, (on) => act(link, "options", { unhurried: on })),
    unhurried && h("p.small.muted", null, _("Everyone picks when they can. The game waits, and only the host can let a bot play for someone.")),
    !unhurried && h("label.field", null, label, select("timer", label, timers, timer, (n) => act(link, "options", { timer: n }))),
    timer && h("p.small.muted", null, _("When time runs out, a bot picks for whoever is late.")),
    checkbox("help", _("Let everyone ask the coach for help"), help, (on) => act(link, "options", { help: on })),
  ];
}

/** Plain HTTP has no clipboard API, so select the text and use the old command. @param {HTMLElement} element */
export function copyText(element) {
  getSelection()?.selectAllChildren(element);
  toast(document.execCommand("copy") ? _("Link copied.") : _("The link is selected: copy it from there."), "good");
}

/** A link with its QR code, for a dialog. @param {string} link @param {string} image */
export function linkCard(link, image) {
  const text = h("p.link.small", { translate: "no" }, link);
  const qr = h("img.qr", { src: image, alt: _("QR code of the link"), width: 200, height: 200 });
  return h("div.stack.link-card", null, qr, text, button(_("Copy the link"), () => copyText(text), { class: "small" }));
}
