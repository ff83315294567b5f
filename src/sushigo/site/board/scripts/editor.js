// @ts-check
/** Writing a position: a row for each lot of cards, and keys that stay by the thumb. */

import { cardName } from "../../core/scripts/cards.js";
import { $, announce, fill, h } from "../../core/scripts/dom.js";
import { _, ngettext } from "../../core/scripts/i18n.js";
import { COPY } from "../../score/scripts/entry.js";
import { placeKeys } from "../../score/scripts/keys.js";
import { cleared, settings } from "./settings.js";
import { keypad, tray } from "./tray.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {{field: string, seat: number}} Row */

const UNSEEN = "?";
const LARGEST_ROW = 100;

/** @param {import("./types.js").Shown} shown @param {import("./main.js").Page} page */
export function drawEditor({ board, keys, names, problem }, page) {
  const draft = board.position;
  /** @type {Record<string, any>} */
  const fields = draft;
  /** @param {string[] | null} cards */
  const seen = (cards) => (cards ?? []).filter((card) => card !== UNSEEN);
  draft.hand = seen(draft.hand);
  draft.known_hands = draft.known_hands.map(seen);

  const bySeat = (/** @type {string} */ field) => ["tables", "desserts", "known_hands"].includes(field);
  /** @param {Row} row @returns {string[]} */
  const cardsIn = ({ field, seat }) => (bySeat(field) ? fields[field][seat] : fields[field]);
  const seats = names.map((_name, offset) => (draft.seat + offset) % names.length);
  /** @type {Row[]} What every position needs, in the order in which it is asked for. */
  const needed = [{ field: "hand", seat: draft.seat }, ...seats.map((seat) => ({ field: "tables", seat }))];
  let current = problem && !["scores", "uramaki"].includes(problem.field) ? problem : needed[0];
  let copying = false;
  const isCurrent = (/** @type {Row} */ row) => row.field === current.field && row.seat === current.seat;

  const rows = h("div.board-rows");
  const prompt = h("p.board-prompt", { id: "prompt" });
  const keySlot = h("div");
  const warning = h("p.notice.bad", { id: "problem", role: "alert" }, problem?.text);
  const next = h("button.button", { id: "next-row", onclick: () => choose(following() ?? needed[0]) }, _("Next"));
  let pad = keypad([], add);

  /**
   * The turn that the hand's size shows, or -1. Where two fit, the player's table says which.
   * @param {boolean} whole Whether that table has all its cards yet.
   */
  function turn(whole) {
    const fits = (/** @type {number[] | undefined} */ sizes) => sizes?.[draft.seat] === draft.hand.length;
    const laid = draft.tables[draft.seat].length;
    return fits(keys.sizes[laid]) && whole ? laid : keys.sizes.map(fits).lastIndexOf(true);
  }

  /** @param {Row} row */
  function slots({ field, seat }, whole = current.seat !== draft.seat) {
    if (field === "tables") return Math.max(turn(whole), 0);
    return field === "known_hands" ? (keys.sizes[turn(whole)]?.[seat] ?? 0) : 0;
  }

  /** The next table that still lacks cards. */
  const following = () => needed.slice(needed.findIndex(isCurrent) + 1).find((row) => cardsIn(row).length < slots(row));

  /** @param {Row} row */
  function title({ field, seat }) {
    const name = names[seat];
    if (field === "hand") return _("Your hand");
    if (field === "tables") return _("{name}: table", { name });
    if (field === "desserts") return _("{name}: desserts of earlier rounds", { name });
    if (field === "known_hands") return _("{name}: cards in hand now", { name });
    return field === "spent" ? _("Discarded this round") : _("Cards of earlier rounds");
  }

  /** @param {Row} row */
  function choose(row) {
    current = row;
    copying = false;
    const ids = { tables: keys.on_tables, desserts: keys.desserts }[row.field] ?? keys.cards;
    if (ids.join() !== pad.ids.join()) pad = keypad(ids, add); // the same keys stay, for a run of quick taps
    if (!pad.element.parentNode) fill(keySlot, pad.element);
    draw();
    requestAnimationFrame(() => {
      rows.style.setProperty("--dock", `${dock.offsetHeight}px`);
      $(".board-row[aria-current]", rows).scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string} id */
  function add(id) {
    const card = copying ? `${COPY}:${id}` : id;
    copying = id === COPY && current.field === "tables";
    if (copying || cardsIn(current).length >= LARGEST_ROW) return draw();
    change([...cardsIn(current), card]);
    announce(cardName(id));
    const after = current.field === "tables" && cardsIn(current).length === slots(current) && following();
    if (!after) return;
    choose(after);
    announce(title(after));
  }

  /** @param {string[]} cards */
  function change(cards) {
    if (bySeat(current.field)) fields[current.field][current.seat] = cards;
    else fields[current.field] = cards;
    save();
    draw();
  }

  function save() {
    Object.assign(board, { steps: [], at: 0 });
    fill(warning);
    page.send("show", board, { draw: false });
  }

  /** A change that asks for other keys or rows. @param {Partial<Position>} changes */
  const restart = (changes) => page.send("show", { position: { ...draft, ...changes }, editing: true });

  function finish() {
    const known_hands = draft.known_hands.map((cards, seat) => {
      const missing = slots({ field: "known_hands", seat }, true) - (cards ?? []).length;
      return cards?.length ? [...cards, ...Array(Math.max(0, missing)).fill(UNSEEN)] : null;
    });
    page.send("show", { ...board, position: { ...draft, known_hands }, editing: false }, { push: true });
  }

  /** An optional row is only a button until it has cards. @param {Row} row @param {string} label */
  function drawRow(row, label) {
    const [cards, active] = [cardsIn(row), isCurrent(row)];
    const attributes = { id: `row-${row.field}-${row.seat}`, "aria-label": title(row), "aria-pressed": active };
    if (!active && !cards.length && !["hand", "tables"].includes(row.field))
      return h("button.button.small.quiet", { ...attributes, onclick: () => choose(row) }, `+ ${label}`);
    return h(
      "div.board-row",
      { "aria-current": active ? "true" : null },
      h("button.board-row-name", { ...attributes, onclick: () => choose(row) }, label),
      tray(cards, slots(row), active ? change : null),
    );
  }

  /** @param {number} seat */
  function drawSeat(seat) {
    const player = seat < draft.known_hands.length;
    const duel = keys.next === keys.before;
    const beside = { [keys.next]: _("gets your hand"), [keys.before]: _("passes to you") }[seat];
    const oninput = (/** @type {any} */ { target }) => {
      target.setCustomValidity(/^-?\d*$/.test(target.value) ? "" : _("A score is a whole number."));
      if (!target.reportValidity()) return;
      draft.scores[seat] = Number(target.value) || 0;
      save();
    };
    const input = { id: `score-${seat}`, value: draft.scores[seat] || "", placeholder: "0", maxlength: 3, oninput };
    const numeric = { inputmode: draft.rules.edition === "party" ? null : "numeric", autocomplete: "off" };
    const setPlaces = (/** @type {number[]} */ places) => {
      draft.uramaki[seat] = places;
      save();
      draw();
    };
    const earlier = draft.round > 0;
    return h(
      `section.board-seat.seat-${seat}`,
      null,
      h(
        "header",
        null,
        h("h2", null, names[seat], !duel && beside && h("small", null, beside)),
        ((earlier && player) || draft.scores[seat] !== 0) &&
          h("label", null, _("Points so far"), h("input", { ...input, ...numeric })),
      ),
      drawRow({ field: "tables", seat }, _("Table")),
      (earlier || draft.desserts[seat].length > 0) && drawRow({ field: "desserts", seat }, _("Desserts")),
      player && seat !== draft.seat && drawRow({ field: "known_hands", seat }, _("Hand seen")),
      (isCurrent({ field: "tables", seat }) || draft.uramaki[seat].length > 0) &&
        placeKeys(/** @type {any} */ (keys), draft.uramaki[seat], setPlaces),
    );
  }

  function draw() {
    const focused = rows.contains(document.activeElement) && document.activeElement?.id;
    const discards = (draft.round > 0 && draft.rules.edition === "base") || draft.discards.length > 0;
    fill(
      rows,
      h("div.board-seat.own", null, drawRow(needed[0], _("Your hand"))),
      seats.map(drawSeat),
      h(
        "div.board-seat.plain",
        null,
        discards && drawRow({ field: "discards", seat: 0 }, _("Cards of earlier rounds")),
        (keys.leaving || draft.spent.length > 0) && drawRow({ field: "spent", seat: 0 }, _("Discarded this round")),
      ),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    const [held, room] = [cardsIn(current).length, slots(current)];
    const count = room ? _("{held} of {room}", { held, room }) : ngettext("{n} card", "{n} cards", held);
    const order = current.field === "tables" && room > 1 ? _(", in the order laid") : "";
    fill(
      prompt,
      copying
        ? h("b", null, _("What did the special order copy?"))
        : [h("b", null, title(current)), h("span", null, count, order)],
    );
    pad.show(cardsIn(current));
    const more = Boolean(following());
    next.classList.toggle("primary", more);
    next.toggleAttribute("disabled", !more);
    done.classList.toggle("primary", !more);
  }

  /** From an empty table it goes back to the row before, which has just been left. */
  function takeBack() {
    if (copying) return choose(current);
    const before = needed.slice(0, Math.max(needed.findIndex(isCurrent), 0)).filter((row) => cardsIn(row).length);
    if (!cardsIn(current).length && before.length) choose(before[before.length - 1]);
    change(cardsIn(current).slice(0, -1));
  }

  const back = h(
    "button.button.icon",
    { id: "take-back", "aria-label": _("Take back the last card"), onclick: takeBack },
    "⌫",
  );
  const done = h("button.button", { id: "ask", onclick: finish }, _("Ask the coach"));
  const clear = () => page.send("show", { position: cleared(draft), editing: true }, { push: true });
  const intro = h("p.muted.small", null, _("Tap in what you can see. The rest is worked out."));
  const top = h(
    "div.board-intro",
    null,
    intro,
    h("button.button.small.quiet", { id: "clear", onclick: clear }, _("Clear")),
  );
  const dock = h("div.board-dock", null, warning, prompt, keySlot, h("div.board-buttons", null, back, next, done));
  choose(current);
  return h("div.board-editor", null, h("div.stack", null, top, settings(draft, keys.rounds, restart), rows), dock);
}
