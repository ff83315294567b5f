// @ts-check
/** On the podium of a game against bots: whom to play next, and a button that starts that game. */

/** @import { Table } from "../table/table.js" */
import { CHARACTERS, faceOf, nearestTo } from "../../../core/scripts/characters.js";
import { h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { MATCH, matched, suggested } from "./levels.js";
import { startTable } from "./start.js";

/** @param {Table} table */
export function nextOpponent(table) {
  table.nextSteps.push(async (state) => {
    const { seats, seat, tag, known_deal: known } = state.table;
    const alone = seats.every((one, index) => index === seat || one.bot);
    if (seat === null || !alone || tag || known === "record" || state.view.rules.practice) return null;
    const match = await suggested().catch(() => null); // with no answer there is no advice
    return match && h("div.next-opponent", null, offer(state, seat, match.level));
  });
}

/** A win earns a step up, and a loss never does. @param {State} state @param {number} seat @param {number} suited */
function offer({ table, view }, seat, suited) {
  const faced = Math.max(...table.seats.flatMap(({ bot }) => (bot ? [nearestTo(bot).level] : [])));
  const won = view.winners.includes(seat) && !view.rules.head_start?.[seat];
  const level = won ? Math.min(Math.max(suited, faced + 1), CHARACTERS.length) : Math.min(suited, faced);
  const next = CHARACTERS[level - 1];
  const request = {
    rules: table.rules,
    bots: matched(Array(table.seats.length - 1).fill(MATCH), next),
    helpers: table.seats[seat].helpers ? [0] : [],
  };
  const button = h(
    "button.button",
    { id: "next-step", "data-level": level, onclick: () => startTable(button, request) },
    _("Play {name}, level {level}", next),
  );
  const same = won ? _("You are at the top of the ladder!") : _("{name} is a good match for you.", next);
  const title = level > faced ? _("Ready for a step up?") : level < faced ? _("How about a closer game?") : same;
  return [
    h("img", { src: faceOf(next, "happy"), alt: "", width: 120, height: 120 }),
    h("p", null, h("b", null, title), h("small", null, `${next.name} ${next.creature}. ${next.habit}`)),
    button,
  ];
}
