// @ts-check
/** The conveyor belt, on which the hands go round. A screen that only watches sees them all, face down. */

import { art } from "../../../core/scripts/cards.js";
import { $, $$, fill, h } from "../../../core/scripts/dom.js";
import { avatar, fromMySeat } from "./people.js";

const OUT_MS = 420;
const IN_MS = 520;
/** The belt's pattern repeats within this distance, so that it stops where it began. */
const TRAVEL_PX = 480;

/** @param {State} state */
export function drawBelt(state) {
  const { view, display, table } = state;
  const seats = fromMySeat(state).filter((seat) => seat < table.seats.length);
  const watching = table.seat === null;
  const cards = display.turn_count - view.turn;
  const back = (/** @type {number} */ at) => h("span", { vars: { "--at": at - (cards - 1) / 2 } }, art("back"));
  const hand = (/** @type {number} */ seat) =>
    h("div.held", null, avatar(state, seat), h("span.fan", null, [...Array(cards).keys()].map(back)));
  const neighbours = [seats[1], seats[seats.length - 1]].map((seat) => avatar(state, seat));
  $("#belt").dataset.direction = String(display.direction);
  fill($("#hands"), watching && seats.map(hand));
  fill($("#neighbours"), !watching && neighbours);
}

/** How far the belt carries things, to the right. A player's left-hand neighbour is on the left; watched, on the right. @param {State} state */
const travel = ({ display, table }) =>
  table.seat === null ? display.direction * $("#hands .held").offsetWidth : -display.direction * innerWidth;

/** @param {State} state @param {KeyframeAnimationOptions} timing */
function roll(state, timing) {
  $("#belt").animate({ backgroundPositionX: ["0px", `${Math.sign(travel(state)) * TRAVEL_PX}px`] }, timing);
}

/** The rest of the hand rides off to the next player. @param {State} state @param {number} delay */
export function rollOut(state, delay) {
  const timing = { duration: OUT_MS, delay, easing: "ease-in" };
  if (!$("#hand .card")) return;
  roll(state, timing);
  $("#hand").animate({ translate: `${travel(state)}px` }, { ...timing, fill: "forwards" });
}

/** The next hand rides in, and its cards rock as the belt stops. They can be tapped on the way. @param {State} state */
export function rollIn(state) {
  const timing = { duration: IN_MS, easing: "cubic-bezier(0.2, 0.9, 0.3, 1)" };
  const distance = travel(state);
  roll(state, timing);
  for (const rider of $$("#hand, #hands .fan")) rider.animate({ translate: [`${-distance}px`, "0"] }, timing);
  const leaning = [0, 5, -2, 0].map((degrees) => `rotate(${degrees * Math.sign(distance)}deg)`);
  for (const [order, card] of $$("#hand .card").entries())
    card.animate({ transform: leaning }, { duration: IN_MS, delay: 120 + 18 * order, easing: "ease-out" });
}
