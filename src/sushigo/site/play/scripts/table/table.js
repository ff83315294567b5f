// @ts-check
/** The table as its plug-ins are given it. `State` and its parts are declared in site/play/schema.py. */

/** @import { Link, Status, Transport } from "../connection.js" */
import { $, h, toast } from "../../../core/scripts/dom.js";
import { play } from "./sound.js";
import { say } from "./speech.js";

/** @typedef {{text: string, kind?: "good" | "bad" | "warn" | "info"}} Mark */
/**
 * Each hook's arguments. Handlers run in the order added, and the table waits for those marked "awaited".
 * @typedef {object} Hooks
 * @property {[State]} hear A state arrived; it may have to wait its turn to be drawn.
 * @property {[Reaction]} reaction Someone at the table sent a reaction or a nudge.
 * @property {[]} cover The hand on screen is no longer the viewer's. Clear all that is private at once.
 * @property {[State]} beforeRender A new state is about to be drawn. Awaited.
 * @property {[State]} render A state was drawn. Also called at once if one already has been.
 * @property {[string[], State]} select The cards chosen in the hand changed.
 * @property {[string[], State]} beforeMove A move is about to be sent. Answer `false` to keep it back. Awaited.
 * @property {[string]} refusal The server turned a move down.
 * @property {[Status]} connection The connection reported on itself.
 * @property {[RoundBreakdown, State]} beforeCount A round is over and its score is not yet shown. Awaited.
 * @property {[HTMLElement, State]} gameEnd The podium is up. Append links or buttons to the element. Awaited.
 */

export class Table {
  code = $("#table").dataset.code ?? "";
  /** Whether this is the big-screen view. */
  tv = "tv" in $("#table").dataset;
  /** What the table was made for, such as "lesson:first-game". */
  tag = $("#table").dataset.tag ?? "";
  /** @type {State | null} The state on the screen. */
  state = null;
  /**
   * `previews`: points may be told before a round ends. `badges`: cards wear their numbers unasked.
   * `bigCards`: a child's larger hand, with badges. Call `redraw` after a change.
   */
  options = { previews: true, badges: false, bigCards: false };
  /** @type {Map<string, Record<string, Mark>>} Labels on the cards in the hand, by plug-in and card id. */
  marks = new Map();
  /** @type {((state: State) => Promise<HTMLElement | null>)[]} Each fetches something for the podium, as the game ends. */
  nextSteps = [];
  /** @type {Record<string, Function[]>} */
  #handlers = {};
  #sending = false;

  /** @param {Transport} transport @param {(state: State) => void} onState @param {() => void} redraw */
  constructor(transport, onState, redraw) {
    /** Draw the present state again, without running hooks. */
    this.redraw = redraw;
    /** @type {Link} */
    this.link = transport(this.code, {
      watch: this.tv,
      onState,
      onStatus: (now) => this.emit("connection", now),
      onReaction: (reaction) => this.emit("reaction", reaction),
    });
  }

  /** @template {keyof Hooks} H @param {H} hook @param {(...values: Hooks[H]) => unknown} handler */
  on(hook, handler) {
    this.#handlers[hook] ??= [];
    this.#handlers[hook].push(handler);
    if (hook === "render" && this.state) /** @type {Function} */ (handler)(this.state);
  }

  /**
   * Run a hook's handlers, and say whether none answered `false`. One that fails is reported, and the game goes on.
   * @template {keyof Hooks} H @param {H} hook @param {Hooks[H]} values
   */
  async emit(hook, ...values) {
    for (const handler of this.#handlers[hook] ?? []) {
      try {
        if ((await handler(...values)) === false) return false;
      } catch (error) {
        console.error(error);
      }
    }
    return true;
  }

  /** The plug-in's own box above the hand; it takes no room while empty. @param {string} name */
  panel = (name) => $(`#panels > [data-panel="${name}"]`) ?? $("#panels").appendChild(h("div", { "data-panel": name }));

  /** Put a small button in the top bar. @param {HTMLElement} button */
  tool = (button) => $("#tools").appendChild(button);

  /** Put a control in the table's menu. @param {HTMLElement} control */
  menuItem = (control) => $("#menu-items").appendChild(control);

  /** Show a bubble by a seat's face for a moment, and tell a screen reader the words given for it. */
  say = say;

  /** Play a tune, if sound is on. */
  sound = play;

  /** Label cards in the hand until the next step. @param {string} name @param {Record<string, Mark>} byCard */
  mark(name, byCard) {
    this.marks.set(name, byCard);
    this.redraw();
  }

  /** Whether a state has a hand that, by the newest one, may not be shown. @param {State} state */
  isOthers = ({ table: { seat } }) => seat !== null && seat !== this.link.state?.table.seat;

  /** Play a move, as if it had been tapped. @param {string[]} move @returns {Promise<boolean>} Whether it was taken. */
  async send(move) {
    const { state } = this;
    if (!state || this.#sending) return false;
    this.#sending = true;
    const allowed = await this.emit("beforeMove", move, state);
    this.#sending = false;
    if (!allowed || this.isOthers(state)) return false;
    try {
      await this.link.move(state.view.step, move, state.table.seat);
      return true;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      toast(message, "bad");
      this.emit("refusal", message);
      return false;
    }
  }
}
