// @ts-check
/** The end of the game: the podium, the score sheet and what to do next. */

/** @import { Table } from "./table.js" */
import { art, withMinus } from "../../../core/scripts/cards.js";
import { $, announce, fill, h, pause, toast } from "../../../core/scripts/dom.js";
import { _, list, ngettext } from "../../../core/scripts/i18n.js";
import { address } from "../../../core/scripts/site.js";
import { reopen } from "./count.js";
import { signalMore } from "./more.js";
import { still } from "./motion.js";
import { avatar, headStart, isMe, nameOf } from "./people.js";
import { noteScore } from "./saved.js";
import { play } from "./sound.js";

/** @typedef {{seat: number, total: number, place: number}} Standing */

const LONGEST_WAIT_MS = 1500;

/** The plug-ins' next steps, once all have come. */
let next = h("div");

/**
 * Send for the next steps, which can then come while the last bills are read.
 * @param {Table} table @param {State} state
 * @returns {() => Promise<unknown>} Waits for them, but not for long.
 */
export function preparePodium(table, state) {
  const box = h("div", { id: "podium-next" });
  next = box;
  const steps = Promise.all(table.nextSteps.map((fetchStep) => fetchStep(state).catch(console.error)));
  const filled = steps.then((all) => fill(box, all));
  return () => Promise.race([filled, pause(LONGEST_WAIT_MS)]);
}

/** @param {Table} table @param {State} state @param {boolean} fresh */
export function drawPodium(table, state, fresh) {
  const podium = $("#podium");
  podium.hidden = !state.view.over;
  if (podium.hidden) return;
  if (fresh) celebrate(table, podium, state);
  if (state.table.next && $("#rematch")) fill($("#rematch"), _("Join the rematch"));
}

/** @param {Table} table @param {HTMLElement} podium @param {State} state */
function celebrate(table, podium, state) {
  const ranked = standings(state);
  const title = h("h2", { id: "podium-title", tabindex: -1 }, headline(state));
  const steps = ranked.slice(0, 3).map((one) => step(state, one));
  const note = (/** @type {string} */ text) => h("p.muted.center", null, text);
  // Next steps that are still to come go last, or they would push "Play again" under a finger aimed elsewhere.
  const inTime = next.hasChildNodes();
  fill(
    podium,
    !still() && confetti(state),
    title,
    state.display.win_notes.map(note),
    h("div.steps", { "aria-hidden": "true" }, steps),
    personalBest(state),
    inTime && next,
    actions(table, state),
    scoreSheet(table, state, ranked, state.display.place_notes.map(note)),
    !inTime && next,
  );
  title.focus({ preventScroll: true });
  announce([title.textContent, ...state.display.win_notes].join(" "));
  play("fanfare");
}

/** The players from first to last. The server has settled the ties. @param {State} state @returns {Standing[]} */
function standings({ view, display }) {
  return display.ranks
    .map((rank, seat) => ({ seat, total: view.scores[seat], place: rank + 1 }))
    .sort((a, b) => a.place - b.place);
}

/** @param {State} state */
function headline(state) {
  const { winners } = state.view;
  if (winners.length > 1)
    return _("{names} share the win!", { names: list(winners.map((seat) => nameOf(state, seat))) });
  return isMe(state, winners[0]) ? _("You win!") : _("{name} wins!", { name: nameOf(state, winners[0]) });
}

/** @param {State} state @param {Standing} standing */
function step(state, { seat, total, place }) {
  const points = h("span", null, ngettext("{n} point", "{n} points", total));
  return h(
    `div.step.place-${place}`,
    { "data-seat": seat },
    avatar(state, seat, place === 1 ? "happy" : "neutral"),
    h("b.step-name", null, nameOf(state, seat)),
    h("div.block", null, h("b", null, place), points),
  );
}

/** Only a fresh, whole game without a head start counts. @param {State} state */
function personalBest(state) {
  const { code, mine, known_deal: known } = state.table;
  const { rules, scores } = state.view;
  if (mine.length !== 1 || known || rules.practice || rules.head_start) return null;
  const { points, record } = noteScore(JSON.stringify(rules), scores[mine[0]], code);
  if (record === "first") return null;
  return record === "new"
    ? h("p.chip.good.best", null, _("Your best score yet with these rules!"))
    : h("p.chip.best", null, _("Your best with these rules: {points}", { points }));
}

/** @param {Table} table @param {State} state */
function actions(table, state) {
  const again = { id: "rematch", onclick: () => rematch(table) };
  return h(
    "div.row.center",
    { id: "podium-actions" },
    state.table.mine.length > 0 && h("button.button.primary.big", again, _("Play again")),
    h("a.button", { href: "/new" }, _("New game")),
  );
}

/** @param {Table} table */
async function rematch(table) {
  try {
    const { code } = await table.link.post("rematch");
    location.assign(address(`/t/${code}`));
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
  }
}

/** Each column's heading opens that round's breakdowns again. @param {Table} table @param {State} state @param {Standing[]} ranked @param {HTMLElement[]} notes */
function scoreSheet(table, state, ranked, notes) {
  const rounds = state.display.rounds;
  const started = ranked.some(({ seat }) => headStart(state, seat));
  const heading = (/** @type {RoundBreakdown} */ round) =>
    h(
      "button.button.small",
      { "aria-label": round.title, onclick: () => reopen(table, round.round) },
      round.card ? art(round.card) : round.round + 1,
    );
  const head = h(
    "tr",
    null,
    h("th", { scope: "col" }, _("Player")),
    started && h("th.num", { scope: "col" }, _("Head start")),
    rounds.map((round) => h("th.num", { scope: "col" }, heading(round))),
    h("th.num", { scope: "col" }, _("Total")),
  );
  // The dummy has no place on the podium, but it took points that the players could have had.
  const totals = state.view.scores;
  const seats = [...ranked.map(({ seat }) => seat), ...[...totals.keys()].slice(ranked.length)];
  const rows = seats.map((seat) =>
    h(
      "tr",
      { "data-seat": seat },
      h("th", { scope: "row" }, h("span.who", null, avatar(state, seat), h("span", null, nameOf(state, seat)))),
      started && h("td.num", null, headStart(state, seat)),
      rounds.map((round) => h("td.num", null, withMinus(round.seats[seat].points))),
      h("td.num", null, h("b", null, withMinus(totals[seat]))),
    ),
  );
  return h("div.panel.sheet", null, h("table.data", null, h("thead", null, head), h("tbody", null, rows)), notes);
}

/** @param {State} state */
function confetti({ display }) {
  const flakes = Array.from({ length: 28 }, (_unused, index) => {
    const vars = {
      "--x": `${Math.random() * 96}%`,
      "--delay": `${Math.random() * 1.6}s`,
      "--spin": `${Math.random() * 720 - 360}deg`,
    };
    return h("span", { vars }, art(display.in_play[index % display.in_play.length]));
  });
  return h("div.confetti", { "aria-hidden": "true" }, flakes);
}

signalMore($("#podium"));
