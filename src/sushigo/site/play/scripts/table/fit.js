// @ts-check
/** Gives the cards on each tray the largest size at which they all fit, and spreads them over what is left. */

import { $, $$ } from "../../../core/scripts/dom.js";

const SMALLEST_PX = 14;
const HALVINGS = 7;
/** No card is wider than this share of the window's shorter side, however few there are. */
const LARGEST = 0.27;
/** An opponent's cards may be this much larger than those on the fullest tray, and the viewer's own a little more. */
const SPREAD = { others: 1.25, mine: 1.6 };
/** How far a card in a stack lies over the one before: at most, and then as spare room allows. */
const OVERLAPS = [-0.58, -0.42, -0.26];
/** The width that a hollow takes, in cards. */
const HOLLOW = 1.1;

/** @param {HTMLElement} tray @param {string} name @param {string | number} value */
const set = (tray, name, value) => tray.style.setProperty(name, String(value));

/** By the layout alone, which animations leave as it is. @param {HTMLElement} tray */
const fits = (tray) =>
  $(".mat-cards", tray).offsetHeight <= tray.clientHeight &&
  $$("li", tray).every((stack) => stack.offsetWidth <= tray.clientWidth);

/** Each step changes all the trays and then measures them all, so that it lays the page out once. */
export function fitCards() {
  const trays = $$(".tray");
  for (const tray of trays) {
    set(tray, "--overlap", OVERLAPS[0]);
    set(tray, "--spare", 0);
  }
  const largest = largestSizes(trays);
  const sizes = trays.map((tray, at) =>
    Math.floor(Math.min(largest[at], Math.min(...largest) * SPREAD[tray.closest("#mine") ? "mine" : "others"])),
  );
  for (const [at, tray] of trays.entries()) set(tray, "--piece", `${sizes[at]}px`);
  loosen(trays);
  const hollows = trays.map((tray, at) => {
    const room = (tray.clientWidth - $(".mat-cards", tray).offsetWidth - 1) / (HOLLOW * sizes[at]);
    return Math.max(0, Math.min(Math.floor(room), Number(tray.dataset.turnsLeft)));
  });
  for (const [at, tray] of trays.entries()) set(tray, "--spare", hollows[at]);
}

/** By bisection. @param {HTMLElement[]} trays */
function largestSizes(trays) {
  const most = LARGEST * Math.min(innerWidth, innerHeight);
  const searches = trays.map((tray) => ({ tray, low: SMALLEST_PX, high: Math.min(most, tray.clientHeight) }));
  for (let halving = 0; halving < HALVINGS; halving++) {
    for (const { tray, low, high } of searches) set(tray, "--piece", `${(low + high) / 2}px`);
    for (const search of searches) search[fits(search.tray) ? "low" : "high"] = (search.low + search.high) / 2;
  }
  return searches.map(({ low }) => low);
}

/** @param {HTMLElement[]} trays */
function loosen(trays) {
  for (const [tighter, overlap] of OVERLAPS.slice(1).entries()) {
    for (const tray of trays) set(tray, "--overlap", overlap);
    const full = trays.filter((tray) => !fits(tray));
    for (const tray of full) set(tray, "--overlap", OVERLAPS[tighter]);
    trays = trays.filter((tray) => !full.includes(tray));
  }
}
