/** The coach's choices as rows: a picture, a winning chance and a reason. */

import { art } from "../../core/scripts/cards.js";
import { percent } from "../../core/scripts/charts.js";
import { h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { reasonView } from "./reason.js";

/** @typedef {{move: string[], name: string, cards: string[], win_chance: number, loss: number, grade: string, why: string, theme: string} & import("./reason.js").Explained} Choice */

/** @type {Record<string, {word: string, sign: string, kind: string}>} */
export const GRADES = {
  best: { word: _("Best"), sign: "★", kind: "good" },
  close: { word: _("As good"), sign: "✓", kind: "good" },
  good: { word: _("Fine"), sign: "·", kind: "info" },
  inaccuracy: { word: _("Inaccuracy"), sign: "?!", kind: "warn" },
  mistake: { word: _("Mistake"), sign: "?", kind: "bad" },
  blunder: { word: _("Blunder"), sign: "??", kind: "bad" },
};

/** @param {Choice} choice */
export const isRight = (choice) => GRADES[choice.grade].kind === "good";

/** @param {string} grade @param {string} [more] */
export const gradeChip = (grade, more = "") => h(`span.chip.${GRADES[grade].kind}`, null, GRADES[grade].word, more);

/** @param {Choice} choice @param {...any} extras Chips to show beside its name. */
export function choiceRow(choice, ...extras) {
  return h(
    "li.coach-choice",
    null,
    h("span.coach-art", null, choice.cards.slice(0, 2).map((id) => art(id, ""))),
    h(
      "div",
      null,
      h("p.coach-name", null, h("strong", null, choice.name), extras),
      reasonView(choice),
    ),
    h("span.coach-chance", null, percent(choice.win_chance), h("small", null, _("to win"))),
  );
}
