// @ts-check
/** The ten opponents, as sushigo/bots/characters.py describes them. */

import { words } from "./i18n.js";

/** @typedef {{id: string, level: number, name: string, creature: string, habit: string, company: string[]}} Character */
/** @typedef {"neutral" | "happy" | "sad" | "surprised"} Mood */

/** Weakest first. @type {Character[]} */
export const CHARACTERS = words.ladder.characters;

/** Nothing for a person, or for a bot such as `easy`. @param {string | null | undefined} bot */
export const characterOf = (bot) => CHARACTERS.find(({ id }) => id === bot);

/** The character that plays most like a bot, or with none, a newcomer's opponent. @param {string | null} [bot] */
export const nearestTo = (bot) => CHARACTERS[words.ladder.levels[bot ?? words.ladder.default] - 1];

/** The address of a face. @param {{id: string}} character @param {Mood} [mood] */
export const faceOf = ({ id }, mood = "neutral") => `/static/characters/${id}-${mood}.svg`;
