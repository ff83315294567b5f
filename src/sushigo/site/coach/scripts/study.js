// @ts-check
/** One review as it is being studied: its data, the pick in view, and the slips whose answers have been seen. */

import { post } from "../../core/scripts/api.js";
import { percent } from "../../core/scripts/charts.js";
import { _, language, ngettext } from "../../core/scripts/i18n.js";

/**
 * @typedef {object} Mark A move as `sushigo.coach.accuracy` grades it.
 * @property {string[]} move
 * @property {string} name
 * @property {string[]} cards
 * @property {string} verdict
 * @property {number} cost
 * @property {number} points_lost
 * @property {number} win_chance
 * @property {number | null} table_chance
 *
 * @typedef {object} Pick
 * @property {number} round
 * @property {number} turn
 * @property {number} step
 * @property {boolean} exact
 * @property {number} win_chance
 * @property {number | null} table_chance
 * @property {number | null} likely_chance
 * @property {string} verdict
 * @property {{move: string[], theme: string}} played
 * @property {Mark[]} moves The best first.
 * @property {{name: string, advice: string, lesson: string} | null} habit
 * @property {any} position
 * @property {string[]} then
 * @property {string | null} board
 *
 * @typedef {object} Review
 * @property {number} seat
 * @property {number[]} totals
 * @property {number} end
 * @property {number} accuracy
 * @property {number} luck
 * @property {string} assumes
 * @property {Record<string, number>} verdicts
 * @property {number[]} slips
 * @property {number[]} moments
 * @property {Pick[]} picks
 *
 * @typedef {object} Saved
 * @property {string} language
 * @property {any} record
 * @property {Review} review
 * @property {number | null} at The pick in view, once the reader has gone to one.
 * @property {Record<number, string[] | null>} answers By slip: the better move that was found, or null if none was.
 */

const FORMAT = 1;

/** The study that this page held before it was left or reloaded. @returns {Saved | null} */
export const savedStudy = () => (history.state?.format === FORMAT ? history.state.study : null);

export const forgetStudy = () => history.replaceState(null, "");

/** It is kept with the page's entry in the browser's history, so Back and a reload find it as it was. */
export class Study {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Map<string, Promise<any>>} */
  #reasons = new Map();

  /** @param {any} record @param {Review} review @param {Partial<Saved>} place */
  constructor(record, review, { at = null, answers = {} }) {
    this.record = record;
    this.review = review;
    this.at = at !== null && at in review.picks ? at : null;
    this.answers = answers;
    this.#save();
  }

  /** @param {number} index */
  goTo(index) {
    this.at = Math.min(this.review.picks.length - 1, Math.max(0, index));
    this.#save();
  }

  /** @param {number} index @param {string[] | null} found */
  answer(index, found) {
    this.answers[index] = found;
    for (const listener of this.#listeners) listener();
    this.#save();
  }

  /** @param {() => void} listener Called now, and after each answer. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** The slips whose answers must not be shown yet. */
  get untried() {
    return this.review.slips.filter((index) => !(index in this.answers));
  }

  /** A way to fetch the coach's reason for a move, once. @param {number} index @param {Mark} mark */
  asking(index, { move }) {
    const words = move.map((word) => `&move=${encodeURIComponent(word)}`).join("");
    const path = `/review/upload/why?seat=${this.review.seat}&pick=${index}${words}`;
    return () => {
      const reason = this.#reasons.get(path) ?? post(path, this.record);
      this.#reasons.set(path, reason);
      reason.catch(() => this.#reasons.delete(path));
      return reason;
    };
  }

  #save() {
    const { record, review, at, answers } = this;
    try {
      history.replaceState({ format: FORMAT, study: { language, record, review, at, answers } }, "");
    } catch {
      // Safari refuses a quick run of these, as from a key held down. The next one makes up for it.
    }
  }
}

/** @param {Pick} pick */
export const when = (pick) => _("Round {round}, turn {turn}", { round: pick.round + 1, turn: pick.turn + 1 });

/** @param {Pick} pick @param {string[]} [move] By default, the one played. */
export const markOf = (pick, move = pick.played.move) =>
  /** @type {Mark} */ (pick.moves.find((mark) => String(mark.move) === String(move)));

/** What a move cost, in winning chance or in points, whichever made its grade. @param {Pick} pick @param {Mark} mark */
export function costOf(pick, { name, cost, win_chance: chance, points_lost: lost }) {
  if (2 * (pick.win_chance - chance) >= cost) {
    const values = { name, best: percent(pick.win_chance), chance: percent(chance) };
    return _("Among strong players, “{name}” cuts the winning chance from {best} to {chance}.", values);
  }
  const n = Math.max(1, Math.round(lost));
  return ngettext("“{name}” gives away about {n} point.", "“{name}” gives away about {n} points.", n, { name, n });
}
