// @ts-check
/** A position in which to choose a move: by tapping a card, and by buttons where a card is not the whole move. */

import { art } from "../../core/scripts/cards.js";
import { $$, calm, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { drawPosition } from "./position.js";

/** @typedef {{move: string[], name: string, cards?: string[]}} Option */

/** The card in the hand that a move begins with. @param {Option} option */
export const firstCard = ({ move }) => move[0].replace(/^give:/, "");

/**
 * The options are offered in an order of their own, so the order given tells the player nothing.
 * @template {Option} T
 * @param {any} position @param {T[]} moves @param {(option: T) => void} onMove
 */
export function movePicker(position, moves, onMove) {
  const sorted = [...moves].sort((a, b) => a.move.length - b.move.length || a.name.localeCompare(b.name));
  const box = h("div.picker-options.stack");

  /** @param {string} question @param {T[]} options */
  function offer(question, options) {
    const buttons = options.map((option) => h("button.button.small", { onclick: () => onMove(option) }, option.name));
    fill(box, h("b", null, question), h("div.row", null, buttons));
  }

  /** @param {string} card @param {HTMLElement} button */
  function onCard(card, button) {
    const options = sorted.filter((option) => firstCard(option) === card);
    for (const other of $$(".position-hand button", element)) other.ariaPressed = String(other === button);
    if (options.length === 1) {
      fill(box);
      return onMove(options[0]);
    }
    offer(_("Which way do you play it?"), options);
    box.scrollIntoView({ block: "nearest", behavior: calm() ? "auto" : "smooth" });
  }

  const byCard = moves.every((option) => position.hand.includes(firstCard(option)));
  const element = h("div.picker.stack", null, drawPosition(position, byCard ? { onCard } : {}), box);
  for (const card of $$(".position-hand button", element)) {
    card.toggleAttribute("disabled", !moves.some((option) => firstCard(option) === card.dataset.card));
  }
  if (moves.some(({ move }) => move[0].startsWith("turn:"))) fill(box, turning(moves, onMove));
  else if (!byCard) offer(_("What do you choose?"), sorted);
  return element;
}

/**
 * A takeout box turns any set of cards, so each card is a switch.
 * @template {Option} T
 * @param {T[]} moves @param {(option: T) => void} onMove
 */
function turning(moves, onMove) {
  const words = [...new Set(moves.flatMap(({ move }) => move))].filter((word) => word.startsWith("turn:"));
  words.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const find = (/** @type {string[]} */ some) =>
    /** @type {T} */ (moves.find(({ move }) => String(move.filter((word) => words.includes(word))) === String(some)));
  const chosen = () => find(words.filter((_word, at) => switches[at].ariaPressed === "true"));
  const confirm = h("button.button.primary", { onclick: () => onMove(chosen()) }, find([]).name);
  const switches = words.map((word) => {
    const { name, cards = [] } = find([word]);
    const onclick = () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      fill(confirm, chosen().name);
    };
    const button = h("button.button.small", { "aria-pressed": false, "aria-label": name, onclick }, art(cards[0]));
    return button;
  });
  return [h("b", null, _("Which cards do you turn over?")), h("div.row", null, switches), confirm];
}
