/** Adds company to the table page: the players and the host's controls, stand-ins, and notices about seats. */

import { ask, h, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { table } from "../table/hooks.js";
import { act, button, linkCard, redraw, tableOptions } from "./controls.js";
import "./cover.js";
import { seatFacts, seatRows } from "./seats.js";

/** @typedef {import("./controls.js").About} About */

const menu = table.menuItem(h("details", { id: "people" }));
const summary = menu.appendChild(h("summary", null, _("Players and table options")));
const controls = h("div.stack");
summary.after(controls);

/** @type {About | null} */
let shown = null;

table.on("render", (/** @type {{table: About}} */ { table: about }) => {
  redraw(controls, [seatFacts(about), about.timer, about.help], () => menuControls(about));
  const missing = about.is_host && !table.tv ? awaitedAndAway(about) : [];
  redraw(table.panel("room"), [seatFacts(about), about.seat, about.known_deal, missing], () => notices(about, missing));
  if (shown) noticeChanges(shown, about);
  shown = about;
});

/** @param {About} about */
const inCompany = (about) => about.seats.filter((/** @type {any} */ seat) => seat.kind === "person").length > 1;

/** @param {About} about */
const onOtherDevices = ({ seats, mine }) => seats.some((/** @type {any} */ seat, /** @type {number} */ at) => seat.kind === "person" && !mine.includes(at));

/** People who share the device that set the game up find this in the menu, not above every hand. @param {About} about */
const knownDeal = (about) => about.known_deal && h("p.notice.warn.small", null, _("This deal is not fresh, so someone may already know its cards."));

/** Who holds the table up, once this device has done its part. @param {About} about @returns {number[]} */
function awaitedAndAway({ waiting, seats, mine }) {
  if (waiting.some((/** @type {number} */ at) => mine.includes(at))) return [];
  return waiting.filter((/** @type {number} */ at) => seats[at].kind === "person" && !seats[at].online && !seats[at].stand_in);
}

/** @param {About} about */
function menuControls(about) {
  const live = about.status === "playing" && !table.tv;
  return [
    inCompany(about) && knownDeal(about),
    h("ol.seats", null, seatRows(table.link, about, live)),
    tableOptions(table.link, about, live && about.is_host),
    h(
      "div.row",
      null,
      button(_("Invite someone to watch"), () => invite(about), { class: "small" }),
      !table.tv && h("a.button.small", { href: `/t/${table.code}/tv`, target: "_blank" }, _("Big-screen view")),
      live && about.mine.length > 0 && inCompany(about) && button(_("Leave the table"), leave, { class: "small danger" }),
    ),
  ];
}

/** @param {About} about @param {number[]} missing */
function notices(about, missing) {
  if (about.status !== "playing") return null;
  const offer = (/** @type {string} */ text, /** @type {string} */ label, /** @type {() => unknown} */ action) =>
    h("div.notice.warn.row.spread", null, h("span", null, text), button(label, action, { class: "small" }));
  return [
    onOtherDevices(about) && knownDeal(about),
    !about.mine.length && !table.tv && h("p.notice.small", null, _("You are watching. If a seat here is yours, the host can move it to this device.")),
    about.seats[about.seat]?.stand_in && offer(_("A bot is playing for you."), _("I am back"), () => act(table.link, "back")),
    missing.map((seat) =>
      offer(_("{name} is away.", { name: about.seats[seat].name }), _("Let a bot sit in"), () =>
        act(table.link, "seat", { seat, stand_in: true }),
      ),
    ),
  ];
}

/** @param {About} before @param {About} now */
function noticeChanges(before, now) {
  if (now.mine.length < before.mine.length) toast(_("A seat has moved from this device to another."), "warn");
  else if (now.is_host && !before.is_host && now.status === "playing" && !table.tv) toast(_("You are the host now."));
  // A screen that only watches has nobody to press a button, so it follows the group to its rematch.
  if (now.next && !before.next && (table.tv || !now.mine.length)) location.assign(`/t/${now.next}${table.tv ? "/tv" : ""}`);
}

/** @param {About} about */
function invite(about) {
  const body = [h("p", null, _("Anyone with this link sees the cards on the table, and no hand.")), linkCard(about.link, `/t/${table.code}/qr.svg`)];
  ask({ title: _("Invite someone to watch"), body, choices: [{ label: _("Done"), value: true }] });
}

async function leave() {
  const body = _("A bot will play for you until you come back.");
  const choices = [{ label: _("Leave the table"), value: true, primary: true }, { label: _("Cancel"), value: false }];
  if ((await ask({ title: _("Leave the table"), body, choices })) && (await act(table.link, "leave"))) location.assign("/");
}
