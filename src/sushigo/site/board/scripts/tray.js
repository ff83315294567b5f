// @ts-check
/** Cards that are being tapped in: the row that they lie in, and the scorekeeper's keys. */

import { piece } from "../../core/scripts/cards.js";
import { h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { countsAs, EMPTY, nameOf, without } from "../../score/scripts/entry.js";
import { cardKeys } from "../../score/scripts/keys.js";

/** Without a printed number, or what lies under a turned card. @param {string} written */
const plain = (written) => written.replace(/#\d+|^(turned):.*/g, "$1");

/**
 * @param {string[]} cards @param {number} slots How many there should be.
 * @param {((cards: string[]) => void) | null} change With it, a tap on a card takes it back.
 */
export function tray(cards, slots, change) {
  const pieces = cards.map(plain).map((card, at) => {
    const picture = piece(countsAs(card), { tag: card === countsAs(card) ? null : "=" });
    const label = _("Take back {card}", { card: nameOf(card) });
    return change
      ? h("button", { "aria-label": label, onclick: () => change(without(cards, at)) }, picture)
      : h("span", null, picture);
  });
  const empty = Array.from({ length: Math.max(0, slots - cards.length) }, () => h("span.slot"));
  return h("div.board-tray", null, pieces, empty);
}

/** @param {string[]} ids @param {(id: string) => void} add */
export function keypad(ids, add) {
  const keys = cardKeys(/** @type {any} */ ({ cards: ids }), (edit) => add(edit([])[0]));
  return {
    ids,
    element: keys.element,
    show: (/** @type {string[]} */ cards) => keys.show({ ...EMPTY, cards: cards.map(plain) }),
  };
}
