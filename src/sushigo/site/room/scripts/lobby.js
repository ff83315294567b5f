/** The lobby: taking a seat, and the host's arrangements before the deal. */

import { piece } from "../../core/scripts/cards.js";
import { nearestTo } from "../../core/scripts/characters.js";
import { connect } from "../../play/scripts/connection.js";
import { $, announce, ask, fill, h, toast } from "../../core/scripts/dom.js";
import { _, ngettext } from "../../core/scripts/i18n.js";
import { address, oneDevice } from "../../core/scripts/site.js";
import { onPlayer, playAs, playerName } from "../../players/scripts/current.js";
import { act, button, copyText, redraw, tableOptions } from "./controls.js";
import { lostSeats } from "./notices.js";
import { askName, seatFacts, seatRows } from "./seats.js";

const tv = "tv" in $("#lobby").dataset;
const nameField = /** @type {HTMLInputElement} */ ($("#name"));
const joinButton = /** @type {HTMLButtonElement} */ ($("#join button"));
const link = connect($("#lobby").dataset.code ?? "", { watch: tv, onState: ({ table }) => draw(table), onStatus });

/** @type {About | null} */
let shown = null;
let leaving = false;

nameField.value ||= playerName();
onPlayer(() => (nameField.value = playerName() || nameField.value));
joinButton.disabled = false;
$("#join").addEventListener("submit", join);
$("#copy")?.addEventListener("click", () => copyText($("#link")));

/** @param {string} status */
function onStatus(status) {
  fill($("#interrupted"), (status === "offline" || status === "gone") && (oneDevice ? _("Waking the table up… Your game is safe.") : _("Connection lost. Trying again…")));
}

/** @param {Event} event */
async function join(event) {
  event.preventDefault();
  joinButton.disabled = true;
  const name = nameField.value;
  if (name.trim()) await playAs(name).catch(() => {}); // taking the seat says what is wrong with it
  await act(link, "seats", { name, once: true });
  joinButton.disabled = false;
}

/** @param {About} about */
function draw(about) {
  if (leaving) return;
  if (about.status !== "lobby") {
    leaving = true;
    return location.reload();
  }
  const host = about.is_host;
  $("#join").hidden = tv || about.mine.length > 0;
  $("#lobby").classList.toggle("inviting", host || tv);
  redraw($("#seats"), seatFacts(about), () => seatRows(link, about, !tv));
  redraw($("#lost"), [about.owed, about.removed, about.seats], () => lostSeats(link, about));
  const addsBot = host && about.can_grow && about.seats.every((/** @type {any} */ seat) => seat.kind !== "open");
  redraw($("#seat-actions"), [addsBot, about.mine], () => seatActions(about, addsBot));
  redraw($("#start"), [about.seats, about.host, about.rules, host], () => startControls(about, host));
  redraw($("#options"), [about.rules, about.timer, about.unhurried, about.help, about.known_deal, host], () => options(about, host));
  if (shown) announceChanges(shown, about);
  shown = about;
}

/** @param {About} before @param {About} now */
function announceChanges(before, now) {
  const known = new Set(before.seats.map((/** @type {any} */ seat) => seat.name));
  for (const { name, kind } of now.seats) {
    if (kind === "person" && !known.has(name)) announce(_("{name} has taken a seat.", { name }));
  }
  if (now.is_host && !before.is_host) toast(_("You are the host now."));
}

/** @param {About} about @param {boolean} addsBot An open seat has a picker of its own. */
function seatActions(about, addsBot) {
  if (!about.mine.length) return null;
  return [
    addsBot && button(_("Add a bot"), () => act(link, "bot"), { class: "small", "data-key": "bot" }),
    button(_("Add a player on this device"), addGuest, { class: "small", "data-key": "guest" }),
    button(_("Leave the table"), leave, { class: "small quiet", "data-key": "leave" }),
  ];
}

async function addGuest() {
  const name = await askName(_("Who will share this device?"), _("Add"));
  if (name !== undefined) act(link, "seats", { name });
}

async function leave() {
  if (await act(link, "leave")) location.assign(address("/"));
}

/** @param {About} about @param {boolean} host */
function startControls(about, host) {
  const open = about.seats.filter((/** @type {any} */ seat) => seat.kind === "open").length;
  if (!host) {
    const name = about.seats[about.host]?.name;
    return name && h("p.notice.info", null, _("Waiting for {name} to start the game.", { name }));
  }
  const start = (/** @type {string | null} */ bots) => () => act(link, "start", { bots });
  const big = { class: "primary big", "data-key": "start" };
  if (!open) return button(_("Start the game"), start(null), big);
  const withBots = ngettext("Start with a bot in the open seat", "Start with bots in the {n} open seats", open);
  const seated = about.seats.length - open;
  if (!about.can_shrink) return button(withBots, start(nearestTo().id), { ...big, class: "primary" });
  return [
    button(_("Start with {n} players", { n: seated }), start(null), big),
    button(withBots, start(nearestTo().id), { "data-key": "start-with-bots" }),
  ];
}

/** @param {About} about @param {boolean} host */
function options(about, host) {
  const change = host && about.known_deal !== "record";
  return [
    h(
      "div.row.spread",
      null,
      h("b", { id: "rules-name" }, about.title),
      change && button(_("Change the rules"), () => changeRules(about.rules), { class: "small", "data-key": "rules" }),
    ),
    h("div.cards", null, about.menu.map((/** @type {string} */ card) => piece(card))),
    about.known_deal && h("p.notice.warn", null, _("This deal is not fresh, so someone may already know its cards.")),
    tableOptions(link, about, host),
  ];
}

/** @param {object} rules */
async function changeRules(rules) {
  const { rulesPicker } = await import("../../core/scripts/rules-picker.js");
  const picker = rulesPicker({ rules, players: true, onChange() {} });
  const choices = [{ label: _("Use these rules"), value: true }, { label: _("Cancel"), value: false }];
  while (await ask({ title: _("Change the rules"), body: picker.element, choices })) {
    const problem = picker.problem();
    if (problem) toast(problem, "bad");
    else if (await act(link, "options", { rules: picker.rules() })) return;
  }
}
