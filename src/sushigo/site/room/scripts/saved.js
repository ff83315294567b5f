// @ts-check
/** What this browser remembers about playing in company. */

import { stored } from "../../core/scripts/store.js";

const REMEMBERED_TABLES = 40;

/** @typedef {"muted" | "notify"} Setting */

const settings = stored("room.settings", 1, /** @type {Partial<Record<Setting, boolean>>} */ ({}));

/** @param {Setting} name */
export const setting = (name) => Boolean(settings.get()[name]);

/** @param {Setting} name @param {boolean} value */
export const changeSetting = (name, value) => settings.set({ ...settings.get(), [name]: value });

/** The step that was last in sight at each table, the latest table first. */
const steps = stored("room.steps", 1, /** @type {[string, number][]} */ ([]));

/** @param {string} code */
export const lastSeen = (code) => steps.get().find(([at]) => at === code)?.[1];

/** @param {string} code @param {number} step */
export function noteSeen(code, step) {
  const others = steps.get().filter(([at]) => at !== code);
  if (lastSeen(code) !== step) steps.set([[code, step], ...others.slice(0, REMEMBERED_TABLES - 1)]);
}
