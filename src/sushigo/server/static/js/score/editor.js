/** The screen on which one player's round goes in. */

import { $, $$, announce, fill, h } from "../dom.js";
import { _ } from "../i18n.js";
import { EMPTY, avatar, dippable, pictures, rollsIn, withCards, without } from "./entry.js";
import { cardKeys, countKeys } from "./keys.js";
import { answered } from "./questions.js";
import { refill } from "./refill.js";
import { prefersCounts, seatIn } from "./saved.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./link.js").Box} Box */

/**
 * @param {import("./link.js").Link} link @param {ReturnType<typeof import("./undo.js").undoable>} edits
 * @param {(box: Box | null) => void} go Opens another box, or the scores.
 */
export function editor(link, edits, go) {
  const [top, pad, bottom] = [h("div.editor-top"), h("div.editor-keys"), h("div.editor-bottom")];
  /** @type {Box} */
  let box;
  /** @type {import("./keys.js").Keys} */
  let keys;
  let builtFor = "";
  fill($("#editor"), top, pad, bottom);

  const entry = () => link.entry(box);
  const keypad = () => /** @type {import("./entry.js").Keypad} */ (link.state.keypad);
  const name = (seat = box.seat) => link.state.names[seat];

  /** @type {import("./keys.js").Change} */
  function change(edit) {
    edits.write(box, withCards(entry(), edit(entry().cards), keypad()));
    announce(tally());
  }

  function tally() {
    const { cards } = entry();
    if (cards.some(rollsIn)) return _("Maki counted by rolls");
    return _("{n} of {hand} cards", { n: cards.length, hand: keypad().hand });
  }

  /** The next player whose cards are not in, if this phone enters everybody's. */
  function following() {
    const count = link.state.names.length;
    const others = Array.from({ length: count - 1 }, (_unused, step) => ({ round: box.round, seat: (box.seat + step + 1) % count }));
    return typeof seatIn(link.code) === "number" ? null : (others.find((other) => !link.entry(other).done) ?? null);
  }

  /** @param {Entry} unsettled @param {boolean} done @returns {Promise<boolean>} Whether every question was answered. */
  async function settle(unsettled, done) {
    const [asked, before] = [box, JSON.stringify(entry())];
    const settled = await answered(unsettled, keypad(), name());
    if (!settled || before !== JSON.stringify(link.entry(asked))) return false; // or another phone changed it meanwhile
    edits.write(asked, { ...settled, done });
    return true;
  }

  const finish = async () => (await settle(entry(), true)) && go(following());

  function heading() {
    const seatButton = (/** @type {string} */ player, /** @type {number} */ seat) => {
      const done = link.entry({ round: box.round, seat }).done;
      const label = done ? _("{name}: entered", { name: player }) : player;
      const attributes = { "aria-label": label, "aria-current": seat === box.seat && "step", "data-key": `seat-${seat}`, class: done && "done" };
      return h("button.seat-tab", { ...attributes, onclick: () => go({ round: box.round, seat }) }, avatar(player, seat));
    };
    return [
      h(
        "div.editor-bar",
        null,
        h("button.button.icon", { id: "back", "aria-label": _("Back to the scores"), "data-key": "back", onclick: () => go(null) }, "←"),
        h("h1", { tabindex: -1, "data-key": "heading" }, h("small", null, _("Round {n}", { n: box.round + 1 })), " ", name()),
      ),
      h("div.seat-tabs", null, link.state.names.map(seatButton)),
    ];
  }

  function tray() {
    const [{ cards }, { hand }] = [entry(), keypad()];
    const held = pictures(entry()).map(({ name: card, picture }, index) => {
      const onclick = () => {
        change((all) => without(all, index));
        ($$("#tray button")[Math.max(0, index - 1)] ?? $("#editor h1")).focus();
      };
      return h("button", { "aria-label": _("Remove {card}", { card }), "data-key": `card-${index}`, onclick }, picture);
    });
    const free = Array.from({ length: cards.some(rollsIn) ? 0 : Math.max(0, hand - cards.length) }, () => h("span.slot"));
    const clear = () => edits.write(box, EMPTY);
    return [
      h("div.tray", { id: "tray", vars: { "--slots": hand } }, held, free),
      h(
        "div.tray-notes",
        null,
        h("span.chip", { id: "tally", class: cards.length > hand ? "warn" : cards.length === hand && "good" }, tally()),
        wasabiAnswer() ?? h("span.muted.small", null, cards.length ? _("Tap a card above to take it back") : _("In any order")),
        cards.length > 0 && h("button.button.quiet.small", { "data-key": "clear", onclick: clear }, _("Clear")),
      ),
    ];
  }

  function wasabiAnswer() {
    const { nigiri, wasabi } = dippable(entry().cards, keypad());
    if (!entry().dipped || !wasabi || !nigiri.length) return null;
    const onclick = () => settle({ ...entry(), dipped: null }, entry().done);
    return h("button.button.quiet.small", { "data-key": "wasabi", onclick }, _("Change the wasabi"));
  }

  function uramakiPlaces() {
    const { places } = entry();
    const toggle = (/** @type {number} */ points, /** @type {number} */ rank) => {
      const taken = places.includes(points);
      const onclick = () => edits.write(box, { ...entry(), places: taken ? places.filter((one) => one !== points) : [...places, points] });
      const label = [_("1st: {points}", { points }), _("2nd: {points}", { points }), _("3rd: {points}", { points })][rank];
      return h("button.button.small", { "aria-pressed": taken, "data-key": `place-${points}`, onclick }, taken && "✓ ", label);
    };
    const legend = h("legend", null, _("Uramaki places taken during the round"), h("small", null, _("Leave out the cards that placed.")));
    return h("fieldset.places", null, legend, h("div.row", null, keypad().places.map(toggle)));
  }

  function actions() {
    const [next, counts] = [following(), prefersCounts.get()];
    const undo = () => {
      edits.undo(box);
      announce(tally());
    };
    const swap = () => {
      prefersCounts.set(!counts);
      show(box);
    };
    return [
      h("button.button", { id: "undo", "data-key": "undo", "aria-disabled": !edits.canUndo(box), onclick: undo }, _("Undo")),
      h("button.button", { id: "mode", "data-key": "mode", onclick: swap }, counts ? _("Cards") : _("Counts")),
      h("button.button.primary", { id: "next", "data-key": "next", onclick: finish }, h("span", null, next ? _("Next: {name}", { name: name(next.seat) }) : _("Done"))),
    ];
  }

  /** @param {Box} wanted */
  function show(wanted) {
    const moved = box?.round !== wanted.round || box?.seat !== wanted.seat;
    box = wanted;
    const build = JSON.stringify([prefersCounts.get(), keypad()]);
    if (build !== builtFor) {
      builtFor = build;
      keys = (prefersCounts.get() ? countKeys : cardKeys)(keypad(), change);
      fill(pad, keys.element);
    }
    keys.show(entry());
    refill(top, heading(), tray(), keypad().places.length > 0 && uramakiPlaces());
    refill(bottom, actions());
    if (moved) pad.scrollTop = 0;
  }

  return { show };
}
