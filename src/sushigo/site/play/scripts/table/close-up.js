// @ts-check
/** One player's cards, large and named, with the numbers that the table leaves out. */

/** @import { Table } from "./table.js" */
import { art, cardGroup, signed } from "../../../core/scripts/cards.js";
import { ask, fill, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";

/** @param {Table} table @param {Stack} group */
export const inWords = (table, group) => (table.options.previews ? group.spoken : group.label);

/** The left and right arrows go on to the other players. @param {Table} table @param {number} seat */
export function closeUp(table, seat) {
  const seats = table.state?.display.seats ?? [];
  const list = h("ul.close-up");
  const standing = h("div.close-up-standing");
  ask({
    title: seats[seat].name,
    body: [list, standing],
    choices: [{ label: _("Close"), value: true, primary: true }],
  });
  const dialog = /** @type {HTMLDialogElement} */ (list.closest("dialog"));

  /** @param {number} step */
  function turn(step) {
    seat = (seat + step + seats.length) % seats.length;
    const { name, groups, desserts, points } = seats[seat];
    const row = (/** @type {Stack} */ one) => h("li", null, cardGroup({ cards: one.cards }), inWords(table, one));
    const rows = [...groups, ...desserts].map(row);
    const races = table.state?.display.races.map(({ card, label, summary }) =>
      h("p", null, art(card), `${label}: ${summary}`),
    );
    const sum =
      table.options.previews && h("p", null, h("b", null, _("{points} this round so far", { points: signed(points) })));
    fill(list, rows.length ? rows : h("li.muted", null, _("No cards yet")));
    fill(standing, sum, races);
    dialog.querySelector("h2")?.replaceChildren(name);
    dialog.setAttribute("aria-label", name);
  }

  turn(0);
  dialog.setAttribute("aria-live", "polite");
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
  });
}
