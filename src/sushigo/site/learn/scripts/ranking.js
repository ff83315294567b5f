// @ts-check
/** Ranking short texts for a query as people type it: whole questions, plurals, half words and slips. */

import { _ } from "../../core/scripts/i18n.js";

/** @typedef {{title: string, keywords: string, text: string, isSubject: boolean}} Entry A card is a subject. */

const WEIGHTS = /** @type {const} */ ([
  ["text", 1],
  ["keywords", 2.4],
  ["title", 3],
]);
const WHOLE_TITLE = 3; // for a query that holds all of a title, and in proportion for a part
const OFF_SUBJECT = 0.3; // for an entry that never mentions a subject that the query names
const KEPT = 0.45; // of the best score
const MOST = 8;
const ENDING = /^(.{3,}?)(ing|amo|emo|ando|ado|ada|ar|er|an|en|a|o)$|^(.{2,}?)(ed|e)$/;

/** Words without case or accents. @param {string} text @returns {string[]} */
const split = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

const NUMBERS = split(_("zero one two three four five six seven eight nine ten"));
const FILLER = new Set(
  split(
    _("a an the i we you my me is are be do does did can may if what whats how much of to in on at for with it"),
  ).concat(split(_("and or that there this have has get happens mean means about"))),
);

/** The words that carry meaning, with numbers as digits. @param {string} text */
const wordsOf = (text) =>
  split(text)
    .filter((word) => !FILLER.has(word))
    .map((word) => (NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : word));

/** A word without its plural or its commonest English or Spanish ending. @param {string} word */
const stem = (word) => word.replace(/(..[^s])s$/, "$1").replace(ENDING, "$1$3");

/** The letters to add, drop, change or swap to make one word of another. @param {string} a @param {string} b */
function distance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_cell, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = swapped ? rows[i - 2][j - 2] + 1 : above[j - 1] + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(changed, above[j] + 1, row[j - 1] + 1));
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/**
 * The stems that a typed word may stand for: its own, else those that it begins, else the nearest spellings.
 * @param {string} typed @param {Map<string, string>} known The stem of each word in the entries.
 */
function readings(typed, known) {
  const stems = (/** @type {(word: string, stem: string) => boolean} */ fits) =>
    [...known].filter(([word, stem]) => fits(word, stem)).map(([, stem]) => stem);
  const near = (/** @type {number} */ slips) =>
    stems((word) => Math.abs(word.length - typed.length) <= slips && distance(typed, word) <= slips);
  const own = stem(typed);
  let found = stems((_word, stem) => stem === own);
  if (!found.length && !/\d/.test(typed)) found = stems((word) => word.startsWith(typed));
  if (!found.length && typed.length >= 4) found = near(1);
  if (!found.length && typed.length >= 7) found = near(2);
  return [...new Set(found)];
}

/**
 * Index some entries. The function returned gives the best for a query, or nothing if it has no telling word.
 * @template {Entry} T @param {T[]} entries
 * @returns {(query: string) => T[] | undefined}
 */
export function searcher(entries) {
  /** @type {Map<string, string>} */
  const known = new Map();
  const indexed = entries.map((entry) => {
    /** @type {Map<string, number>} */
    const weights = new Map();
    for (const [field, weight] of WEIGHTS) {
      for (const word of wordsOf(entry[field])) {
        known.set(word, stem(word));
        weights.set(stem(word), weight);
      }
    }
    return { entry, weights, title: wordsOf(entry.title).map(stem) };
  });
  const subjects = new Set(indexed.filter(({ entry }) => entry.isSubject).map(({ title }) => title[0]));

  return (query) => {
    const typed = [...new Set(wordsOf(query))];
    if (!typed.length) return undefined;
    const terms = typed.map((word) => readings(word, known)).filter((stems) => stems.length);
    const rarity = terms.map((stems) => {
      const holding = indexed.filter(({ weights }) => stems.some((one) => weights.has(one))).length;
      return Math.log(1 + indexed.length / holding);
    });
    const scored = indexed
      .map(({ entry, weights, title }) => {
        const matches = terms.map((stems) => Math.max(...stems.map((one) => weights.get(one) ?? 0)));
        const sum = matches.reduce((total, weight, at) => total + weight * rarity[at], 0);
        const named = title.filter((one) => terms.flat().includes(one)).length / (title.length || 1);
        const missed = terms.filter((_stems, at) => !matches[at]);
        const focus = missed.flat().some((one) => subjects.has(one)) ? OFF_SUBJECT : 1;
        return { entry, score: (sum + WHOLE_TITLE * named) * (1 - missed.length / terms.length) * focus };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const enough = terms.length > 1 ? KEPT * scored[0]?.score : 0;
    return scored
      .filter(({ score }) => score >= enough)
      .slice(0, MOST)
      .map(({ entry }) => entry);
  };
}
