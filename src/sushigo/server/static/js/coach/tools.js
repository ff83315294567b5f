/** Hints, the memory aid, the blunder warning and undo, at a table where help is on. */

import { get, post } from "../api.js";
import { piece } from "../cards.js";
import { percent } from "../charts.js";
import { $, announce, ask, fill, h, pause, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { stored } from "../store.js";
import { table } from "../table/hooks.js";
import { choiceRow, gradeChip, isRight } from "./choices.js";
import { arrival, seenHand } from "./position.js";

/** @typedef {import("../table/hooks.js").State} State */
/** @typedef {import("./choices.js").Choice} Choice */

const SHOWN = 3;
/** A move waits no longer than this, in milliseconds, for the coach's opinion of it. */
const PATIENCE = 3000;

const settings = stored("coach.settings", 1, { memory: false, warn: false });
const hintPanel = table.panel("coach");
const memoryPanel = table.panel("memory");
const hintButton = table.tool(h("button.button.small", { id: "hint", onclick: toggleHint }, _("Hint")));
const undoButton = h("button.button", { id: "undo", onclick: undo }, _("Take back my last pick"));
const warning = option("warn", _("Warn me before a blunder"));
const menu = table.menuItem(h("div.settings", null, option("memory", _("Show the cards that I have seen")), warning, undoButton));

// Only a head start: a hint that finds the coach unready waits for it.
post(`/coach/tables/${table.code}/ready?seat=${table.state?.table.seat}`).catch(() => {});

let allowed = false;
let shownFor = "";
/** @type {Promise<any> | null} The hint for the position on the screen. */
let pending = null;

/** @param {"memory" | "warn"} name @param {string} label */
function option(name, label) {
  const onchange = (/** @type {any} */ event) => {
    settings.set({ ...settings.get(), [name]: event.target.checked });
    prepare();
  };
  return h("label.check", null, h("input", { type: "checkbox", name, checked: settings.get()[name], onchange }), label);
}

/** @param {string} what */
const fetchFor = (what) => get(`/coach/tables/${table.code}/${what}?seat=${table.state?.table.seat}`);

const hasChoice = () => allowed && Boolean(table.state?.display.decision);
const warns = () => hasChoice() && settings.get().warn && !warning.hidden;

function hint() {
  pending ??= fetchFor("hint").catch((error) => {
    pending = null;
    throw error;
  });
  return pending;
}

/** @param {State} state @param {boolean} mayHelp */
export function update(state, mayHelp) {
  allowed = mayHelp;
  const alone = state.table.seats.filter((/** @type {any} */ seat) => seat.kind === "person").length === 1;
  menu.hidden = !allowed;
  hintButton.hidden = !allowed;
  hintButton.toggleAttribute("disabled", !hasChoice());
  warning.hidden = !alone;
  undoButton.hidden = !state.table.can_undo;
  const position = String([state.view.step, state.table.seat, allowed]);
  if (position === shownFor) return;
  shownFor = position;
  pending = null;
  closeHint();
  fill(memoryPanel);
  prepare();
}

function prepare() {
  if (warns()) hint().catch(() => {});
  showMemory();
}

function closeHint() {
  const wasOpen = hintButton.ariaExpanded === "true";
  hintButton.ariaExpanded = "false";
  fill(hintPanel);
  if (wasOpen) table.mark("coach", {});
}

async function toggleHint() {
  if (hintButton.ariaExpanded === "true") return closeHint();
  const position = shownFor;
  const waiting = h("p.notice.info", null, _("The coach is thinking…"));
  hintButton.ariaExpanded = "true";
  fill(hintPanel, waiting);
  pause(PATIENCE).then(() => waiting.append(" ", _("The first hint on a new install takes up to a minute.")));
  try {
    const found = await hint();
    if (position === shownFor && waiting.isConnected) showHint(found);
  } catch (error) {
    closeHint();
    toast(/** @type {Error} */ (error).message, "bad");
  }
}

/** @param {{exact: boolean, too_close: boolean, moves: Choice[]}} found */
function showHint({ exact, too_close: tooClose, moves }) {
  const best = different(moves).slice(0, SHOWN);
  const notes = [exact && _("Solved exactly."), tooClose && _("Too close to call: any pick marked ✓ will do.")];
  fill(
    hintPanel,
    h(
      "section.coach-box",
      { "aria-label": _("Hint"), tabindex: 0 },
      notes.some(Boolean) && h("p.coach-note", null, notes.filter(Boolean).join(" ")),
      h("ol.coach-choices", null, best.map((choice) => choiceRow(choice, tooClose && isRight(choice) && " ✓"))),
    ),
  );
  announce(`${best[0].name}. ${best[0].why}`);
  const chances = moves.toReversed().map((choice) => [
    choice.move[0],
    { text: percent(choice.win_chance), kind: isRight(choice) ? "good" : "info" },
  ]);
  table.mark("coach", Object.fromEntries(chances));
}

/** Without the moves that only lay a better one's cards in another order. @param {Choice[]} moves */
function different(moves) {
  const keys = moves.map(({ move }) => String([...move].sort()));
  return moves.filter((_choice, index) => keys.indexOf(keys[index]) === index);
}

async function showMemory() {
  const position = shownFor;
  const memory = allowed && settings.get().memory && (await fetchFor("memory").catch(() => null));
  if (position !== shownFor) return;
  if (!memory) return void fill(memoryPanel);
  const hands = memory.hands.map((/** @type {any} */ hand) =>
    h("div.memory-row", null, h("span.small", null, h("strong", null, table.state?.display.seats[hand.seat].name), " · ", arrival(hand)), seenHand(hand)),
  );
  const hidden = memory.hidden.map((/** @type {any} */ { card, name, count }) =>
    h("span", { role: "img", "aria-label": `${name}: ${count}` }, piece(card, { tag: `×${count}` })),
  );
  fill(
    memoryPanel,
    h(
      "section.coach-box",
      { "aria-label": _("Memory aid"), tabindex: 0 },
      hands,
      h("div.memory-row", null, h("strong.small", null, _("Not yet out")), h("span.seen-hand", null, hidden)),
    ),
  );
  table.redraw();
}

async function undo() {
  /** @type {HTMLDialogElement} */ ($("#table-menu")).close();
  await table.link.post("undo").catch((/** @type {Error} */ error) => toast(error.message, "bad"));
}

table.on("beforeMove", async (/** @type {string[]} */ move) => {
  if (!warns()) return true;
  const found = await Promise.race([hint().catch(() => null), pause(PATIENCE)]);
  if (!found) toast(_("The coach was not ready in time to check that pick."));
  const choice = found?.moves.find((/** @type {Choice} */ one) => String(one.move) === String(move));
  if (choice?.grade !== "blunder") return true;
  const drop = { from: percent(found.moves[0].win_chance), to: percent(choice.win_chance) };
  const answer = await ask({
    title: _("Are you sure?"),
    body: h("p", null, gradeChip("blunder"), " ", _("This pick takes your winning chance from {from} to {to}.", drop)),
    choices: [
      { label: _("Think again"), value: "again", primary: true },
      { label: _("Show me why"), value: "why" },
      { label: _("Play it anyway"), value: "play" },
    ],
  });
  if (answer === "why" && hintButton.ariaExpanded !== "true") toggleHint();
  return answer === "play";
});
