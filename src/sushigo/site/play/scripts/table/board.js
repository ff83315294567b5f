// @ts-check
/** Everything that all can see: each player's place with its cards, the races and the score track. */

/** @import { Table } from "./table.js" */
import { art, cardGroup, signed, withMinus } from "../../../core/scripts/cards.js";
import { $, fill, h } from "../../../core/scripts/dom.js";
import { _, ngettext } from "../../../core/scripts/i18n.js";
import { closeUp, inWords } from "./close-up.js";
import { fitCards } from "./fit.js";
import { signalMore } from "./more.js";
import { avatar, fromMySeat, isMe, nameOf } from "./people.js";
import { drawTrack } from "./track.js";

/** From this many opponents on, the table is a crowd. */
const CROWD = 5;

/** What the board was last drawn from. Drawing the same again would cut its animations short. */
let drawnFrom = "";

/** @param {Table} table @param {State} state */
export function drawBoard(table, state) {
  const { view, display, table: about } = state;
  const bots = about.seats.map((seat) => seat.bot);
  const from = JSON.stringify([view.step, display.seats, about.seat, about.mine, bots, table.options.previews]);
  if (from === drawnFrom) return;
  drawnFrom = from;
  const seats = fromMySeat(state);
  const mine = about.seat === null ? null : seats.shift();
  $("#table").classList.toggle("crowd", seats.length >= CROWD);
  Object.assign($("#table").dataset, { others: seats.length, places: display.seats.length });
  const others = seats.map((seat) => mat(table, state, seat));
  const races = display.races.map((one) => race(state, one, table.options.previews));
  const scores = display.seats.map((one) => one.score);
  fill($("#others"), others);
  fill($("#mine"), typeof mine === "number" && mat(table, state, mine));
  fill($("#races"), races);
  drawTrack($("#track"), state, scores);
}

new ResizeObserver(fitCards).observe($("#places"));
signalMore($("#board"));

/** @param {Table} table @param {State} state @param {number} seat */
function mat(table, state, seat) {
  const { name, groups, desserts, score, points, role } = state.display.seats[seat];
  const total = h(
    "span.mat-score",
    null,
    h("b", { "aria-hidden": "true" }, withMinus(score)),
    h("span.sr-only", null, ngettext("{n} point", "{n} points", score)),
    table.options.previews &&
      points !== 0 && [
        h("span.mat-gain", { "aria-hidden": "true", title: _("This round, if it ended now") }, signed(points)),
        h("span.sr-only", null, _("{points} this round so far", { points: signed(points) })),
      ],
  );
  const head = h(
    "div.mat-head",
    null,
    h("span.mat-face", null, avatar(state, seat)),
    h("h2.mat-name", null, h("button", { "aria-haspopup": "dialog" }, name)),
    total,
  );
  const status = h(
    "span.mat-status",
    null,
    h("span.presence"),
    isMe(state, seat) && h("span.sr-only", null, _("you")),
    role && h("span.mat-role", null, role),
  );
  const cards = h(
    "ul.mat-cards",
    null,
    desserts.map((one) => stack(table, one, "kept")),
    groups.map((one) => stack(table, one, "")),
    h("li.dish", { "aria-hidden": "true" }, art("back")),
  );
  return h(
    `article.mat.seat-${seat}`,
    { "data-seat": seat, onclick: () => closeUp(table, seat) },
    head,
    status,
    h("div.tray", { "data-turns-left": state.display.turn_count - state.view.turn - 1 }, cards),
  );
}

/** @param {Table} table @param {Stack} group @param {string} kind */
function stack(table, group, kind) {
  const shown = table.options.previews && group.points ? group.points : null;
  const element = cardGroup({ cards: group.cards, note: group.note, points: shown });
  const pips = Array.from({ length: group.goal }, (_unused, at) => h("i", { class: at < group.held && "filled" }));
  if (group.held) element.append(h("span.pips", null, pips));
  else if (group.sets) element.append(h("span.star"));
  if (group.leads) element.append(h("span.crown"));
  element.setAttribute("aria-hidden", "true");
  const title = inWords(table, group);
  return h(`li.${kind}`, { "data-sets": group.sets, title }, element, h("span.sr-only", null, title));
}

/** @param {State} state @param {Race} one @param {boolean} previews */
function race(state, one, previews) {
  const longest = Math.max(one.goal ?? 1, ...one.counts);
  const lanes = fromMySeat(state).map((seat) =>
    h(
      `li.seat-${seat}`,
      { title: nameOf(state, seat) },
      avatar(state, seat),
      h("span.sr-only", null, `${nameOf(state, seat)}:`),
      h("span.lane", { vars: { "--share": one.counts[seat] / longest } }),
      h("b", null, one.counts[seat]),
      h("span.lane-points", null, previews && one.points[seat] ? signed(one.points[seat]) : ""),
    ),
  );
  const words = h("div", null, h("h2", null, one.label), h("p", null, one.summary));
  return h("div.race", null, h("div.race-head", null, art(one.card), words), h("ul.lanes", null, lanes));
}

/** Who is choosing, who is ready and who is away. @param {State} state */
export function drawPresence(state) {
  state.table.seats.forEach((person, seat) => {
    const [kind, words] = presence(state, person, seat);
    const element = $(`.mat[data-seat="${seat}"] .presence`);
    const picked = state.view.phase === "pick" && !state.table.waiting.includes(seat);
    $(`.mat[data-seat="${seat}"] .dish`).classList.toggle("picked", picked);
    Object.assign(element, { className: `presence ${kind}`, title: words });
    fill(element, h("span", { class: kind !== "away" && "sr-only" }, words));
  });
}

/** @param {State} state @param {Occupant} person @param {number} seat @returns {[string, string]} */
function presence(state, person, seat) {
  if (state.view.over) return ["", ""];
  if (person.stand_in) return ["away", _("a bot sits in")];
  if (person.kind === "person" && !person.online && !state.table.mine.includes(seat)) return ["away", _("away")];
  if (state.table.waiting.includes(seat)) return ["choosing", _("choosing")];
  return state.view.phase === "pick" ? ["ready", _("ready")] : ["", ""];
}
