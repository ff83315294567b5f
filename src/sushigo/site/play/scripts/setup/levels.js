// @ts-check
/** The bots that can take a seat, and the one that suits the player. */

import { get } from "../../../core/scripts/api.js";
import { CHARACTERS, nearestTo } from "../../../core/scripts/characters.js";
import { _ } from "../../../core/scripts/i18n.js";
import { whoIsHere } from "../../../players/scripts/current.js";

/** In place of a bot's name: whoever suits the player when the game starts. */
export const MATCH = "match";

/** The bots with no face or habit. @type {Record<string, string>} */
export const PLAIN = {
  gentle: _("Gentle bot"),
  easy: _("Easy bot"),
  medium: _("Medium bot"),
  hard: _("Hard bot"),
  expert: _("Expert bot"),
};

/** All that a picker offers. @type {Record<string, string>} */
export const LEVELS = {
  ...Object.fromEntries(CHARACTERS.map(({ id, name, level }) => [id, _("{name}, level {level}", { name, level })])),
  ...PLAIN,
};

/** Only a program can seat `random`. @param {string} bot */
export const labelOf = (bot) => LEVELS[bot] ?? _("Random bot");

/** The character that the current player's results point to. */
export async function suggested() {
  await whoIsHere();
  return nearestTo((await get("/api/players/level")).suggested);
}

/** The bots, with a character and its company for each `MATCH`. @param {string[]} bots @param {{company: string[]}} character */
export function matched(bots, { company }) {
  let seated = 0;
  return bots.map((bot) => (bot === MATCH ? company[seated++ % company.length] : bot));
}
