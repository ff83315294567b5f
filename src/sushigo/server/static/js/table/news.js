/** What just happened, in words: the surprises above the hand, and everything in the log. */

import { art } from "../cards.js";
import { $, $$, fill, h } from "../dom.js";

/** @typedef {{text: string, card: string, notable: boolean}} Told */

const LOG_LENGTH = 120;

/** @param {Told} event @param {string} tag */
export const told = (event, tag) =>
  h(tag, { class: event.notable && "notable" }, art(event.card), h("span", null, event.text));

/** @param {Told[]} events */
export function logEvents(events) {
  for (const log of $$(".log")) {
    log.append(...events.map((event) => told(event, "li")));
    while (log.children.length > LOG_LENGTH) log.children[0].remove();
    log.scrollTop = log.scrollHeight;
  }
}

/** @param {Told[]} events */
export function drawNews(events) {
  const news = fill(
    $("#news"),
    events.map((event) => told(event, "p")),
  );
  news.scrollTop = news.scrollHeight;
}
