// @ts-check
/** The coach's reason: one sentence, and on a tap the points behind it, the plans and any solved lines. */

import { get } from "../../core/scripts/api.js";
import { art, tone } from "../../core/scripts/cards.js";
import { $$, fill, h, popUp } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { isDownloading } from "../../core/scripts/site.js";
import { linesView } from "./lines.js";

/**
 * @typedef {{card: string, label: string, points: number, worth: number}} Part
 * @typedef {object} Reason What `sushigo.coach.reasons` makes.
 * @property {string} text
 * @property {string | null} against
 * @property {number | null} cause
 * @property {number} points
 * @property {Part[]} parts
 * @property {string[]} plans
 * @property {string[]} notes
 * @property {import("./lines.js").Line[]} lines
 * @typedef {{name?: string, why?: string, reason?: Reason | null, ask?: string | (() => Promise<Reason>)}} Explained
 */

document.head.append(h("link", { rel: "stylesheet", href: "/static/coach/styles/reason.css" }));

/** @type {WeakMap<Element, () => void>} */
const onSight = new WeakMap();
/** One for all, so that reasons are asked for from the top down: a coach with one core answers them in turn. */
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    onSight.get(target)?.();
    onSight.delete(target);
  }
});

/** A choice's reason. If it has only a way to `ask`, that is used when it comes into sight. @param {Explained} choice */
export function reasonView({ name, why, reason, ask }) {
  const element = h("p.coach-why", null, why);

  /** @param {Reason} found */
  function show(found) {
    const more = h("button.reason-more", { type: "button", onclick: () => openDetail(found, name) }, _("Why?"));
    if (name) more.ariaLabel = _("Why? {name}", { name });
    fill(element, found.text, " ", more);
  }

  /** @param {NonNullable<Explained["ask"]>} source */
  async function load(source) {
    const waiting = isDownloading() ? _("The reason waits for the download to finish.") : _("The coach is thinking…");
    fill(element, h("span.muted", null, waiting));
    try {
      show(await (typeof source === "string" ? get(source) : source()));
    } catch (error) {
      const again = h("button.reason-more", { type: "button", onclick: () => load(source) }, _("Try again"));
      fill(element, /** @type {Error} */ (error).message, " ", again);
    }
  }

  if (reason) show(reason);
  else if (ask) {
    element.setAttribute("aria-live", "polite");
    onSight.set(element, () => load(ask));
    watcher.observe(element);
  }
  return element;
}

/** Take any open detail off the screen. */
export function closeDetail() {
  for (const dialog of $$("dialog.reason")) dialog.remove();
}

/** @param {Reason} reason @param {string} [name] */
function openDetail(reason, name = _("Why?")) {
  closeDetail();
  const dialog = h(
    "dialog.reason",
    { "aria-label": name },
    h(
      "div.reason-head",
      null,
      h("h2", null, name),
      h("button.button.small", { type: "button", onclick: () => dialog.close() }, _("Close")),
    ),
    h("p.reason-text", null, reason.text),
    reason.lines.length > 0 && linesView(reason.lines),
    reason.parts.length > 0 && partsTable(reason),
    reason.plans.map((plan) => h("p", null, plan)),
    h("p.coach-note", null, reason.notes.join(" ")),
  );
  popUp(dialog);
}

/** @param {number} points */
const tenths = (points) => Math.round(10 * points) / 10;

/** @param {number} points */
function figure(points) {
  const size = Math.abs(tenths(points)).toLocaleString(document.documentElement.lang);
  return `${["−", "", "+"][Math.sign(tenths(points)) + 1]}${size}`;
}

/** The last column adds up as it is printed. @param {Reason} reason */
function partsTable({ parts, points, against, cause }) {
  const rest = tenths(parts.reduce((left, part) => left - tenths(part.worth), tenths(points)));
  /** @param {import("../../core/scripts/dom.js").Child} label @param {string} own @param {number} worth */
  const cells = (label, own, worth) => [
    h("th", { scope: "row" }, label),
    h("td", null, own),
    h("td", null, h(`span.reason-worth.${tone(tenths(worth))}`, null, figure(worth))),
  ];
  const rows = parts.map((part, at) =>
    h("tr", { class: at === cause && "cause" }, cells([art(part.card), part.label], figure(part.points), part.worth)),
  );
  const columns = [_("Who, and from what"), _("Points"), _("Your lead")];
  return h(
    "table.reason-parts",
    null,
    h("caption", null, against ? _("Compared with {name}", { name: against }) : _("Compared with the best pick")),
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map((column) => h("th", { scope: "col" }, column)),
      ),
    ),
    h("tbody", null, rows, rest !== 0 && h("tr", null, cells(_("Everything else"), "", rest))),
    h("tfoot", null, h("tr", null, cells(_("In all"), "", points))),
  );
}
