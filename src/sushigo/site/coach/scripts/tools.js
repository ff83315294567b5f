// @ts-check
/** Hints, the memory aid, the blunder warning and undo, at a table where help is on. */

/** @import { Mark, Table } from "../../play/scripts/table/table.js" */
import { post, request } from "../../core/scripts/api.js";
import { piece } from "../../core/scripts/cards.js";
import { percent } from "../../core/scripts/charts.js";
import { $, announce, ask, checkbox, fill, h, pause, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { isDownloading, oneDevice } from "../../core/scripts/site.js";
import { stored } from "../../core/scripts/store.js";
import { inCompany } from "../../play/scripts/table/people.js";
import { choiceRow, gradeChip, isRight } from "./choices.js";
import { arrival, seenHand } from "./position.js";
import { closeDetail } from "./reason.js";

/** @typedef {import("./choices.js").Choice} Choice */

const SHOWN = 3;
/** A move waits no longer than this, in milliseconds, for the coach's opinion of it. */
const PATIENCE = 3000;
/** A move that seems to lose this much winning chance may prove a blunder. */
const DOUBTFUL = 0.08;

const settings = stored("coach.settings", 1, { memory: false, warn: false });

/** @param {Table} table @returns {(state: State, mayHelp: boolean) => void} Brings the tools up to date. */
export function coachTools(table) {
  const hintPanel = table.panel("coach");
  const memoryPanel = table.panel("memory");
  const hintButton = table.tool(h("button.button.small", { id: "hint", onclick: toggleHint }, _("Hint")));
  const undoButton = h("button.button", { id: "undo", onclick: undo }, _("Take back my last pick"));
  const warning = option("warn", _("Warn me before a blunder"));
  const menu = table.menuItem(
    h("div.settings", null, option("memory", _("Show the cards that I have seen")), warning, undoButton),
  );

  // Only a head start: a hint that finds the coach unready waits for it.
  post(`/coach/tables/${table.code}/ready?seat=${table.state?.table.seat}`).catch(() => {});

  let allowed = false;
  let shownFor = "";
  /** @type {Promise<any> | null} The hint for the position on the screen. */
  let pending = null;
  /** Ends the requests about that position, and with them the server's work. */
  let asking = new AbortController();
  /** @type {HTMLElement | null} The words of the last blunder warning. */
  let caution = null;

  /** @param {"memory" | "warn"} name @param {string} label */
  function option(name, label) {
    return checkbox(name, label, settings.get()[name], (checked) => {
      settings.set({ ...settings.get(), [name]: checked });
      prepare();
    });
  }

  /** @param {string} what @param {string[]} [move] A move to search well. */
  function fetchFor(what, move = []) {
    const query = new URLSearchParams({ seat: String(table.state?.table.seat) });
    for (const word of move) query.append("move", word);
    return request("GET", `/coach/tables/${table.code}/${what}?${query}`, undefined, { signal: asking.signal });
  }

  const hasChoice = () => allowed && Boolean(table.state?.display.decision);
  const warns = () => hasChoice() && settings.get().warn && !warning.hidden;

  function hint() {
    const { signal } = asking;
    pending ??= fetchFor("hint").catch((error) => {
      if (!signal.aborted) pending = null;
      throw error;
    });
    return pending;
  }

  /** @param {State} state @param {boolean} mayHelp */
  function update(state, mayHelp) {
    allowed = mayHelp;
    menu.hidden = !allowed;
    hintButton.hidden = !allowed;
    hintButton.toggleAttribute("disabled", !hasChoice());
    warning.hidden = inCompany(state.table);
    undoButton.hidden = !state.table.can_undo;
    const position = String([state.view.step, state.table.seat, allowed]);
    if (position === shownFor) return;
    forget();
    shownFor = position;
    prepare();
  }

  /** Take all that is known of a hand off the screen, and drop the answers that are on their way. */
  function forget() {
    asking.abort();
    asking = new AbortController();
    shownFor = "";
    pending = null;
    caution?.closest("dialog")?.close();
    closeHint();
    fill(memoryPanel);
  }

  table.on("cover", () => {
    allowed = false;
    hintButton.toggleAttribute("disabled", true);
    fill($("#announcements"));
    forget();
  });

  function prepare() {
    if (warns()) hint().catch(() => {});
    showMemory();
  }

  function closeHint() {
    const wasOpen = hintButton.ariaExpanded === "true";
    hintButton.ariaExpanded = "false";
    fill(hintPanel);
    closeDetail();
    if (wasOpen) table.mark("coach", {});
  }

  async function toggleHint() {
    if (hintButton.ariaExpanded === "true") return closeHint();
    const waiting = h("p.notice.info", null, _("The coach is thinking…"));
    hintButton.ariaExpanded = "true";
    fill(hintPanel, waiting);
    if (!oneDevice)
      pause(PATIENCE).then(() => waiting.append(" ", _("The first hint on a new install takes up to a minute.")));
    else if (isDownloading()) waiting.append(" ", _("The first hint waits for the download to finish."));
    try {
      const found = await hint();
      if (waiting.isConnected) showHint(found);
    } catch (error) {
      if (!waiting.isConnected) return;
      closeHint();
      toast(/** @type {Error} */ (error).message, "bad");
    }
  }

  /** A way to set any other pick against the best. @param {Choice[]} others */
  function whyNot(others) {
    const options = others.map((choice, at) => h("option", { value: at }, choice.name));
    const select = h("select", { id: "why-not", onchange }, h("option", { value: "" }, _("Choose a pick")), options);
    const ask = h("button.button.small", { type: "button", disabled: true, onclick }, _("Explain"));
    const chosen = () => others[Number.parseInt(/** @type {HTMLSelectElement} */ (select).value, 10)];

    function onchange() {
      ask.toggleAttribute("disabled", !chosen());
    }

    async function onclick() {
      const { move } = chosen();
      fill(ask, _("The coach is thinking…")).toggleAttribute("disabled", true);
      try {
        const found = await fetchFor("hint", move);
        if (select.isConnected) showHint(found, choiceOf(found, move));
      } catch (error) {
        if (select.isConnected) toast(/** @type {Error} */ (error).message, "bad");
        fill(ask, _("Explain")).toggleAttribute("disabled", false);
      }
    }

    return h("div.why-not", null, h("label", { for: "why-not" }, _("Why not…")), select, ask);
  }

  /** @param {{exact: boolean, too_close: boolean, moves: Choice[], assumes: string, outlook: string, by_points: boolean}} found @param {Choice} [refused] The player's own pick. */
  function showHint({ exact, too_close: tooClose, moves, assumes, outlook, by_points: byPoints }, refused) {
    table.link.post("hinted").catch(() => {}); // a game with many hints is not rated
    const best = different(moves)
      .filter((choice) => choice !== refused)
      .slice(0, refused ? SHOWN - 1 : SHOWN);
    const notes = [
      tooClose && _("Too close to call: any pick marked ✓ will do."),
      exact ? _("Solved exactly.") : _("The figures are estimates."),
      assumes,
      new Set(moves.map(({ move }) => move.length === 1)).size > 1 && _("A chance on a card is for that card alone."),
    ];
    hintButton.ariaExpanded = "true";
    const note = h("p.coach-note", null, notes.filter(Boolean).join(" "));
    const rows = best.map((choice) => choiceRow(choice, tooClose && isRight(choice) && " ✓"));
    const list = h("ol.coach-choices", null, refused && choiceRow(refused, gradeChip(refused.grade)), rows);
    const others = different(moves).filter((choice) => choice !== refused && !best.includes(choice));
    const settled = byPoints && _("With strong play the result is all but settled, so this goes by points.");
    const here = (outlook || settled) && h("p.coach-outlook", null, [outlook, settled].filter(Boolean).join(" "));
    fill(hintPanel, box(_("Hint"), here, list, others.length > 0 && whyNot(others), note));
    if (refused) {
      $(".coach-box", hintPanel).focus({ preventScroll: true });
      list.scrollIntoView({ block: "nearest" });
    }
    for (const choice of [refused, best[0]]) if (choice) announce(`${choice.name}. ${choice.why}`);
    table.mark("coach", Object.fromEntries(moves.map(({ move: [card] }) => [card, badge(card, moves, byPoints)])));
  }

  async function showMemory() {
    const { signal } = asking;
    const memory = allowed && settings.get().memory && (await fetchFor("memory").catch(() => null));
    if (signal.aborted) return;
    if (!memory) return void fill(memoryPanel);
    const hands = memory.hands.map((/** @type {any} */ hand) =>
      h(
        "div.memory-row",
        null,
        h("span.small", null, h("strong", null, table.state?.display.seats[hand.seat].name), " · ", arrival(hand)),
        seenHand(hand),
      ),
    );
    const hidden = memory.hidden.map((/** @type {any} */ { card, name, count }) =>
      h("span", { role: "img", "aria-label": `${name}: ${count}` }, piece(card, { tag: `×${count}` })),
    );
    const unseen = h(
      "div.memory-row",
      null,
      h("strong.small", null, _("Not yet out")),
      h("span.seen-hand", null, hidden),
    );
    fill(memoryPanel, box(_("Memory aid"), hands, unseen));
    table.redraw();
  }

  async function undo() {
    /** @type {HTMLDialogElement} */ ($("#table-menu")).close();
    await table.link.post("undo").catch((/** @type {Error} */ error) => toast(error.message, "bad"));
  }

  /** The hint, with a second search and a reason for a move that it doubts. Null if there is none in time. @param {string[]} move */
  async function opinionOf(move) {
    const late = pause(PATIENCE).then(() => null);
    const found = await Promise.race([hint().catch(() => null), late]);
    if (!found || (choiceOf(found, move)?.loss ?? 0) < DOUBTFUL) return found;
    return (await Promise.race([fetchFor("hint", move).catch(() => null), late])) ?? found;
  }

  table.on("beforeMove", async (move) => {
    if (!warns()) return true;
    const { signal } = asking;
    const found = await opinionOf(move);
    if (signal.aborted) return false;
    if (!found) toast(_("The coach was not ready in time to check that pick."));
    const choice = choiceOf(found, move);
    if (choice?.grade !== "blunder") return true;
    const drop = { from: percent(found.moves[0].win_chance), to: percent(choice.win_chance) };
    const words = _("Against strong play, this pick takes your winning chance from {from} to {to}.", drop);
    caution = h("div", null, h("p", null, gradeChip("blunder"), " ", words), choice.why && h("p", null, choice.why));
    const answer = await ask({
      title: _("Are you sure?"),
      body: caution,
      choices: [
        { label: _("Think again"), value: "again", primary: true },
        { label: _("Show me why"), value: "why" },
        { label: _("Play it anyway"), value: "play" },
      ],
    });
    if (answer === "why") {
      const explained = choice.reason ? found : await fetchFor("hint", move).catch(() => found);
      if (!signal.aborted) showHint(explained, choiceOf(explained, move));
    }
    return answer === "play";
  });
  return update;
}

/** @param {string} label @param {...import("../../core/scripts/dom.js").Child} content */
const box = (label, ...content) => h("section.coach-box", { "aria-label": label, tabindex: 0 }, content);

/**
 * The chance of a card played alone; if it cannot be, the most that it gives.
 * @param {string} card @param {Choice[]} moves @param {boolean} settled The chances are alike, so a right card is ticked.
 * @returns {Mark}
 */
function badge(card, moves, settled) {
  const ways = moves.filter(({ move }) => move[0] === card);
  const alone = ways.find(({ move }) => move.length === 1);
  const choice = alone ?? ways[0];
  if (settled && alone && isRight(alone)) return { text: "✓", kind: "good" };
  const chance = percent(choice.win_chance);
  return { text: alone ? chance : _("up to {chance}", { chance }), kind: isRight(choice) ? "good" : "info" };
}

/** Without the moves that only lay a better one's cards in another order. @param {Choice[]} moves */
function different(moves) {
  const keys = moves.map(({ move }) => String([...move].sort()));
  return moves.filter((_choice, index) => keys.indexOf(keys[index]) === index);
}

/** @param {{moves: Choice[]} | null} found @param {string[]} move */
const choiceOf = (found, move) => found?.moves.find((one) => String(one.move) === String(move));
