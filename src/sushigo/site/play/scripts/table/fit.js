// @ts-check
/** Gives the cards on each tray the largest size at which they all fit. */

import { $, $$ } from "../../../core/scripts/dom.js";

const SMALLEST_PX = 14;
const HALVINGS = 7;
/** No card is wider than this share of the window's shorter side, however few there are. */
const LARGEST = 0.27;
/** An opponent's cards may be this much larger than those on the fullest tray, and the viewer's own a little more. */
const SPREAD = { others: 1.25, mine: 1.6 };
/** How far a card in a stack lies over the one before: at most, and then as spare room allows. */
const OVERLAPS = [0.58, 0.42, 0.26];

/** @param {HTMLElement} tray @param {number} share */
const overlap = (tray, share) => tray.style.setProperty("--overlap", String(-share));

/** @param {HTMLElement} tray @param {number} size */
const resize = (tray, size) => tray.style.setProperty("--piece", `${size}px`);

/** By the layout alone, which animations leave as it is. @param {HTMLElement} tray */
const fits = (tray) =>
  $(".mat-cards", tray).offsetHeight <= tray.clientHeight &&
  $$("li", tray).every((stack) => stack.offsetWidth <= tray.clientWidth);

/** Bisects all the trays together, so that the page is laid out once a halving. */
export function fitCards() {
  const most = LARGEST * Math.min(innerWidth, innerHeight);
  const searches = $$(".tray").map((tray) => ({ tray, low: SMALLEST_PX, high: Math.min(most, tray.clientHeight) }));
  for (const { tray } of searches) overlap(tray, OVERLAPS[0]);
  for (let halving = 0; halving < HALVINGS; halving++) {
    for (const { tray, low, high } of searches) resize(tray, (low + high) / 2);
    for (const search of searches) search[fits(search.tray) ? "low" : "high"] = (search.low + search.high) / 2;
  }
  const fullest = Math.min(...searches.map(({ low }) => low));
  for (const { tray, low } of searches)
    resize(tray, Math.floor(Math.min(low, fullest * SPREAD[tray.closest("#mine") ? "mine" : "others"])));
  let roomy = searches.map(({ tray }) => tray);
  for (const [tighter, share] of OVERLAPS.slice(1).entries()) {
    for (const tray of roomy) overlap(tray, share);
    const full = roomy.filter((tray) => !fits(tray));
    for (const tray of full) overlap(tray, OVERLAPS[tighter]);
    roomy = roomy.filter((tray) => !full.includes(tray));
  }
}
