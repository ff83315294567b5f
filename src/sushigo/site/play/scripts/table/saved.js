/** What this browser remembers about playing. */

import { stored } from "../../../core/scripts/store.js";

const REMEMBERED_TABLES = 20;

/**
 * `quick` skips animation; `points` tells what a card would score; `numbers` shows every number unasked; `oneTap` plays
 * without a second tap. `soundChosen`: someone has set `sound`. `soundOffered`: the offer of it was passed over.
 */
const settings = stored("table.settings", 1, /** @type {Partial<Record<Setting, boolean>>} */ ({ points: true }));

/** @typedef {"sound" | "quick" | "points" | "oneTap" | "numbers" | "soundChosen" | "soundOffered"} Setting */

/** @param {Setting} name */
export const setting = (name) => Boolean(settings.get()[name]);

/** @param {Setting} name @param {boolean} value */
export const changeSetting = (name, value) => settings.set({ ...settings.get(), [name]: value });

/** Tables that this browser has shown, newest first, with how many of their scores were counted out. */
const tables = stored("table.seen", 1, /** @type {{code: string, rounds: number}[]} */ ([]));

/** @param {string} code */
export function progress(code) {
  const entry = () => tables.get().find((seen) => seen.code === code);
  return {
    known: () => entry() !== undefined,
    rounds: () => entry()?.rounds ?? 0,
    /** @param {number} rounds */
    setRounds(rounds) {
      const others = tables.get().filter((seen) => seen.code !== code);
      tables.set([{ code, rounds }, ...others].slice(0, REMEMBERED_TABLES));
    },
  };
}

/** The best score for each set of rules, and the table where it was made. */
const bests = stored(
  "table.bests",
  1,
  /** @type {Record<string, {points: number, code: string, first: boolean}>} */ ({}),
);

/** Noting the same game again gives the same answer. @param {string} rules @param {number} points @param {string} code */
export function noteScore(rules, points, code) {
  const all = bests.get();
  if (!all[rules] || points > all[rules].points) bests.set({ ...all, [rules]: { points, code, first: !all[rules] } });
  const best = bests.get()[rules];
  return { points: best.points, record: best.code !== code ? "stands" : best.first ? "first" : "new" };
}
