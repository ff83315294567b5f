// @ts-check
/** The analysis board. All that it holds is in its link, so a reload, Back and a friend's phone see the same. */

import { post } from "../../core/scripts/api.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { drawEditor } from "./editor.js";
import { drawStudy } from "./study.js";

/** @typedef {import("./types.js").Shown} Shown */

/**
 * @typedef {object} Page
 * @property {(path: string, body: object, how?: {push?: boolean, draw?: boolean}) => Promise<Shown | null>} send
 *   Ask for a board, and keep its link. It gives null if that failed, or if a later request overtook it.
 */

const BLANK = { rules: { edition: "base", players: 3 }, seat: 0, round: 0, hand: [], tables: [[], [], []] };

let latest = 0;
let link = "";
let drawing = new AbortController();
/** @type {Promise<Shown | null> | null} The last save of the position as it is being edited. Back returns to it. */
let saving = null;

/** @type {Page["send"]} */
async function send(path, body, { push = false, draw = true } = {}) {
  const board = $("#board");
  if (!draw && board.hasAttribute("aria-busy")) return null; // what it would save is about to be replaced
  const mine = ++latest;
  if (draw) board.setAttribute("aria-busy", "true");
  try {
    /** @type {Promise<Shown>} */
    const answer = post(`/board/${path}`, body);
    const overtaken = push ? saving : null;
    saving = draw ? null : answer.catch(() => null);
    const [shown, left] = await Promise.all([answer, overtaken]);
    if (mine !== latest) return null;
    fill($("#trouble"));
    if (left) remember(left.link, false);
    remember(shown.link, push && !shown.problem);
    if (draw) {
      drawing.abort();
      drawing = new AbortController();
      const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.id;
      fill(board, shown.board.editing ? drawEditor(shown, { send }) : drawStudy(shown, { send }, drawing.signal));
      $("#board-title").scrollIntoView({ block: "nearest" });
      if (focused) (document.getElementById(focused) ?? $("#main")).focus({ preventScroll: true });
    }
    return shown;
  } catch (error) {
    if (mine === latest) complain(/** @type {Error} */ (error).message);
    return null;
  } finally {
    if (mine === latest) board.removeAttribute("aria-busy");
  }
}

/** @param {string} message */
function complain(message) {
  const sentence = message[0].toUpperCase() + message.slice(1).replace(/[^.?]$/, "$&.");
  const close = h("button.button.small", { onclick: () => fill($("#trouble")) }, _("Close"));
  const ways = [
    h("button.button.small", { onclick: open }, _("Try again")),
    h("button.button.small", { onclick: () => begin(true) }, _("New position")),
  ];
  fill($("#trouble"), h("p.notice.bad.open", null, h("span", null, sentence), $("#board > *") ? close : ways));
}

/** @param {string} to @param {boolean} push */
function remember(to, push) {
  link = to;
  try {
    history[push ? "pushState" : "replaceState"](null, "", address(to));
  } catch {
    // Safari limits how often the address may change. The next change makes up for it.
  }
}

/** @param {boolean} push */
const begin = (push) => send("show", { position: BLANK, editing: true }, { push });

function open() {
  if (location.hash === "#main" && link) return remember(link, false); // the link that skips to the content
  drawing.abort();
  fill($("#board"));
  return location.hash.length > 1 ? send("open", { fragment: location.hash.slice(1) }) : begin(false);
}

addEventListener("hashchange", open);
open();
