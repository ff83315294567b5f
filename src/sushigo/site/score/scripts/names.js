/** The players' names, in seat order. */

import { $$, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { sameName } from "./saved.js";

const FEWEST = 2;
const MOST = 8;

/**
 * @param {{names: string[], known?: string[], onCount?(count: number): void}} settings
 *   Without `onCount` the number of players is fixed. `known` are offered for one tap.
 */
export function namesField({ names: initial, known = [], onCount }) {
  const names = [...initial];
  const element = h("fieldset.names");
  const offers = h("div.row");
  const standIn = (/** @type {number} */ seat) => _("Player {seat}", { seat: seat + 1 });

  /** @param {() => unknown} edit @param {() => HTMLElement | undefined} focus */
  function change(edit, focus) {
    edit();
    draw();
    focus()?.focus();
    onCount?.(names.length);
  }

  const input = (/** @type {number} */ seat) => $$("input", element)[seat];
  const firstOffer = () => $$("button", offers)[0] ?? $$("button", element).at(-1);

  /** @param {string} name @param {number} seat */
  function row(name, seat) {
    const oninput = (/** @type {any} */ event) => {
      names[seat] = event.target.value;
      drawOffers();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !onCount) return;
      event.preventDefault();
      (input(seat + 1) ?? firstOffer()).focus();
    };
    const remove = () => change(() => (names.length > FEWEST ? names.splice(seat, 1) : (names[seat] = "")), firstOffer);
    const attributes = { value: name, placeholder: standIn(seat), maxlength: 60, autocomplete: "off", autocapitalize: "words", enterkeyhint: "next" };
    return h(
      "div.name-row",
      null,
      h(`span.avatar.seat-${seat}`, { "aria-hidden": true }, seat + 1),
      h("input", { ...attributes, "aria-label": standIn(seat), oninput, onkeydown }),
      onCount && h("button.button.icon.quiet", { type: "button", "aria-label": _("Remove player {seat}", { seat: seat + 1 }), onclick: remove }, "✕"),
    );
  }

  function drawOffers() {
    const blank = names.findIndex((name) => !name.trim());
    const free = blank >= 0 ? blank : names.length;
    const offer = (/** @type {string} */ name) =>
      h("button.button.small", { type: "button", onclick: () => change(() => (names[free] = name), firstOffer) }, `+ ${name}`);
    const add = () => change(() => names.push(""), () => input(names.length - 1));
    fill(
      offers,
      names.length < MOST && h("button.button.small", { type: "button", id: "add-player", onclick: add }, _("Add a player")),
      free < MOST && known.filter((name) => !names.some((seated) => sameName(seated, name))).map(offer),
    );
  }

  function draw() {
    drawOffers();
    fill(element, h("legend", null, _("Players")), h("div.grid", null, names.map(row)), onCount && offers);
  }

  draw();
  return {
    element,
    /** @param {string[]} more */
    offer(more) {
      known = [...known, ...more.filter((name) => !known.some((other) => sameName(other, name)))];
      drawOffers();
    },
    typed: () => names.map((name) => name.trim()),
    names: () => names.map((name, seat) => name.trim() || standIn(seat)),
  };
}
