// @ts-check
/** A page's link to its table: a live socket that mends itself, and moves that are sent until they arrive. */

import { ApiError, request } from "../../core/scripts/api.js";
import { pause } from "../../core/scripts/dom.js";
import { openSocket } from "../../core/scripts/site.js";

/** @typedef {"connecting" | "live" | "offline" | "gone"} Status */
/** @typedef {ReturnType<typeof connect>} Link */
/** @typedef {typeof connect} Transport Brings a table its states, none before it has returned, and takes its moves. */

const NO_SUCH_TABLE = 4404;
const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 8_000;
const LONGEST_RETRY_MS = 4_000;
const UNREACHABLE = [0, 429, 502, 503, 504];

/** The state with nothing in it that only its seat may see. @param {State} state @returns {State} */
export const covered = (state) => ({
  ...state,
  table: { ...state.table, seat: null, pick: null, picked: null, helped: false, can_undo: false },
  view: { ...state.view, seat: null, hand: [], legal: [] },
  display: state.display && { ...state.display, hand: [], decision: null },
});

/**
 * @param {string} code
 * @param {{watch?: boolean, onState(state: State): void, onStatus?(status: Status): void,
 *   onReaction?(reaction: Reaction): void}} options
 *   `watch` shows the public view even to a device that has a seat.
 */
export function connect(code, { watch = false, onState, onStatus = () => {}, onReaction }) {
  const base = `/api/tables/${encodeURIComponent(code)}`;
  /** @type {number | null | undefined} Left open, the server picks: the device's one seat, or else none. */
  let seat = watch ? null : undefined;
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {WebSocket[]} Replaced sockets stay until the new one answers, so that the device never seems away. */
  const parting = [];
  /** @type {State | null} The server's last word, which may hold a hand that the page has since covered. */
  let heard = null;
  /** @type {Set<string>} The steps and seats of a shared device's moves, which count as made before they arrive. */
  const made = new Set();
  /** @type {Promise<unknown>} */
  let lastMove = Promise.resolve();
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} milliseconds */
  function next(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  /** @param {Status} status */
  function report(status) {
    link.status = status;
    onStatus(status);
  }

  function open() {
    retire();
    const query = seat === undefined ? "" : seat === null ? "?watch=1" : `?seat=${seat}`;
    socket = openSocket(`${base}/page${query}`);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = (event) => (event.code === NO_SUCH_TABLE ? giveUp() : retry());
    next(retry, ANSWER_MS * (failures + 1));
  }

  function retire() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    parting.push(socket);
    socket = null;
  }

  function drop() {
    retire();
    for (const old of parting.splice(0)) old.close();
    // A hand that was asked for must not turn up later, when someone else may be holding the device.
    if (!watch && link.state?.table.seat === null) seat = undefined;
  }

  function retry() {
    drop();
    report("offline");
    next(open, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function giveUp() {
    drop();
    report("gone");
  }

  /** A phone that slept may hold a socket that only looks open, so ask for a sign of life. */
  function probe() {
    if (!socket) return open();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send("ping");
    next(retry, ANSWER_MS);
  }

  /** A message holds only what changed; an empty one answers a ping. @param {Partial<State> & {reaction?: Reaction}} message */
  function receive(message) {
    failures = 0;
    next(probe, HEARTBEAT_MS);
    if (message.reaction) onReaction?.(message.reaction);
    if (!message.table) return;
    for (const old of parting.splice(0)) old.close();
    const { view, display } = /** @type {State} */ ({ ...heard, ...message });
    const merged = { ...heard?.table, ...message.table };
    const outlived = link.state?.table.seat === seat && link.state?.view.step !== view.step;
    if (!watch && (merged.seat === null || outlived)) seat = undefined; // a reconnection must not uncover a hand
    heard = { table: merged, view, display };
    link.heardAt = performance.now();
    report("live");
    show();
  }

  const isShared = () => (heard?.table.mine.length ?? 0) > 1;

  /** A shared device shows only the hand that was asked for, whatever the server last sent. */
  function show() {
    if (!heard) return;
    let state = heard;
    if (isShared() && heard.table.seat !== seat) {
      state = covered(heard);
      const waiting = heard.table.waiting.filter((at) => !made.has(`${state.view.step}/${at}`));
      if (waiting.length < heard.table.waiting.length) state.table.seconds_left = null;
      state.table.waiting = waiting;
    }
    link.state = state;
    onState(state);
  }

  /** @param {string} action @param {unknown} body @param {number | null} [from] */
  function send(action, body, from) {
    const query = from === null || from === undefined ? "" : `?seat=${from}`;
    return request("POST", `${base}/${action}${query}`, body, { signal: AbortSignal.timeout?.(4 * ANSWER_MS) });
  }

  /** @param {{step: number, move: string[]}} body @param {number | null} from */
  async function deliver(body, from) {
    for (;;) {
      try {
        return await send("moves", body, from);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.body?.reason === "stale") return;
        if (!UNREACHABLE.includes(error.status)) throw error;
        await pause(1000);
      }
    }
  }

  const link = {
    /** @type {State | null} The latest state. */
    state: null,

    /** When that state arrived, by `performance.now()`; its `seconds_left` counts from then. */
    heardAt: 0,

    /** @type {Status} */
    status: "connecting",

    /**
     * Moves go one at a time, so a retry can never overtake a change of mind. A shared device is covered at once.
     * @param {number} step @param {string[]} move @param {number | null} from The seat.
     */
    move(step, move, from) {
      const sent = lastMove.then(() => deliver({ step, move }, from));
      lastMove = sent.catch(() => made.delete(`${step}/${from}`) && show());
      if (isShared()) {
        made.add(`${step}/${from}`);
        seat = undefined;
        show();
      }
      return sent;
    },

    /**
     * A device's only seat goes unnamed, since its number may have changed on the server.
     * @param {string} action @param {unknown} [body]
     */
    post: (action, body = {}) => send(action, body, isShared() ? link.state?.table.seat : null),

    /** Look through another of this device's seats, or through none. @param {number | null | undefined} other */
    sit(other) {
      seat = other;
      if (typeof other !== "number") show();
      open();
    },
  };

  const wake = () => document.visibilityState === "visible" && probe();
  // Whoever unlocks a shared device, or comes Back to this page, may not be who left it.
  const cover = () => isShared() && typeof seat === "number" && link.sit(undefined);
  document.addEventListener("visibilitychange", () => (document.hidden ? cover() : wake()));
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  addEventListener("pagehide", cover);
  addEventListener("pagehide", drop);
  onStatus("connecting");
  open();
  return link;
}
