// @ts-check
/** Which game a position is from, and which round. */

import { $, ask, checkbox, fill, h } from "../../core/scripts/dom.js";
import { _, words } from "../../core/scripts/i18n.js";
import { rulesPicker } from "../../core/scripts/rules-picker.js";

/** @typedef {import("./types.js").Position} Position */

/** @param {Position} draft @param {number} rounds @param {(changes: Partial<Position>) => Promise<unknown>} restart */
export function settings(draft, rounds, restart) {
  const { rules } = draft;
  const menu = words.menus.menus.find((/** @type {any} */ one) => one.id === rules.menu)?.name;
  const game = [
    rules.edition === "party" ? (menu ?? _("Sushi Go Party!")) : _("Sushi Go!"),
    _("{n} players", { n: rules.players }),
  ];
  const onchange = async (/** @type {any} */ { target }) => {
    if (!(await restart({ round: Number(target.value) }))) target.value = draft.round;
  };
  const numbers = Array.from({ length: rounds }, (_unused, round) =>
    h("option", { value: round, selected: round === draft.round }, _("Round {n}", { n: round + 1 })),
  );
  const choose = async () => {
    const chosen = await chooseRules(rules);
    if (chosen) restart(reseated(draft, chosen));
  };
  const first = (/** @type {boolean} */ checked) => {
    const swapped = (/** @type {any[]} */ [a, b, ...dummy]) => [b, a, ...dummy];
    const { tables, scores, desserts, known_hands } = draft;
    const lists = Object.entries({ tables, scores, desserts, known_hands }).map(([key, list]) => [key, swapped(list)]);
    restart({ ...Object.fromEntries(lists), seat: checked ? 0 : 1 });
  };
  return h(
    "div.row.board-settings",
    null,
    h("button.button", { id: "game", "aria-haspopup": "dialog", onclick: choose }, game.join(" · ")),
    h("select", { id: "round", "aria-label": _("Round"), onchange }, numbers),
    rules.variants?.includes("dummy") &&
      checkbox("first", _("I picked for the dummy on the game's first turn"), draft.seat === 0, first),
  );
}

/** @param {Position["rules"]} rules @returns {Promise<Position["rules"] | null>} */
async function chooseRules(rules) {
  const warning = h("p.notice.bad");
  const picker = rulesPicker({ rules, onChange: (_rules, problem) => fill(warning, problem) });
  const choices = [
    { label: _("Done"), value: true, primary: true },
    { label: _("Cancel"), value: false },
  ];
  const asking = ask({ title: _("Which game?"), body: h("div.stack", null, picker.element, warning), choices });
  const buttons = $("dialog[open] > .stack > .row");
  buttons.classList.add("dialog-foot");
  buttons.before(warning);
  $("button", buttons).addEventListener("click", (event) => picker.problem() && event.stopImmediatePropagation(), true);
  return (await asking) ? picker.rules() : null;
}

/** A position's lists, cut or lengthened for other rules. @param {Position} draft @param {Position["rules"]} rules */
function reseated(draft, rules) {
  const places = rules.players + Number(rules.variants?.includes("dummy") ?? false);
  /** @template T @param {T[]} list @param {T} blank */
  const fitted = (list, blank, length = places) => Array.from({ length }, (_unused, seat) => list[seat] ?? blank);
  const seat = draft.seat < rules.players ? draft.seat : 0;
  return {
    rules,
    seat,
    tables: fitted(draft.tables, []),
    scores: fitted(draft.scores, 0),
    desserts: fitted(draft.desserts, []),
    uramaki: fitted(rules.menu === draft.rules.menu ? draft.uramaki : [], []),
    known_hands: fitted(draft.known_hands, null, rules.players).map((cards, at) => (at === seat ? null : cards)),
  };
}

/** The same game with no cards. @param {Position} position */
export const cleared = ({ rules, seat, tables }) => ({ rules, seat, round: 0, hand: [], tables: tables.map(() => []) });
