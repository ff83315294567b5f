// @ts-check
/**
 * Players' progress. The site keeps it. The browser keeps a copy to draw at once, and the changes that the site
 * has not yet taken. Every page loads this, so that none of those waits long.
 */

import { post } from "../../../core/scripts/api.js";
import { stored } from "../../../core/scripts/store.js";
import { askAgain, lastKnown, onPlayer, playerName, whoIsHere } from "../../../players/scripts/current.js";

/** @typedef {{player: string | null, who: string}} Owner By id where it is known, and else by name. */
/** @typedef {Owner & {name: string, value: number, changed: number, standing?: string}} Note */
/** @typedef {{id: string, name: string, named: boolean, values: Record<string, number>, changed: number}} Kept */
/** @typedef {{players: Kept[], child: Owner}} Copy */

const BATCH = 100;

const copy = stored("progress.copy", 1, /** @type {Copy | null} */ (null));
const unsent = stored("progress.unsent", 1, /** @type {Note[]} */ ([]));

/** A parent's choices. `name` is the child's, and `opponent` is a bot's level, or "person". */
export const kids = stored("learn.kids", 1, {
  name: "",
  opponent: "gentle",
  headStart: 0,
  count: true,
  voice: true,
  drill: "",
});

/** @type {(() => void)[]} */
const listeners = [];
let syncing = Promise.resolve();

/** Hear whenever the site has answered. @param {() => void} listener */
export const onProgress = (listener) => listeners.push(listener);

export const knownPlayers = () => copy.get()?.players ?? [];

/** Stars and drills are the child's, where a parent has named one. @param {string} name */
const isChilds = (name) => /^(kids|drills):/.test(name);

/** @param {boolean} childs @returns {Owner} */
export function ownerOf(childs) {
  const who = childs && kids.get().name;
  if (!who) return { player: lastKnown()?.id ?? null, who: playerName() };
  const child = copy.get()?.child;
  return child?.who === who ? child : { player: null, who };
}

/** Everything that is done, by name. @param {boolean} childs */
export function valuesOf(childs) {
  const { player, who } = ownerOf(childs);
  const values = new Map(Object.entries(knownPlayers().find(({ id }) => id === player)?.values ?? {}));
  for (const note of unsent.get())
    if (!note.standing && (note.player ? note.player === player : note.who === who)) values.set(note.name, note.value);
  return new Map([...values].filter(([name, value]) => value && isChilds(name) === childs));
}

/** @param {string} name */
export const isDone = (name) => valuesOf(isChilds(name)).has(name);

/** @param {string[]} names @param {number} value 0 undoes them. */
export function change(names, value) {
  const latest = Math.max(0, ...[...knownPlayers(), ...unsent.get()].map(({ changed }) => changed));
  const changed = Math.max(Date.now() / 1000, latest + 0.001); // another device's clock may be ahead
  unsent.set([...unsent.get(), ...names.map((name) => ({ ...ownerOf(isChilds(name)), name, value, changed }))]);
  sync();
}

/** A name for a count of drills, which no other page or device will use. */
export const newSitting = () => `drills:${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

/** Send what is new, and fetch what other devices did. Without a connection, it is left for later. */
export function sync() {
  syncing = syncing.then(exchange).catch(() => {});
  return syncing;
}

async function exchange() {
  await whoIsHere();
  do {
    const notes = unsent.get().slice(0, BATCH);
    const lost = !copy.get() && !kids.get().name;
    const answer = await post("/practice/progress", { notes, child: kids.get().name });
    if (notes.length && !lastKnown()) await askAgain(); // a first tick makes a player
    copy.set(answer);
    const sent = new Set(notes.map((note) => JSON.stringify(note)));
    unsent.set(unsent.get().filter((note) => !sent.has(JSON.stringify(note))));
    if (lost) findChild();
  } while (unsent.get().length);
  for (const listener of listeners) listener();
}

/** A browser that has lost its storage has lost the child's name too, but the stars tell who it was. */
function findChild() {
  const players = knownPlayers();
  const starred = players.filter(({ values }) => Object.keys(values).some(isChilds));
  if (!starred.length || starred.some(({ id }) => id === lastKnown()?.id)) return;
  chooseChild(starred.reduce((one, other) => (other.changed > one.changed ? other : one)));
}

/** @param {Kept} player */
export function chooseChild({ id, name }) {
  kids.set({ ...kids.get(), name });
  copy.set({ players: knownPlayers(), child: { player: id, who: name } });
}

/** Take over what an earlier release kept in the browser alone, under the names that it knew. */
function carryOver() {
  const lessons = stored("learn.progress", 1, { done: /** @type {string[]} */ ([]), drills: 0 });
  const puzzles = stored("puzzles.progress", 1, /** @type {Record<string, string>} */ ({}));
  const { done, drills } = lessons.get();
  /** @param {string} name @param {number} value @returns {Note} */
  const note = (name, value) => {
    const who = (isChilds(name) && kids.get().name) || playerName();
    return { player: null, who, name, value, changed: Date.now() / 1000 };
  };
  const notes = [
    ...done.map((name) => note(name, 1)),
    // Named by its count, so that a file that is imported twice adds it once.
    ...(drills ? [note(`drills:carried-${drills}`, drills)] : []),
    // Puzzles have no dates, but are in the order in which they were tried.
    ...Object.entries(puzzles.get()).map(([id, standing], place) => ({ ...note(id, 1), standing, changed: place })),
  ];
  if (!notes.length) return;
  unsent.set([...notes, ...unsent.get()]);
  lessons.set({ done: [], drills: 0 });
  puzzles.set({});
}

const sendAny = () => (unsent.get().length ? sync() : Promise.resolve());

carryOver();
/** Whether this page came with changes to send, once they have gone. */
export const broughtChanges = Promise.resolve(unsent.get().length > 0).then((any) => sendAny().then(() => any));
addEventListener("online", sendAny);
onPlayer(() => listeners.length && sync());
