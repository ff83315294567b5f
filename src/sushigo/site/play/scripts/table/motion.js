// @ts-check
/** The reveal, and cards finding their places. Nothing here is needed to play: it all shows up on the table anyway. */

import { card, signed } from "../../../core/scripts/cards.js";
import { $, $$, calm, fill, h, pause } from "../../../core/scripts/dom.js";
import { rollIn, rollOut } from "./belt.js";
import { fromMySeat } from "./people.js";
import { setting } from "./saved.js";
import { play } from "./sound.js";

const LAY_MS = 220;
const FLIP_MS = 380;
/** The cards turn over one after another, all within this time. */
const RIPPLE_MS = 180;
const LOOK_MS = 480;
const GLIDE_MS = 380;
const SPARKS = 10;
/** A revealed card is this much larger than its dish, and has room for its name from this width. */
const LIFT = 1.15;
const NAMED_PX = 58;

/** @typedef {{x: number, y: number, width: number}} Spot The middle of something, and its width. */
/** @typedef {Map<string, Spot[]>} Spots Where cards lay, by seat and card. */

export const still = () => calm() || setting("quick");

/** Animations stop in a hidden tab, so wait by the clock; a tap or a key cuts the wait short. @param {number} milliseconds */
async function linger(milliseconds) {
  const impatience = new AbortController();
  const skipped = new Promise((resolve) => {
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, resolve, { signal: impatience.signal });
  });
  await Promise.race([pause(milliseconds), skipped]);
  impatience.abort();
}

/** @param {State} before @param {State} after */
const passed = (before, after) =>
  before.view.turn !== after.view.turn || before.view.round !== after.view.round || after.view.over;

/** @param {HTMLElement} element @returns {Spot} */
function spotOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth };
}

/** The keyframes that bring something from elsewhere to where it is. @param {Spot} from @param {Spot} to */
const journey = (from, to) => ({
  translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"],
  scale: [from.width / to.width, 1],
});

/** @param {HTMLElement} element */
const keyOf = (element) => `${element.closest("[data-seat]")?.getAttribute("data-seat")} ${element.dataset.card}`;

/**
 * Turn each pick face up on its dish, while the hands leave.
 * @param {State} before @param {State} after @returns {Promise<Spots>} For `arrive`.
 */
export async function reveal(before, after) {
  const seats = fromMySeat(after).filter((seat) => after.display.revealed[seat].length);
  /** @type {Spots} */
  const spots = new Map();
  if (seats.length) play("reveal");
  if (still()) return spots;
  const picked = $("#hand [aria-pressed=true]");
  const plates = seats.map((seat, order) => plate(after, seat, LAY_MS + (RIPPLE_MS * order) / seats.length));
  fill($("#stage"), plates).hidden = false;
  for (const one of plates) keepInSight(one);
  const own = $(`#stage [data-seat="${before.table.seat}"]`);
  if (picked && own) own.animate(journey(spotOf(picked), spotOf(own)), { duration: LAY_MS, easing: "ease-out" });
  for (const gone of $$("#hand [aria-pressed=true]")) gone.animate({ opacity: [0, 0] }, { fill: "forwards" });
  if (passed(before, after)) rollOut(before, LAY_MS + FLIP_MS);
  if (seats.length) await linger(LAY_MS + FLIP_MS + RIPPLE_MS + LOOK_MS);
  for (const one of $$(".mat .piece, #stage .card"))
    spots.set(keyOf(one), [...(spots.get(keyOf(one)) ?? []), spotOf(one)]);
  $("#stage").hidden = true;
  return spots;
}

/** A seat's revealed cards, over its dish. @param {State} state @param {number} seat @param {number} delay */
function plate(state, seat, delay) {
  const dish = $(`.mat[data-seat="${seat}"] .dish`);
  const { x, y, width } = spotOf(dish);
  dish.classList.add("served");
  const cards = state.display.revealed[seat].map((id) =>
    h("span.flip", null, card(id, { edition: state.view.rules.edition }), h("span.flip-back")),
  );
  const vars = { left: `${x}px`, top: `${y}px`, "--card": `${width * LIFT}px`, "--delay": `${delay}ms` };
  return h("div.plate", { class: width * LIFT >= NAMED_PX && "named", "data-seat": seat, vars }, cards);
}

/** Two cards on a dish at the edge of the table would hang over it. @param {HTMLElement} one */
function keepInSight(one) {
  const half = one.offsetWidth / 2;
  one.style.left = `${Math.max(half, Math.min(Number.parseFloat(one.style.left), innerWidth - half))}px`;
}

/**
 * Once the new state is drawn: cards glide to their stacks, sets are cheered, and the next hand rolls in.
 * @param {State} before @param {State} after @param {Spots} spots @param {boolean} previews Whether points may be shown.
 */
export function arrive(before, after, spots, previews) {
  if (after.view.over) return;
  const sameRound = before.view.round === after.view.round;
  const finished = sameRound ? fromMySeat(after).flatMap((seat) => finishedSets(before, after, seat)) : [];
  if (finished.length) play("set");
  else if (passed(before, after)) play("pass");
  if (still()) return;
  if (sameRound) glide(spots);
  for (const { element, gain } of finished) cheer(element, previews ? gain : 0);
  if (passed(before, after)) rollIn(after);
}

/** @param {Spots} spots */
function glide(spots) {
  const journeys = $$(".mat .piece").map((piece) => ({
    piece,
    from: spots.get(keyOf(piece))?.shift(),
    to: spotOf(piece),
  }));
  for (const { piece, from, to } of journeys)
    piece.animate(from ? journey(from, to) : { scale: [0, 1] }, { duration: GLIDE_MS, easing: "ease-in-out" });
  for (const late of $$(".mat :is(.dish, .group > :not(.group-cards))"))
    late.animate({ opacity: [0, 0, 1] }, GLIDE_MS * 1.4);
}

/** The stacks in which this step finished a set, each with the points that it gained. @param {State} before @param {State} after @param {number} seat */
function finishedSets(before, after, seat) {
  const [earlier, stacks] = [before, after].map(({ display: { seats } }) => [
    ...seats[seat].desserts,
    ...seats[seat].groups,
  ]);
  const elements = $$(`.mat[data-seat="${seat}"] li[data-sets]`);
  return stacks.flatMap((stack, at) => {
    const was = earlier.find(({ key }) => key === stack.key);
    return stack.sets > (was?.sets ?? 0) ? [{ element: elements[at], gain: stack.points - (was?.points ?? 0) }] : [];
  });
}

/** A set's cards jump for joy in a burst of stars, and its points float up. @param {HTMLElement} stack @param {number} gain */
function cheer(stack, gain) {
  for (const [order, piece] of $$(".piece", stack).entries())
    piece.animate(
      { transform: ["none", `translateY(-28%) rotate(${order % 2 ? 9 : -9}deg) scale(1.15)`, "none"] },
      { duration: 460, delay: GLIDE_MS + 70 * order, easing: "ease-in-out" },
    );
  const { x, y } = spotOf(stack);
  const sparks = [...Array(SPARKS).keys()].map((at) => h("i", { vars: { "--turn": `${at / SPARKS}turn` } }));
  const vars = { left: `${x}px`, top: `${y}px`, "--size": `${stack.offsetHeight}px`, "--delay": `${GLIDE_MS}ms` };
  const burst = h("span.burst", { "aria-hidden": "true", vars }, sparks, gain > 0 && h("b", null, signed(gain)));
  document.body.append(burst);
  setTimeout(() => burst.remove(), GLIDE_MS + 1500);
}
