// @ts-check
/** A speech bubble over a player's face, wherever that is: on the table, a bill or the podium. */

import { $, $$, announce, h } from "../../../core/scripts/dom.js";

const SHOWN_MS = 2500;
const EDGE_PX = 4;

/** @type {Map<number, HTMLElement>} */
const bubbles = new Map();

/** @param {number} seat */
function faceOf(seat) {
  const faces = $$(`[data-seat="${seat}"] .avatar`, $("dialog.count[open]") ?? $("#table"));
  return faces.find((face) => face.offsetWidth > 0);
}

/** @param {number} seat @param {import("../../../core/scripts/dom.js").Child} content @param {string} [spoken] */
export function say(seat, content, spoken) {
  const bubble = h("div.speech", { "aria-hidden": "true", "data-speaker": seat }, content);
  bubbles.get(seat)?.remove();
  bubbles.set(seat, bubble);
  if (spoken) announce(spoken);
  setTimeout(() => {
    bubble.remove();
    if (bubbles.get(seat) === bubble) bubbles.delete(seat);
  }, SHOWN_MS);

  /** Faces are redrawn, resized and scrolled while a bubble is up. */
  function follow() {
    if (bubbles.get(seat) !== bubble) return;
    const face = faceOf(seat);
    bubble.hidden = !face;
    if (face) place(bubble, face);
    requestAnimationFrame(follow);
  }
  follow();
}

/** @param {HTMLElement} bubble @param {HTMLElement} face */
function place(bubble, face) {
  const layer = face.closest("dialog") ?? document.body;
  if (bubble.parentElement !== layer) layer.append(bubble);
  const { x, y, width, height } = face.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = bubble;
  const left = Math.max(EDGE_PX, Math.min(x + width * 0.45, innerWidth - offsetWidth - EDGE_PX));
  const top = Math.max(EDGE_PX, y + height * 0.1 - offsetHeight);
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${x + width * 0.7 - left}px`);
}
