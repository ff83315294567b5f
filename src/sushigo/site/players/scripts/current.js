// @ts-check
/** The players of this device. The site keeps them; the browser keeps a copy of the current one, to draw at once. */

import { request } from "../../core/scripts/api.js";
import { h } from "../../core/scripts/dom.js";
import { stored } from "../../core/scripts/store.js";

/** @typedef {{id: string, name: string, face: string, named: boolean}} Player */
/** @typedef {{current: Player | null, players: Player[], player: Player, faces: Record<string, string>}} Here */

/** It is `undefined` until this browser has first asked. */
const copy = stored("player", 1, /** @type {Player | null | undefined} */ (undefined));
/** All that the last release knew of a person. A name here that differs from the copy's came from that, or a file. */
const typed = stored("name", 1, "");
const kids = stored("learn.kids", 1, { name: "" });

/** @type {Promise<Here> | undefined} */
let asked;
/** @type {((current: Player | null) => void)[]} */
const listeners = [];

/** The current player as last heard of. */
export const lastKnown = () => copy.get() ?? null;

/** Empty for somebody who has not chosen one. */
export const playerName = () => typed.get();

/** Hear of a switch, a rename or a first name. @param {(current: Player | null) => void} listener */
export const onPlayer = (listener) => listeners.push(listener);

export function whoIsHere() {
  asked ??= meet().catch((error) => {
    asked = undefined;
    throw error;
  });
  return asked;
}

/** A page that has removed its player lives on until the next one comes. @param {string | undefined} id */
export const stillHere = async (id) => (await whoIsHere()).players.some((player) => player.id === id);

/** After something else has changed the players. */
export function askAgain() {
  asked = undefined;
  return whoIsHere();
}

/** Change the players by one of the routes below /api/players. @param {string} method @param {string} path @param {unknown} [body] */
export async function change(method, path, body = {}) {
  await whoIsHere();
  const here = await call(method, path, body);
  asked = Promise.resolve(here);
  return remember(here).player;
}

/** Find or make a player, and switch to them. @param {string} name */
export const playAs = (name) => change("POST", "/me", { name });

/** @param {string} face */
export const pictureOf = (face) => `/static/${face.startsWith("diner-") ? "icons" : "art"}/${face}.svg`;

/** @param {{face: string}} player */
export const faceOf = ({ face }) => h("span.portrait", null, h("img", { src: pictureOf(face), alt: "" }));

/** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<Here>} */
const call = (method, path, body) => request(method, `/api/players${path}`, body);

/** @param {Player | null} player */
const nameOf = (player) => (player?.named ? player.name : "");

async function meet() {
  /** A name that the site refuses is asked for afresh. @param {string} path @param {string} name */
  const tell = (path, name) =>
    call("POST", path, { name }).catch((error) => {
      if (![409, 422].includes(error.status)) throw error;
    });
  const [name, child] = [typed.get(), copy.get() === undefined && kids.get().name];
  if (name && name !== nameOf(lastKnown())) await tell("/me", name);
  if (child) await tell("/named", child);
  return remember(await call("GET", ""));
}

/** @param {Here} here */
function remember(here) {
  const changed = JSON.stringify(here.current) !== JSON.stringify(lastKnown());
  copy.set(here.current);
  if (typed.get() !== nameOf(here.current)) typed.set(nameOf(here.current));
  if (changed) for (const listener of listeners) listener(here.current);
  return here;
}
