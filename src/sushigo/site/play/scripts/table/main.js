// @ts-check
/** The table page: takes states from the server in order, and plays each one out before the next. */

import { $, announce } from "../../../core/scripts/dom.js";
/** @import { Transport } from "../connection.js" */
import { covered } from "../connection.js";
import { drawBelt } from "./belt.js";
import { drawBoard, drawPresence } from "./board.js";
import { countOut, hurryCount } from "./count.js";
import { fitCards } from "./fit.js";
import { setUpHand } from "./hand.js";
import { setUpKeys } from "./keys.js";
import { setUpMenu } from "./menu.js";
import { callOut, react } from "./moods.js";
import { arrive, reveal } from "./motion.js";
import { drawNews, keepLog } from "./news.js";
import { drawPodium, preparePodium } from "./podium.js";
import { progress, setting } from "./saved.js";
import { setUpStatus } from "./status.js";
import { Table } from "./table.js";

/** With more steps than this waiting, catch up without animation. */
const PATIENCE = 3;

/** @param {State} a @param {State} b */
const samePosition = (a, b) => a.view.step === b.view.step && a.table.seat === b.table.seat;

/** @param {State} state */
const namesIn = (state) => state.display.seats.map((seat) => seat.name).join("\n");

/** @param {{transport: Transport, plugins: ((table: Table) => void)[]}} parts Plug-ins are set up in order, before any state. */
export function startTable({ transport, plugins }) {
  /** @type {State[]} */
  const queue = [];
  let working = false;
  /** @type {State | null} The last state drawn. `table.state` is the same, but for a hand that has been covered since. */
  let drawn = null;
  const table = new Table(transport, receive, redraw);
  const hand = setUpHand(table);
  const { noteFocus, focusHand } = setUpKeys(table, hand.putBack);
  const drawStatus = setUpStatus(table);
  for (const plugin of [setUpMenu, keepLog, ...plugins]) plugin(table);
  return table;

  /** @param {State} state */
  function receive(state) {
    if (state.table.status === "lobby") return location.reload();
    if (table.state && table.isOthers(table.state)) coverHand(table.state);
    table.emit("hear", state);
    const last = queue.at(-1);
    if (last && samePosition(last, state)) queue.pop();
    queue.push(state);
    hurryCount(state.view.step);
    if (!working) work();
  }

  /** This cannot wait its turn in the queue. @param {State} state */
  function coverHand(state) {
    table.state = covered(state);
    document.body.classList.add("covered");
    table.marks.clear();
    hand.lock(true);
    table.emit("cover");
  }

  async function work() {
    working = true;
    try {
      for (let state = queue.shift(); state; state = queue.shift()) await present(state);
    } finally {
      working = false;
    }
  }

  /** @param {State} state */
  async function present(state) {
    const before = drawn;
    const moved = before !== null && state.view.step > before.view.step;
    const isFresh = () => !before || !samePosition(before, state) || document.body.classList.contains("covered");
    const lively = moved && queue.length < PATIENCE && !document.hidden;
    if (isFresh()) {
      table.marks.clear();
      noteFocus();
      hand.lock(before?.table.seat !== state.table.seat);
    }
    const podiumReady = state.view.over && isFresh() ? preparePodium(table, state) : null;
    if (moved) announce(state.display.events.map((event) => event.text).join(" "));
    if (lively) callOut(table, state);
    const spots = lively && (await reveal(before, state));
    if (isFresh()) await countRounds(state);
    if (podiumReady) await podiumReady();
    await table.emit("beforeRender", state);
    if (table.isOthers(state)) state = covered(state);
    const fresh = isFresh();
    table.state = drawn = state;
    draw(state, fresh, !before || namesIn(before) !== namesIn(state));
    if (spots) arrive(before, state, spots, table.options.previews);
    if (lively) react(table, before, state);
    if (fresh) focusHand(moved);
    table.emit("render", state);
    if (state.view.over && fresh) await table.emit("gameEnd", $("#podium-actions"), state);
  }

  /** Count out each score that this browser has not yet seen. @param {State} state */
  async function countRounds(state) {
    const seen = progress(table.code);
    const unseen = state.display.rounds.filter((round) => round.round >= seen.rounds());
    const joinedLate = state.view.over && !table.state && !seen.known();
    for (const round of joinedLate ? [] : unseen) {
      await table.emit("beforeCount", round, state);
      await countOut(table, round, state);
      seen.setRounds(round.round + 1);
    }
    seen.setRounds(state.view.over ? state.display.rounds.length : state.view.round);
  }

  /** @param {State} state @param {boolean} fresh Whether the cards changed, and not only the people. @param {boolean} renamed */
  function draw(state, fresh, renamed) {
    document.body.classList.remove("covered");
    document.body.classList.toggle("over", state.view.over);
    document.body.classList.toggle("watching", state.table.seat === null);
    if (fresh || renamed) {
      drawBelt(state);
      drawNews(state.display.news);
    }
    if (fresh) hand.draw(state);
    drawStatus(state);
    drawPodium(table, state, fresh);
    redraw();
    document.body.dataset.step = String(state.view.step);
  }

  function redraw() {
    if (!table.state) return;
    const { badges, bigCards } = table.options;
    document.body.classList.toggle("big-cards", bigCards);
    document.body.classList.toggle("numbers", setting("numbers"));
    document.body.classList.toggle("badges", setting("numbers") || badges || bigCards);
    drawBoard(table, table.state);
    drawPresence(table.state);
    hand.refresh(table.state);
    fitCards();
  }
}
