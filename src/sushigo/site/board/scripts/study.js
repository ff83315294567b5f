// @ts-check
/** A position under study: where it is in its line, the coach's answer, the next step, and the tables. */

import { drawPosition } from "../../coach/scripts/position.js";
import { $, announce, ask, h, toast } from "../../core/scripts/dom.js";
import { _, list } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { drawAdvice } from "./advice.js";
import { childOf, drawComparison, drawLine, pathTo, when } from "./lines.js";
import { cleared } from "./settings.js";
import { drawCardsSeen, drawTurn } from "./turn.js";

/** @typedef {import("./types.js").Shown} Shown */
/** @typedef {{cards?: string[], chosen?: [number, string[]][], seed?: number}} Stepping */

/** @param {Shown} shown @param {import("./main.js").Page} page @param {AbortSignal} signal Ends with this drawing. */
export function drawStudy(shown, page, signal) {
  const { board, nodes, here, names } = shown;
  const node = nodes[board.at];
  const goTo = (/** @type {number} */ at) => page.send("show", { ...board, at });

  /** One request at a time, however often a button is tapped. @param {Stepping} how @param {boolean} [toTheEnd] */
  async function step(how, toTheEnd = false) {
    if ($("#board[aria-busy]")) return;
    let reached = await page.send("step", { board, ...how });
    while (toTheEnd && reached && !reached.here.winners.length && reached.nodes[reached.board.at].round === node.round)
      reached = await page.send("step", { board: reached.board });
    if (reached) announce(when(reached.nodes[reached.board.at]));
  }

  function edit() {
    const position = board.at > 0 && here.written;
    page.send("show", position ? { position, editing: true } : { ...board, editing: true }, { push: true });
  }

  /** @param {string} id @param {string} label @param {string} sign @param {number | null} to */
  const arrow = (id, label, sign, to) => {
    const attributes = { id, "aria-label": label, "aria-disabled": to === null, "data-repeat": true };
    return h("button.button.icon", { ...attributes, onclick: () => to !== null && goTo(to) }, sign);
  };

  const turn = here.asks === "moves" ? drawTurn(shown, step) : null;
  const winners = list(here.winners.map((seat) => names[seat]));
  const guessed = pathTo(nodes, board.at).some((at) => nodes[at].guessed);
  const anew = () => page.send("show", { position: cleared(board.position), editing: true }, { push: true });
  return h(
    "div.board-study",
    null,
    h(
      "div.board-bar",
      null,
      arrow("back", _("Step back"), "‹", node.parent),
      h("h2", { id: "when" }, when(node)),
      arrow("forward", _("Step forward"), "›", childOf(nodes, board.at)),
      h("button.button", { id: "edit", onclick: edit }, _("Edit")),
    ),
    h(
      "div.stack.board-next",
      null,
      here.news.length > 0 && h("p.notice.info.small", null, here.news.join(" ")),
      guessed &&
        h(
          "p.notice.warn.small",
          { id: "guessed" },
          _("This line has cards that nobody saw. The coach dealt one way that they could lie."),
        ),
      here.advice && drawAdvice(shown, (move) => turn?.play(move), signal),
      turn?.element,
      here.wanted > 0 && drawCardsSeen(shown, step),
      node.over &&
        h("p.verdict", { id: "result" }, h("b", null, _("The game is over. Won by: {names}", { names: winners }))),
    ),
    h(
      "div.stack.board-tables",
      null,
      drawPosition(here.tables),
      shown.notes.length > 0 && h("p.muted.small", null, shown.notes.join(" ")),
    ),
    h(
      "div.stack.board-lines",
      null,
      drawComparison(shown, page, signal),
      drawLine(shown, goTo),
      h(
        "div.row",
        null,
        h("button.button", { id: "share", onclick: () => share(shown.link) }, _("Share the link")),
        h("button.button", { id: "new", onclick: anew }, _("New position")),
      ),
    ),
  );
}

/** By the best way that this browser has. Plain HTTP has neither of the first two. @param {string} link */
async function share(link) {
  const url = location.origin + address(link);
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    toast(_("The link is copied."), "good");
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    const onfocus = (/** @type {any} */ event) => event.target.select();
    const body = h("label.field", null, _("Copy this link"), h("input", { value: url, readonly: true, onfocus }));
    ask({ title: _("Share the link"), body, choices: [{ label: _("Close"), value: true }] });
  }
}
