/** A page's link to its table: a live socket that mends itself, and moves that are sent until they arrive. */

import { ApiError, request } from "./api.js";
import { pause } from "./dom.js";

/** @typedef {{table: Record<string, any>, view: Record<string, any>, display: Record<string, any> | null}} State */
/** @typedef {"connecting" | "live" | "offline" | "gone"} Status */

const NO_SUCH_TABLE = 4404;
const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 8_000;
const LONGEST_RETRY_MS = 4_000;
const UNREACHABLE = [0, 429, 502, 503, 504];

/**
 * @param {string} code
 * @param {{watch?: boolean, onState(state: State): void, onStatus?(status: Status): void}} options
 *   `watch` shows the public view even to a device that has a seat.
 */
export function connect(code, { watch = false, onState, onStatus = () => {} }) {
  const base = `/api/tables/${encodeURIComponent(code)}`;
  /** @type {number | null | undefined} Left open, the server picks: the device's one seat, or else none. */
  let seat = watch ? null : undefined;
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Promise<unknown>} */
  let lastMove = Promise.resolve();
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} milliseconds */
  function next(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    drop();
    const query = seat === undefined ? "" : seat === null ? "?watch=1" : `?seat=${seat}`;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${base}/page${query}`);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = (event) => (event.code === NO_SUCH_TABLE ? giveUp() : retry());
    next(retry, ANSWER_MS * (failures + 1));
  }

  function drop() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function retry() {
    drop();
    onStatus("offline");
    next(open, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function giveUp() {
    drop();
    onStatus("gone");
  }

  /** A phone that slept may hold a socket that only looks open, so ask for a sign of life. */
  function probe() {
    if (!socket) return open();
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send("ping");
    next(retry, ANSWER_MS);
  }

  /** A message holds only what changed; an empty one answers a ping. @param {Partial<State>} message */
  function receive(message) {
    failures = 0;
    next(probe, HEARTBEAT_MS);
    if (!message.table) return;
    const { view, display = null } = { ...link.state, ...message };
    const merged = { ...link.state?.table, ...message.table };
    const state = { table: merged, view: { ...view, waiting: merged.waiting, picked: merged.picked }, display };
    link.state = state;
    if (merged.seat === null && seat !== null) seat = undefined; // a reconnection must not uncover a hand
    link.heardAt = performance.now();
    onStatus("live");
    onState(state);
  }

  /** @param {string} action @param {unknown} body @param {number | null} [from] */
  function send(action, body, from) {
    const query = from === null || from === undefined ? "" : `?seat=${from}`;
    return request("POST", `${base}/${action}${query}`, body, { signal: AbortSignal.timeout?.(4 * ANSWER_MS) }).catch(
      (error) => {
        throw Object.assign(error, { reason: error.body?.reason });
      },
    );
  }

  /** @param {{step: number, move: string[]}} body @param {number | null} from */
  async function deliver(body, from) {
    for (;;) {
      try {
        return void (await send("moves", body, from));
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

    /** Moves go one at a time, so a retry can never overtake a change of mind. @param {number} step @param {string[]} move */
    move(step, move) {
      const from = link.state?.table.seat;
      const sent = lastMove.then(() => deliver({ step, move }, from));
      lastMove = sent.catch(() => {});
      return sent;
    },

    /** @param {string} action @param {unknown} [body] */
    post: (action, body = {}) => send(action, body, link.state?.table.seat),

    /** Look through another of this device's seats, or through none. @param {number | null | undefined} other */
    sit(other) {
      seat = other;
      open();
    },
  };

  const wake = () => document.visibilityState === "visible" && probe();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  addEventListener("pagehide", drop);
  onStatus("connecting");
  open();
  return link;
}
