// @ts-check
/** The people at the table, as the page names and pictures them. */

/** @import { Mood } from "../../../core/scripts/characters.js" */
import { characterOf, faceOf } from "../../../core/scripts/characters.js";
import { h } from "../../../core/scripts/dom.js";

/** The dummy has a place on the table but no seat. @param {State} state @param {number} seat @returns {string} */
export const nameOf = (state, seat) => state.display.seats[seat].name;

/** A character or a player has their own face, and any other seat an animal, so that nobody is known by colour alone. @param {Occupant | undefined} occupant @param {Mood} [mood] */
export function pictureOf(occupant, mood) {
  const character = characterOf(occupant?.bot);
  return character ? faceOf(character, mood) : (occupant?.picture ?? "/static/icons/diner-dummy.svg");
}

/** @param {State} state @param {number} seat @param {Mood} [mood] */
export function avatar(state, seat, mood = "neutral") {
  const src = pictureOf(state.table.seats[seat], mood);
  return h(`span.avatar.seat-${seat}`, { "data-mood": mood }, h("img", { src, alt: "", draggable: "false" }));
}

/** @param {State} state @param {number} seat @returns {number} */
export const headStart = (state, seat) => state.view.rules.head_start?.[seat] ?? 0;

/** Every place at the table, starting with the viewer's own. @param {State} state @returns {number[]} */
export function fromMySeat(state) {
  const count = state.display.seats.length;
  return Array.from({ length: count }, (_unused, offset) => ((state.table.seat ?? 0) + offset) % count);
}

/** Whether to say "you": on a shared device, each player goes by name. @param {State} state @param {number} seat */
export const isMe = (state, seat) => state.table.seat === seat && state.table.mine.length === 1;

/** @param {About} about */
export const inCompany = ({ seats }) => seats.filter((seat) => seat.kind === "person").length > 1;
