// @ts-check
/** A round's score, counted out line by line on each player's breakdown. */

/** @import { Table } from "./table.js" */
import { get } from "../../../core/scripts/api.js";
import { piece, signed, withMinus } from "../../../core/scripts/cards.js";
import { $, $$, announce, fill, h, pause, toast } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { signalMore } from "./more.js";
import { still } from "./motion.js";
import { told } from "./news.js";
import { avatar, fromMySeat, nameOf } from "./people.js";
import { play } from "./sound.js";
import { drawTrack } from "./track.js";

const LINE_MS = 520;
const TV_MS = 11_000;

/** A timer or a stand-in may move the game on while a breakdown is up. @param {number} step The newest step. */
export function hurryCount(step) {
  for (const dialog of /** @type {HTMLDialogElement[]} */ ($$("dialog.count")))
    if (step > Number(dialog.dataset.openedAt)) dialog.close();
}

/** Show a finished round's breakdowns again. @param {Table} table @param {number} number The round, from 0. */
export async function reopen(table, number) {
  const state = /** @type {State} */ (table.state);
  /** @type {RoundBreakdown[] | void} */
  const rounds = state.view.over
    ? state.display.rounds
    : await get(`/t/${table.code}/bills`).catch((error) => toast(error.message, "bad"));
  if (rounds?.[number] && !$("dialog.count")) await countOut(table, rounds[number], state, true);
}

/**
 * @param {Table} table @param {RoundBreakdown} round @param {State} state @param {boolean} [again] Whether it was counted before.
 * @returns {Promise<void>} Settles when dismissed.
 */
export async function countOut(table, round, state, again = false) {
  const breakdowns = fromMySeat(state).map((seat) => breakdown(state, seat, round, again || still()));
  const news = round.news.map((event) => told(event, "p"));
  const title = h("h2", { id: "count-title" }, round.title);
  const track = h("div.track", { "aria-hidden": "true" });
  const timer = h("span.chip.timer", { role: "timer", hidden: true });
  const onward = h(
    "button.button.primary.big",
    { id: "continue", autofocus: true, onclick: () => dialog.close() },
    again ? _("Close") : round.onward,
  );
  const list = h("div.breakdowns", { tabindex: 0, role: "group", "aria-labelledby": "count-title" });
  fill(list, news.length > 0 && h("div.breakdown-news", null, news), breakdowns);
  list.classList.toggle("several", breakdowns.length > 2);
  list.classList.toggle("many", breakdowns.length > 3);
  const attributes = { "aria-labelledby": "count-title", "data-opened-at": state.view.step };
  const dialog = h("dialog.count", attributes, title, track, list, h("div.count-onward", null, onward, timer));
  const own = (/** @type {number} */ seat) => $(`.breakdown[data-seat="${seat}"]`, list);
  const totals = () => round.seats.map((score, seat) => runningTotal(own(seat), score));
  const addUp = () => drawTrack(track, state, totals());
  addUp();
  signalMore(list);
  document.body.append(dialog);
  dialog.showModal();
  if (table.tv) shrinkToFit(list);
  if (!again) document.body.dataset.awaiting = "continue";
  const said = fromMySeat(state).map((seat) => `${nameOf(state, seat)}: ${signed(round.seats[seat].points)}.`);
  announce(said.join(" "));
  tally(dialog, addUp);
  if (table.tv) setTimeout(() => dialog.close(), TV_MS);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  if (!again) document.body.dataset.awaiting = "nothing";
  dialog.remove();
}

/** @param {HTMLElement} list */
function shrinkToFit(list) {
  for (let scale = 0.95; scale > 0.5 && list.scrollHeight > list.clientHeight; scale -= 0.05)
    list.style.setProperty("--scale", String(scale));
}

/** @param {State} state @param {number} seat @param {RoundBreakdown} round @param {boolean} atOnce */
function breakdown(state, seat, round, atOnce) {
  const { lines, points } = round.seats[seat];
  const best = round.seats.every((other) => other.points <= points);
  const face = avatar(state, seat, points <= 0 ? "sad" : best ? "happy" : "neutral");
  const rows = lines.map((line) =>
    h(
      `li.${atOnce ? "" : "uncounted"}`,
      { "data-points": line.points, class: !line.points && "nil" },
      h(
        "span.breakdown-cards",
        { "aria-hidden": "true" },
        line.cards.slice(0, 3).map((id) => piece(id)),
      ),
      h("span", null, line.text),
      h("b", null, signed(line.points)),
    ),
  );
  return h(
    "section.breakdown",
    { class: seat === state.table.seat && "own", "data-seat": seat },
    h("h3", null, face, h("span", null, nameOf(state, seat)), h("b.breakdown-sum")),
    rows.length ? h("ul", null, rows) : h("p.muted", null, _("No points this time")),
    h("p.breakdown-total", null, _("In all"), h("b")),
  );
}

/** Uncover one line of every breakdown at a time. @param {HTMLDialogElement} dialog @param {() => void} addUp */
async function tally(dialog, addUp) {
  let hurried = false;
  dialog.addEventListener("pointerdown", () => {
    hurried = true;
  });
  while (dialog.open && $("li.uncounted", dialog)) {
    if (!hurried) await pause(LINE_MS);
    for (const one of $$(".breakdown", dialog)) $("li.uncounted", one)?.classList.replace("uncounted", "counted");
    addUp();
    if (!hurried) play("tick");
  }
}

/** Write a breakdown's sums, as far as it has been counted. @param {HTMLElement} one @param {SeatBreakdown} score @returns {number} The total. */
function runningTotal(one, { points, total }) {
  const toCome = $$("li.uncounted", one).reduce((sum, row) => sum + Number(row.dataset.points), 0);
  fill($(".breakdown-sum", one), signed(points - toCome));
  fill($(".breakdown-total b", one), withMinus(total - toCome));
  return total - toCome;
}

/** Every finished round's breakdowns are in the table's menu, and the latest above the hand for a turn. @param {Table} table */
export function pastBreakdowns(table) {
  let offered = "";
  const button = (/** @type {number} */ round) => {
    const label = _("The bill for round {round}", { round: round + 1 });
    return h("button.button.small", { onclick: () => reopen(table, round) }, label);
  };
  table.on("render", ({ view }) => {
    const finished = table.tv || view.over ? 0 : view.round;
    const now = String([finished, view.turn === 0]);
    if (now === offered) return;
    offered = now;
    fill($("#past-breakdowns"), [...Array(finished).keys()].map(button));
    fill(table.panel("breakdown"), finished > 0 && view.turn === 0 && button(finished - 1));
  });
}
