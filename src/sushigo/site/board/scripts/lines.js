// @ts-check
/** The tree of steps: the line that is open, and all lines side by side. */

import { request } from "../../core/scripts/api.js";
import { cardGroup, piece } from "../../core/scripts/cards.js";
import { percent } from "../../core/scripts/charts.js";
import { $, fill, h, pause } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";

/** @typedef {import("./types.js").Node} Node */
/** @typedef {import("./types.js").Shown} Shown */

const SETTLING_MS = 50;

/** @param {Node} node */
export const when = ({ round, turn, over }) =>
  over ? _("The end") : _("Round {round}, turn {turn}", { round: round + 1, turn: turn + 1 });

/** The newest step from a node. @param {Node[]} nodes @param {number} at */
export function childOf(nodes, at) {
  const child = nodes.map((node) => node.parent).lastIndexOf(at);
  return child < 0 ? null : child;
}

/** The nodes after the position, up to this one. @param {Node[]} nodes @param {number} at @returns {number[]} */
export function pathTo(nodes, at) {
  const { parent } = nodes[at];
  return parent === null ? [] : [...pathTo(nodes, parent), at];
}

/** Where the line through a node stops. @param {Node[]} nodes @param {number} at @returns {number} */
function endOf(nodes, at) {
  const child = childOf(nodes, at);
  return child === null ? at : endOf(nodes, child);
}

/** Each seat's move in a step, as pictures by its number. @param {Shown} shown @param {number} at */
function drawStep({ nodes, names }, at) {
  const picks = nodes[at].picks.map(({ seat, name, cards }) =>
    h(
      `span.board-pick.seat-${seat}`,
      { role: "img", "aria-label": `${names[seat]}: ${name}` },
      h("span.avatar", null, seat + 1),
      cards.length ? cards.map((id) => piece(id)) : name,
    ),
  );
  return h("span.board-step", null, picks, nodes[at].guessed && h("span.chip.warn", null, _("made up")));
}

/** @param {Shown} shown @param {(at: number) => void} goTo */
export function drawLine(shown, goTo) {
  const { nodes, board } = shown;
  const steps = [0, ...pathTo(nodes, endOf(nodes, board.at))].map((at) => {
    const before = nodes[nodes[at].parent ?? 0];
    const attributes = { id: `node-${at}`, "aria-current": at === board.at ? "step" : null, onclick: () => goTo(at) };
    const label = at
      ? [h("small", null, `${before.round + 1}.${before.turn + 1}`), drawStep(shown, at)]
      : _("The position");
    return h("li", null, h("button", attributes, label));
  });
  const tip = _("Step back and pick something else to compare two lines.");
  return (
    nodes.length > 1 &&
    h(
      "section",
      null,
      h("h2", null, _("This line")),
      h("ol.board-line", { id: "line" }, steps),
      steps.length === nodes.length && h("p.muted.small", null, tip),
    )
  );
}

/** @param {Shown} shown @param {import("./main.js").Page} page @param {AbortSignal} signal */
export function drawComparison(shown, page, signal) {
  const { nodes, board } = shown;
  const ends = nodes.flatMap((_node, at) => (childOf(nodes, at) === null ? [at] : []));
  if (ends.length < 2) return null;
  const paths = ends.map((end) => pathTo(nodes, end));
  const open = endOf(nodes, board.at);

  /** @param {number[]} path @param {number} index */
  function drawColumn(path, index) {
    const [end, letter] = [ends[index], String.fromCharCode(65 + index)];
    const others = paths.filter((other) => other !== path);
    const own = path.filter((at) => !others.some((other) => other.includes(at)));
    const forks = path.filter((at) => nodes.some((node, other) => other !== at && node.parent === nodes[at].parent));
    const outcome = h("div.board-outcome", null, h("p.muted", null, _("The coach is thinking…")));
    const name = _("Line {letter}", { letter });
    const element = h(
      "li.board-branch",
      { "aria-current": end === open ? "true" : null },
      h("h3", null, name, end === open && h("span.chip.info", null, _("in view"))),
      h(
        "div",
        null,
        forks.map((at) => drawStep(shown, at)),
      ),
      h("p.small.muted", null, when(nodes[end]), path.some((at) => nodes[at].guessed) && ` · ${_("made up")}`),
      outcome,
      h(
        "div.row",
        null,
        h(
          "button.button.small",
          { "aria-label": _("Open {line}", { line: name }), onclick: () => page.send("show", { ...board, at: end }) },
          _("Open"),
        ),
        h(
          "button.button.small.quiet",
          {
            "aria-label": _("Remove {line}", { line: name }),
            onclick: () => page.send("show", without(board, own), { push: true }),
          },
          _("Remove"),
        ),
      ),
    );
    return { element, outcome, end };
  }

  const columns = paths.map(drawColumn);
  weigh(columns, board, signal);
  return h(
    "section",
    null,
    h("h2", null, _("Lines side by side")),
    h(
      "ol.board-branches",
      { id: "branches", tabindex: 0 },
      columns.map((column) => column.element),
    ),
    h("p.muted.small", null, _("Each chance is yours where the line stops, if everyone picks as in that line.")),
  );
}

/** One at a time, and not while the board is still moving. @param {{outcome: HTMLElement, end: number}[]} columns @param {Shown["board"]} board @param {AbortSignal} signal */
async function weigh(columns, board, signal) {
  for (const { outcome, end } of columns) {
    do await pause(SETTLING_MS);
    while ($("#board[aria-busy]") && !signal.aborted);
    if (signal.aborted) return;
    try {
      const { win_chance, exact, tables } = await request("POST", "/board/outcome", { ...board, at: end }, { signal });
      const chance = exact ? percent(win_chance) : _("about {chance}", { chance: percent(win_chance) });
      fill(outcome, h("p.board-chance", null, h("b", null, chance), " ", _("to win")), tables.seats.map(drawSeat));
    } catch (error) {
      fill(outcome, h("p.notice.bad.small", null, /** @type {Error} */ (error).message));
    }
  }
}

/** @param {any} place @param {number} seat */
function drawSeat(place, seat) {
  const groups = [...place.groups, ...place.desserts].map(({ cards, spoken }) =>
    h("span", { role: "img", "aria-label": spoken }, cardGroup({ cards })),
  );
  const name = h("p", null, h("span", null, place.name), h("b", null, place.score + place.points));
  return h(`div.board-standing.seat-${seat}`, null, name, h("div.cards", null, groups));
}

/** A board less some nodes that no other follows. @param {Shown["board"]} board @param {number[]} gone */
function without(board, gone) {
  const renumbered = (/** @type {number} */ at) => at - gone.filter((other) => other < at).length;
  const steps = board.steps
    .filter((_step, index) => !gone.includes(index + 1))
    .map(([parent, ...rest]) => [renumbered(parent), ...rest]);
  return { ...board, steps, at: renumbered(gone.includes(board.at) ? board.steps[gone[0] - 1][0] : board.at) };
}
