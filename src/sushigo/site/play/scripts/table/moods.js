// @ts-check
/** How the players take a turn. It follows from the open table alone, so a face never gives a hand away. */

/** @import { Table } from "./table.js" */
/** @import { Mood } from "../../../core/scripts/characters.js" */
import { $, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { still } from "./motion.js";
import { avatar } from "./people.js";

/** Changes in a round's points that please or sadden their owner, and one that makes the others stare. */
const POINTS = { pleasing: 4, saddening: -2, startling: 9 };

const REMARKS = {
  happy: [_("Yum!"), _("Delicious!"), _("Just what I wanted!")],
  sad: [_("Oh no!"), _("Oops!"), _("Oh dear…")],
  surprised: [_("Wow!"), _("Ooh!"), _("Well played!")],
};

const GESTURES = {
  happy: { translate: ["0 0", "0 -18%", "0 0", "0 -12%", "0 0"], rotate: ["0deg", "-10deg", "0deg", "8deg", "0deg"] },
  sad: { translate: ["0 0", "0 8%", "0 8%", "0 0"], rotate: ["0deg", "-12deg", "12deg", "0deg"] },
  surprised: { scale: [1, 1.25, 1.2, 1] },
};

/** @param {Mat} mat */
const setsOn = ({ groups, desserts }) => [...groups, ...desserts].reduce((sum, { sets }) => sum + sets, 0);

/** @param {State} before @param {State} after @returns {{mood: Mood, strong: boolean}[]} By seat. */
function feelings(before, after) {
  const { seats, upset } = after.display;
  const gains = seats.map((mat, seat) => mat.points - before.display.seats[seat].points);
  return seats.map((mat, seat) => {
    const finished = setsOn(mat) > setsOn(before.display.seats[seat]);
    if (upset.includes(seat)) return { mood: "sad", strong: true };
    if (finished || gains[seat] >= POINTS.pleasing) return { mood: "happy", strong: finished };
    if (gains[seat] <= POINTS.saddening) return { mood: "sad", strong: gains[seat] <= -POINTS.pleasing };
    return Math.max(...gains) >= POINTS.startling
      ? { mood: "surprised", strong: true }
      : { mood: "neutral", strong: false };
  });
}

/** Whoever uses chopsticks or a spoon calls out, as at a real table. @param {Table} table @param {State} state */
export function callOut(table, { display }) {
  for (const seat of display.calls) table.say(seat, h("b.call", null, "Sushi Go!"));
  if (display.calls.length) table.sound("call");
}

/** Faces keep their mood until the next step. One bot at most says something. @param {Table} table @param {State} before @param {State} after */
export function react(table, before, after) {
  if (before.view.round !== after.view.round || after.view.over) return;
  const { step } = after.view;
  /** @type {[number, string][]} */
  const remarks = [];
  for (const [seat, { mood, strong }] of feelings(before, after).entries()) {
    if (mood === "neutral") continue;
    const face = avatar(after, seat, mood);
    $(`.mat[data-seat="${seat}"] .avatar`).replaceWith(face);
    if (!still()) face.animate(GESTURES[mood], { duration: 800, delay: 250, easing: "ease-in-out" });
    if (strong && after.table.seats[seat]?.kind === "bot") remarks.push([seat, REMARKS[mood][(step + seat) % 3]]);
  }
  if (remarks.length && !after.display.calls.length) table.say(...remarks[step % remarks.length]);
}
