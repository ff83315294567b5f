// @ts-check
/** The next step: a pick for any seat, or the cards that have come into sight. Moves come from the server. */

import { art, cardFace, piece } from "../../core/scripts/cards.js";
import { announce, fill, h } from "../../core/scripts/dom.js";
import { _, ngettext } from "../../core/scripts/i18n.js";
import { childOf } from "./lines.js";
import { keypad, tray } from "./tray.js";

/** @typedef {import("./types.js").Shown} Shown */
/** @typedef {import("./types.js").Waiting} Waiting */
/** @typedef {(how: import("./study.js").Stepping, toTheEnd?: boolean) => void} Step */

/** @param {string[]} move @param {string[]} start */
const beginsWith = (move, start) => start.every((word, at) => move[at] === word);

/** A move is built a word at a time. @param {Shown} shown @param {Step} step */
export function drawTurn({ board, here, names }, step) {
  const own = board.position.seat;
  const distance = (/** @type {Waiting} */ one) => (one.seat - own + names.length) % names.length;
  const waiting = [...here.waiting].sort((a, b) => distance(a) - distance(b));
  /** @type {Map<Waiting, string[]>} */
  const chosen = new Map();
  let current = waiting[0];
  const tabs = h("div.board-seats", { role: "group", "aria-label": _("Whose pick") });
  const prompt = h("p.board-prompt");
  const keys = h("div.keys", { id: "picks", role: "group" });
  const go = h("button.button.primary", { id: "play", onclick: () => play() });

  const soFar = (/** @type {Waiting} */ one) => chosen.get(one) ?? [];
  const isWhole = (/** @type {Waiting} */ one) => one.moves.some((move) => move.join() === soFar(one).join());
  /** @param {Waiting} one @param {string[]} start */
  const nextWords = (one, start) => [
    ...new Set(
      one.moves.flatMap((move) => (beginsWith(move, start) ? move.slice(start.length, start.length + 1) : [])),
    ),
  ];

  /** @param {string[]} [move] The player's own, in place of what was tapped. @param {boolean} [toTheEnd] */
  function play(move, toTheEnd) {
    const begun = waiting.find((one) => chosen.has(one) && !isWhole(one) && !(move && one.seat === own));
    if (begun) return select(begun);
    const moves = new Map([...chosen].map(([one, words]) => [one.seat, words]));
    step({ chosen: [...(move ? moves.set(own, move) : moves)] }, toTheEnd);
  }

  /** @param {Waiting} one */
  function select(one) {
    current = one;
    draw();
  }

  /** @param {string[]} words */
  function choose(words) {
    chosen.set(current, words);
    announce(`${names[current.seat]}: ${nameOf(current)}`);
    select((!nextWords(current, words).length && waiting.find((one) => !chosen.has(one))) || current);
  }

  const nameOf = (/** @type {Waiting} */ one) =>
    soFar(one)
      .map((word) => one.words[word].name)
      .join(" + ");

  /** @param {Waiting} one */
  function drawTab(one) {
    const cards = soFar(one).flatMap((word) => one.words[word].cards);
    const label = `${names[one.seat]}: ${nameOf(one) || _("the coach picks")}`;
    return h(
      `button.button.seat-${one.seat}`,
      { id: `pick-${one.seat}`, "aria-pressed": one === current, "aria-label": label, onclick: () => select(one) },
      h("small", null, one.seat === own ? _("You") : names[one.seat]),
      h("span", null, chosen.has(one) ? (cards.length ? cards.map((id) => piece(id)) : "✓") : h("span.slot")),
    );
  }

  function draw() {
    const focused = document.activeElement?.closest("#turn") && document.activeElement.id;
    const start = nextWords(current, soFar(current)).length ? soFar(current) : [];
    const name = names[current.seat];
    const advice = current.hidden ? _("A hand not seen: it may hold any of these.") : "";
    const then = isWhole(current) ? _("Add one of these, or go on.") : _("Then one of these.");
    fill(tabs, waiting.map(drawTab));
    const clear = () => chosen.delete(current) && draw();
    fill(
      prompt,
      h(
        "span",
        null,
        h("b", null, name, chosen.has(current) && `: ${nameOf(current)}`),
        h("small", null, start.length ? then : advice),
      ),
      chosen.has(current) && h("button.button.small.quiet", { id: "unpick", onclick: clear }, _("Take back")),
    );
    keys.setAttribute("aria-label", name);
    fill(
      keys,
      nextWords(current, start).map((word) => {
        const { name: label, cards } = current.words[word];
        const attributes = {
          id: `word-${word}`,
          "data-card": cards[0],
          "aria-label": label,
          "data-repeat": true,
          onclick: () => choose([...start, word]),
        };
        return h(
          "button.card",
          attributes,
          art(cards[0] ?? "back", "", "card-art"),
          h("span.card-name", null, word === cards[0] ? cardFace(word).title : label),
        );
      }),
    );
    fill(go, waiting.every(isWhole) ? _("Play") : _("Play: the coach fills in"));
    if (focused) (document.getElementById(focused) ?? go).focus({ preventScroll: true });
  }

  draw();
  const rest = h("button.button", { id: "play-out", onclick: () => play(undefined, true) }, _("Play out the round"));
  const element = h(
    "section.panel.board-turn",
    { id: "turn", "aria-label": _("The next picks") },
    tabs,
    prompt,
    keys,
    h("div.board-buttons", null, rest, go),
  );
  return { element, play };
}

/** A hand that was passed or dealt, or a menu's draw. @param {Shown} shown @param {Step} step */
export function drawCardsSeen({ board, nodes, here, keys }, step) {
  const child = childOf(nodes, board.at);
  const known = here.asks === "hand" ? here.tables.hand : [];
  let cards = child === null || nodes[child].guessed ? [] : nodes[child].picks[0].move;
  const row = h("div.board-row", { "aria-current": "true" });
  const pad = keypad(keys.cards, (id) => cards.length < here.wanted && change([...cards, id]));
  const done = h("button.button.primary", { id: "seen", onclick: () => step({ cards }) });
  const deal = () => step({ seed: nodes.filter((node) => node.parent === board.at).length });

  /** @param {string[]} changed */
  function change(changed) {
    cards = changed;
    const left = here.wanted - cards.length;
    fill(row, tray(cards, here.wanted, change));
    fill(done, left ? ngettext("{n} more card", "{n} more cards", left) : _("Done"));
    done.toggleAttribute("disabled", left > 0);
    pad.show(cards);
  }

  change(cards);
  const title = known.length ? _("What else is in your hand?") : _("What is in your new hand?");
  return h(
    "section.panel.board-turn",
    { id: "cards-seen" },
    h("h3", null, here.asks === "hand" ? title : _("What did your menu draw?")),
    known.length > 0 && tray(known, 0, null),
    row,
    pad.element,
    h("div.board-buttons", null, h("button.button", { id: "deal", onclick: deal }, _("Make them up")), done),
  );
}
