/**
 * This phone's copy of a pad. An edit is stored on the phone first and sent until the server has it. Each names the
 * edits that it may replace, so it never overwrites what another phone wrote in the same box unseen.
 */

import { request } from "../api.js";
import { toast } from "../dom.js";
import { stored } from "../store.js";
import { plain } from "./entry.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {{round: number, seat: number}} Box */
/** @typedef {Box & {code: string, entry: Entry, stamp: string, after: string[]}} Edit */
/** @typedef {"live" | "offline" | "gone"} Status */

const POLL_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 10000;
const MOST_STAMPS = 150;

const unsent = stored("score.unsent", 1, /** @type {Edit[]} */ ([]));

const newStamp = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/**
 * @param {string} code
 * @param {{onChange(): void, onClash(box: Box, mine: Entry, theirs: Entry): Promise<boolean>}} listeners
 *   `onClash` says whether this phone's entry should stand.
 */
export function connect(code, { onChange, onClash }) {
  /** @type {any} The server's last report. */
  let state = null;
  /** @type {Status} */
  let status = "live";
  let busy = false;

  const isFor = (/** @type {Box} */ box) => (/** @type {Edit} */ edit) => edit.code === code && edit.round === box.round && edit.seat === box.seat;
  const waiting = () => unsent.get().filter((edit) => edit.code === code);
  const pending = (/** @type {Box} */ box) => unsent.get().find(isFor(box));
  const held = (/** @type {Box} */ { round, seat }) => state.boxes[round][seat];

  /** @param {Box} box @param {Edit} [edit] */
  const replace = (box, edit) => unsent.set([...unsent.get().filter((other) => !isFor(box)(other)), ...(edit ? [edit] : [])]);

  /** @param {string} method @param {string} path @param {unknown} [body] */
  async function call(method, path, body) {
    const answer = await request(method, `/api/score/games/${code}${path}`, body, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    if (!answer) throw new Error("the answer was cut short");
    if (answer.boxes && answer.version > (state?.version ?? 0)) state = answer;
    status = "live";
    return answer;
  }

  /** @param {Edit} edit */
  async function send(edit) {
    try {
      await call("PUT", `/boxes/${edit.round}/${edit.seat}`, { ...edit.entry, stamp: edit.stamp, after: edit.after });
    } catch (error) {
      if (/** @type {any} */ (error).status !== 422) throw error;
      toast(/** @type {Error} */ (error).message, "bad");
      if (pending(edit)?.stamp === edit.stamp) replace(edit);
      return;
    }
    const [now, { stamp }] = [pending(edit), held(edit)];
    if (now?.stamp === stamp) replace(edit);
    else if (now && !now.after.includes(stamp)) await settle(now, stamp);
  }

  /** @param {Edit} edit @param {string} theirs The stamp in the box. */
  async function settle(edit, theirs) {
    const mineStands = await onClash(edit, edit.entry, plain(held(edit)));
    replace(edit, mineStands ? { ...edit, after: [theirs] } : undefined);
  }

  async function sync() {
    if (busy || status === "gone") return;
    busy = true;
    const before = [state, status, waiting().length];
    try {
      if (!state) await call("POST", "/keep");
      else if (!waiting().length) await call("GET", `?version=${state.version}`);
      for (let edit; (edit = waiting()[0]); ) await send(edit);
    } catch (error) {
      status = /** @type {any} */ (error).status === 404 ? "gone" : "offline";
    }
    busy = false;
    if ([state, status, waiting().length].some((value, index) => value !== before[index])) onChange();
  }

  setInterval(() => (!document.hidden || waiting().length) && sync(), POLL_MILLISECONDS);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
  sync();

  return {
    code,
    call,
    get state() {
      return state;
    },
    get status() {
      return status;
    },
    unsent: () => waiting().length,
    isUnsent: (/** @type {Box} */ box) => Boolean(pending(box)),

    /** @param {Box} box @returns {Entry} */
    entry: (box) => pending(box)?.entry ?? plain(held(box)),

    /** @param {Box} box @param {Entry} entry */
    write(box, entry) {
      const earlier = pending(box);
      const [first, ...rest] = earlier ? [...earlier.after, earlier.stamp] : [held(box).stamp];
      replace(box, { code, round: box.round, seat: box.seat, entry, stamp: newStamp(), after: [first, ...rest.slice(-MOST_STAMPS)] });
      onChange();
      if (status === "live") sync();
    },
  };
}

/** @typedef {ReturnType<typeof connect>} Link */
