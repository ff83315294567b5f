/** The list of seats, and the dialog with what can be done to one. */

import { characterOf } from "../../core/scripts/characters.js";
import { $, ask, checkbox, h } from "../../core/scripts/dom.js";
import { _, list, ngettext } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { labelOf, LEVELS } from "../../play/scripts/setup/levels.js";
import { act, avatar, button, linkCard, select } from "./controls.js";

/** @typedef {import("./controls.js").Link} Link */

const HEAD_STARTS = [0, 3, 5, 10, 15, 20];
const NAME_LENGTH = 24;

/** All that `seatRows` draws from. @param {About} about */
export const seatFacts = ({ seats, mine, host, status }) => ({ seats, mine, host, status });

/** @param {Link} link @param {About} about @param {boolean} [controls] */
export function seatRows(link, about, controls = true) {
  return about.seats.map((/** @type {any} */ seat, /** @type {number} */ index) => {
    const name = seat.name || _("Open seat");
    const arranging = controls && about.is_host && about.status === "lobby";
    const mayEdit = controls && seat.kind !== "open" && (about.is_host || about.mine.includes(index));
    const picker = arranging && seat.kind !== "person" && levelPicker(link, seat, index);
    const up = () => act(link, "swap", { seat: index, other: index - 1 });
    const upward = { class: "small icon", "aria-label": _("Move {name} up", { name }), "data-key": `up-${index}` };
    const more = { class: "small icon", "aria-label": _("Options for {name}", { name }), "data-key": `more-${index}` };
    return h(
      "li",
      { "data-kind": seat.kind },
      seat.kind === "open" ? h("span.avatar", { "aria-hidden": "true" }, "?") : avatar(about, index),
      h("div.seat-who", null, !(picker && !seat.bot) && h("bdi", null, name), picker, chips(controls ? about : { ...about, mine: [] }, index, !picker)),
      arranging && index > 0 && button("↑", up, upward),
      mayEdit && button("⋯", () => editSeat(link, about, index), more),
    );
  });
}

/** @param {About} about @param {number} index @param {boolean} withLevel */
function chips(about, index, withLevel) {
  const seat = about.seats[index];
  const character = characterOf(seat.bot);
  const sharers = (seat.shares_with ?? []).map((/** @type {number} */ other) => about.seats[other].name);
  const labels = [
    !oneDevice && about.mine.includes(index) && ["info", about.mine.length > 1 ? _("This device") : _("You")],
    !oneDevice && about.host === index && ["good", _("Host")],
    seat.bot && withLevel && ["", character ? _("Level {level}", character) : labelOf(seat.bot)],
    seat.stand_in ? ["warn", _("A bot is sitting in")] : seat.kind === "person" && !seat.online && ["warn", _("Away")],
    sharers.length > 0 && !about.mine.includes(index) && ["", _("Shares a device with {names}", { names: list(sharers) })],
    seat.helpers && ["", _("Has helpers")],
    seat.head_start && ["", headStart(seat.head_start)],
  ];
  return labels.filter(Array.isArray).map(([kind, text]) => h("span.chip", { class: kind }, text));
}

/** @param {number} n */
const headStart = (n) => (n ? ngettext("Starts with {n} point", "Starts with {n} points", n) : _("No head start"));

/** @param {Link} link @param {any} seat @param {number} index */
function levelPicker(link, seat, index) {
  const label = _("Who sits in seat {number}", { number: index + 1 });
  /** @type {[string | null, string][]} */
  const options = [[null, _("Open seat")], ...Object.entries(seat.bot ? { ...LEVELS, [seat.bot]: labelOf(seat.bot) } : LEVELS)];
  return select(`level-${index}`, label, options, seat.bot, (bot) => act(link, "seat", { seat: index, bot }));
}

/** @param {Link} link @param {About} about @param {number} index */
function editSeat(link, about, index) {
  const seat = about.seats[index];
  const [own, lobby, person] = [about.mine.includes(index), about.status === "lobby", seat.kind === "person"];
  const set = (/** @type {object} */ options) => act(link, "seat", { seat: index, ...options });
  const closing = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, () => {
      body.closest("dialog")?.close();
      action();
    });
  const amounts = [...new Set([...HEAD_STARTS, seat.head_start])].map((n) => /** @type {[number, string]} */ ([n, headStart(n)]));
  const hostControls = [
    person && checkbox("helpers", _("Helpers for a child: big cards, tips, reading aloud and counting"), seat.helpers, (helpers) => set({ helpers })),
    lobby && select("head-start", _("Head start"), amounts, seat.head_start, (points) => set({ head_start: points })),
    person && !lobby && (own || about.may_hurry) && checkbox("stand-in", _("Let a bot sit in"), seat.stand_in, (on) => set({ stand_in: on })),
    !oneDevice && person && about.may_hurry && about.host !== index && closing(_("Make this player the host"), () => act(link, "host", { seat: index })),
    person && lobby && about.host !== index && closing(_("Remove from the table"), () => set({ bot: null })),
  ];
  const body = h(
    "div.stack",
    null,
    about.is_host && hostControls,
    own && closing(_("Change the name"), () => rename(link, index, seat.name)),
    !oneDevice && (person ? own || !seat.online : !lobby) && closing(person ? _("Move this seat to another device") : _("Give this seat to a person"), () => handOver(link, index, seat.name)),
  );
  ask({ title: seat.name, body, choices: [{ label: _("Done"), value: true }] });
}

/** @param {string} title @param {string} confirm @param {string} [value] @returns {Promise<string | undefined>} */
export async function askName(title, confirm, value = "") {
  const input = /** @type {HTMLInputElement} */ (h("input", { value, maxlength: NAME_LENGTH, autofocus: true }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    $(".button.primary", /** @type {HTMLElement} */ (input.closest("dialog"))).click();
  };
  const body = h("form", { onsubmit }, h("label.field", null, _("Name"), input));
  const choices = [{ label: confirm, value: true, primary: true }, { label: _("Cancel"), value: false }];
  return (await ask({ title, body, choices })) ? input.value : undefined;
}

/** @param {Link} link @param {number} seat @param {string} old */
async function rename(link, seat, old) {
  const name = await askName(_("Change the name"), _("Save"), old);
  if (name !== undefined) act(link, "name", { seat, name });
}

/** @param {Link} link @param {number} seat @param {string} name */
async function handOver(link, seat, name) {
  const offer = await act(link, "hand-over", { seat });
  if (!offer) return;
  const told = link.state?.table.status === "playing" && _("Everyone at the table will be told.");
  const how = h("p", null, _("Scan this with the new device. It works once, in the next ten minutes."), " ", told);
  const title = _("Hand over the seat of {name}", { name });
  ask({ title, body: [how, linkCard(offer.link, offer.qr)], choices: [{ label: _("Done"), value: true }] });
}
