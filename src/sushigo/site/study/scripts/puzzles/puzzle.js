// @ts-check
/** One puzzle: tap a card, and the site marks it. */

import { choiceRow, gradeChip } from "../../../coach/scripts/choices.js";
import { movePicker } from "../../../coach/scripts/picker.js";
import { post } from "../../../core/scripts/api.js";
import { percent } from "../../../core/scripts/charts.js";
import { $, $$, calm, fill, h, toast } from "../../../core/scripts/dom.js";
import { _, ngettext } from "../../../core/scripts/i18n.js";
import { broughtChanges } from "../practice/progress.js";

/** @import { Choice } from "../../../coach/scripts/choices.js" */
/** @typedef {{rating: number, change: number, streak: number}} Form */
/** @typedef {{days: number | null, due: number}} Back */
/** @typedef {{right: boolean, choices: Choice[], best_chance: number, answer?: string[], in_game?: string[], form?: Form, back?: Back}} Marked */

/** @type {{id: string, player: string | null, position: any, moves: {move: string[], name: string}[]}} */
const { id, player, position, moves } = JSON.parse($("#puzzle").dataset.puzzle ?? "");
const SHOWN_AT_FIRST = 2;

let state = /** @type {"open" | "marking" | "over"} */ ("open");
/** @type {Form | undefined} What the first try did. */
let form;

/** @param {"answer" | "clue"} what @param {object} body @param {(marked: Marked) => void} show */
async function tell(what, body, show) {
  if (state !== "open") return;
  state = "marking";
  try {
    await broughtChanges; // which may hold an earlier try
    const marked = await post(`/puzzles/${id}/${what}${player ? `?player=${player}` : ""}`, body);
    form ??= marked.form;
    show(marked);
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
  } finally {
    if (state === "marking") state = "open";
  }
}

/** @param {string[] | null} move None gives up. */
const answer = (move) =>
  tell("answer", { move }, (marked) => {
    fill($(".picker-options"));
    if (marked.right || !move) showSolution(marked);
    else showMiss(marked);
    reveal($("#verdict"));
  });

/** @param {HTMLElement} element */
function reveal(element) {
  element.hidden = false;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest", behavior: calm() ? "auto" : "smooth" });
}

function formChips() {
  if (!form) return null;
  const { rating, change, streak } = form;
  const signed = change < 0 ? `−${-change}` : `+${change}`;
  const words = _("Puzzle rating: {rating} ({change})", { rating, change: signed });
  return h(
    "p.row",
    { id: "form" },
    h(`span.chip.${change > 0 ? "good" : "info"}`, null, words),
    streak > 1 && h("span.chip.good", null, _("{n} in a row", { n: streak })),
  );
}

/** @param {Choice} choice @param {Marked} marked */
const row = (choice, { in_game: inGame }) =>
  choiceRow(
    choice,
    choice.grade && gradeChip(choice.grade),
    String(choice.move) === String(inGame) && h("span.chip.warn", null, _("In the game")),
  );

/** @param {Marked} marked */
function showMiss(marked) {
  const chances = { yours: percent(marked.choices[0].win_chance), best: percent(marked.best_chance) };
  for (const card of $$(".position-hand button")) card.ariaPressed = "false";
  fill(
    $("#verdict"),
    h("h2.wrong", null, "✗ ", _("Not that one")),
    h("ul.coach-choices", null, row(marked.choices[0], marked)),
    h("p", null, _("It gives you {yours}, and there is a pick that gives {best}. Try again.", chances)),
    formChips(),
  );
}

/** @param {Back} back */
const whenBack = ({ days }) =>
  days === null
    ? _("You have learned this one for good.")
    : ngettext("This one comes back tomorrow.", "This one comes back in {n} days.", days);

/** @param {Marked} marked */
function showSolution(marked) {
  state = "over";
  const { right, choices, answer: given, in_game: inGame, back } = marked;
  const own = [String(given), String(inGame)];
  const shown = choices.filter((choice, place) => place < SHOWN_AT_FIRST || own.includes(String(choice.move)));
  const rest = choices.filter((choice) => !shown.includes(choice));
  /** @param {Choice[]} some */
  const list = (some) =>
    h(
      "ul.coach-choices",
      null,
      some.map((choice) => row(choice, marked)),
    );
  const praise = String(given) === String(choices[0].move) ? _("That's the one!") : _("That works too!");
  fill(
    $("#verdict"),
    right ? h("h2.right", null, "✓ ", praise) : h("h2", null, _("The answer")),
    formChips(),
    back && h("p", { id: "back" }, whenBack(back)),
    list(shown),
    rest.length > 0 && h("details", null, h("summary", null, _("The other picks")), list(rest)),
  );
  const unmarked = [...(given ?? choices[0].move)];
  for (const card of $$(".position-hand button")) {
    const at = unmarked.indexOf(card.dataset.card ?? "");
    if (at >= 0) unmarked.splice(at, 1);
    card.ariaPressed = String(at >= 0);
    card.ariaDisabled = "true";
  }
  $("#next").hidden = Boolean(back?.due);
  $("#next-own").hidden = !back?.due;
  $("#help").hidden = $("#clue").hidden = true;
  $("#afterwards").hidden = false;
}

fill(
  $("#position"),
  movePicker(position, moves, ({ move }) => answer(move)),
);
$("#position").addEventListener("click", (event) => state === "open" || event.stopPropagation(), true);
$("#give-up").addEventListener("click", () => answer(null));
$("#show-clue").addEventListener("click", () =>
  tell("clue", {}, () => {
    $("#show-clue").hidden = true;
    reveal($("#clue"));
  }),
);
