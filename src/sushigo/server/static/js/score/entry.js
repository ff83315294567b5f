/** One player's cards for one round: changing them, and drawing them. Nothing here scores. */

import { cardName, piece } from "../cards.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";

/** @typedef {{cards: string[], dipped: string[] | null, places: number[], done: boolean}} Entry */
/** @typedef {{cards: string[], hand: number, nigiri: string[], rolls: Record<string, number> | null, places: number[]}} Keypad */

export const COPY = "special-order";
export const WASABI = "wasabi";

/** @type {Entry} */
export const EMPTY = { cards: [], dipped: null, places: [], done: false };

/** An entry without whatever else rides on it. @param {Entry} entry @returns {Entry} */
export const plain = ({ cards, dipped, places, done }) => ({ cards, dipped, places, done });

/** What `special-order:egg` counts as. @param {string} card */
export const countsAs = (card) => card.split(":").pop() ?? card;

/** What is printed on `special-order:egg`. @param {string} card */
export const printed = (card) => card.split(":")[0];

/** The number in `maki=7`, or 0. @param {string} card */
export const rollsIn = (card) => Number(card.split("=")[1] ?? 0);

/** @param {Entry} entry @param {string} id */
export const countOf = (entry, id) => entry.cards.filter((card) => printed(card) === id).length;

/** @template T @param {T[]} items @param {number} index */
export const without = (items, index) => items.filter((_item, at) => at !== index);

/** The nigiri and the number of wasabi. @param {string[]} cards @param {Keypad} keypad */
export function dippable(cards, keypad) {
  const ids = cards.map(countsAs);
  return { nigiri: ids.filter((id) => keypad.nigiri.includes(id)).sort(), wasabi: ids.filter((id) => id === WASABI).length };
}

/** @param {Entry} entry @param {Keypad} keypad */
export function needsWasabiAnswer(entry, keypad) {
  const { nigiri, wasabi } = dippable(entry.cards, keypad);
  return entry.dipped === null && wasabi > 0 && nigiri.length > 0;
}

/**
 * The entry with other cards. An answer that they put in doubt is forgotten, and will be asked for again.
 * @param {Entry} entry @param {string[]} cards @param {Keypad} keypad @returns {Entry}
 */
export function withCards(entry, cards, keypad) {
  const same = JSON.stringify(dippable(cards, keypad)) === JSON.stringify(dippable(entry.cards, keypad));
  const changed = { ...entry, cards, dipped: same ? entry.dipped : null };
  return { ...changed, done: entry.done && !needsWasabiAnswer(changed, keypad) && !cards.includes(COPY) };
}

/** @param {string} card */
export function nameOf(card) {
  if (rollsIn(card)) return ngettext("{n} maki roll in all", "{n} maki rolls in all", rollsIn(card));
  return card === countsAs(card) ? cardName(card) : _("Special order, as {card}", { card: cardName(countsAs(card)) });
}

/** Each card's picture, marked where it is a copy, a total or on wasabi. @param {Entry} entry */
export function pictures(entry) {
  const dipped = [...(entry.dipped ?? [])];
  return entry.cards.map((card) => {
    const id = rollsIn(card) ? "maki1" : countsAs(card);
    const at = dipped.indexOf(id);
    if (at >= 0) dipped.splice(at, 1);
    const tag = rollsIn(card) ? `×${rollsIn(card)}` : card !== id ? "=" : null;
    const name = at >= 0 ? _("{card} on wasabi", { card: nameOf(card) }) : nameOf(card);
    const picture = h("span.entry-card", { role: "img", "aria-label": name }, piece(id, { tag }), at >= 0 && h("span.dab", null, piece(WASABI)));
    return { name, picture };
  });
}

/** @param {Entry} entry */
export const strip = (entry) => h("span.strip", null, pictures(entry).map(({ picture }) => picture));

/** @param {string} name @param {number} seat */
export const avatar = (name, seat) => h(`span.avatar.seat-${seat % 8}`, { "aria-hidden": true }, initial(name));

/** "Player 2" is known by its number. @param {string} name */
const initial = (name) => name.match(/ (\d)$/)?.[1] ?? [...name][0].toUpperCase();
