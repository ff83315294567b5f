// @ts-check
/** A solved position played out on a small table, a turn at a time. */

import { piece } from "../../core/scripts/cards.js";
import { fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";

/**
 * @typedef {{id: string, on: string | null, fresh: boolean}} Laid
 * @typedef {{name: string, hand: string[], does: string[], table: Laid[]}} Seat
 * @typedef {{name: string, result: string, turns: {turn: number, seats: Seat[]}[]}} Line
 */

/** @param {Line[]} lines They have the same turns, so a change of line keeps the turn. */
export function linesView(lines) {
  const last = lines[0].turns.length - 1;
  let [shown, at] = [0, 0];
  const tabs = lines.map((line, index) =>
    h(
      "button.line-tab",
      { type: "button", onclick: () => go(index, at) },
      h("strong", null, line.name),
      h("span", null, line.result),
    ),
  );
  const back = h("button.button.small", { type: "button", onclick: () => go(shown, at - 1) }, _("Back"));
  const next = h("button.button.small.primary", { type: "button", onclick: () => go(shown, at + 1) }, _("Next"));
  const title = h("strong");
  const table = h("div.line-table", { "aria-live": "polite" });

  /** @param {number} line @param {number} turn */
  function go(line, turn) {
    [shown, at] = [line, Math.min(Math.max(turn, 0), last)];
    for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(index === shown));
    back.setAttribute("aria-disabled", String(at === 0));
    next.setAttribute("aria-disabled", String(at === last));
    const { turns, result } = lines[shown];
    fill(title, _("Turn {n} of {total}", { n: turns[at].turn + 1, total: turns[last].turn + 1 }));
    fill(table, turns[at].seats.map(seatView), at === last && h("p.line-result", null, result));
  }

  go(0, 0);
  return h(
    "section.lines",
    { "aria-label": _("Played out") },
    h("div.line-tabs", null, tabs),
    h("div.line-steps", null, back, title, next),
    table,
  );
}

/** @param {Seat} seat */
function seatView({ name, hand, does, table }) {
  /** @param {string} label @param {HTMLElement[]} pieces */
  const row = (label, pieces) =>
    h("div.line-row", { "aria-hidden": "true" }, h("span.muted", null, label), h("span.line-cards", null, pieces));
  const held = hand.map((id) => piece(id));
  const laid = table.map(({ id, on, fresh }) => h("span", { class: fresh && "just-laid" }, piece(id, { on })));
  return h(
    "div.line-seat",
    null,
    h("p", null, h("strong", null, name), does.length > 0 && `: ${does.join(" → ")}`),
    row(_("Hand"), held),
    row(_("Table"), laid),
  );
}
