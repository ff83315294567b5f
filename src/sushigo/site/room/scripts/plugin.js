// @ts-check
/** Adds company to the table page: the players and the host's controls, stand-ins, and notices about seats. */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { ask, h, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address, oneDevice } from "../../core/scripts/site.js";
import { inCompany } from "../../play/scripts/table/people.js";
import { act, button, linkCard, redraw, tableOptions } from "./controls.js";
import { handoverText, lostSeats, missedPicks, newHandovers, offer, sharedDevices } from "./notices.js";
import { onOtherDevices } from "./others.js";
import { seatFacts, seatRows } from "./seats.js";

/** @param {Table} table */
export function company(table) {
  const menu = table.menuItem(h("details", { id: "people" }));
  const summary = menu.appendChild(h("summary", null, _("Players and table options")));
  const controls = h("div.stack");
  summary.after(controls);

  /** @type {About | null} */
  let shown = null;

  table.on("render", ({ table: about, view }) => {
    const opening = view.step === 0 && !table.tv && !about.handovers.length;
    redraw(controls, [seatFacts(about), about.timer, about.unhurried, about.help, about.handovers], () =>
      menuControls(table, about),
    );
    const missing = awaitedAndAway(about);
    const facts = [seatFacts(about), about.seat, about.known_deal, about.missed, about.handovers, about.owed, missing];
    redraw(table.panel("room"), [facts, opening], () => [
      opening && sharedDevices(about),
      notices(table, about, missing),
    ]);
    if (shown) noticeChanges(shown, about);
    shown = about;
  });

  // A screen that only watches has nobody to press a button, so it follows the group to its rematch.
  table.on("hear", ({ table: { next, mine } }) => {
    if (next && table.tv) location.replace(address(`/t/${next}/tv`));
    else if (next && shown && !shown.next && !mine.length) location.assign(address(`/t/${next}`));
  });
}

/** People who share the device that set the game up find this in the menu, not above every hand. @param {About} about */
const knownDeal = (about) =>
  about.known_deal &&
  h("p.notice.warn.small", null, _("This deal is not fresh, so someone may already know its cards."));

/** Who has not come to the rematch, or holds the table up once the host has picked. @param {About} about @returns {number[]} */
function awaitedAndAway({ waiting, seats, mine, is_host: host, unhurried }) {
  if (unhurried) return [];
  const ready = host && !waiting.some((at) => mine.includes(at));
  const isAway = (/** @type {Occupant} */ seat) => seat.kind === "person" && !seat.online && !seat.stand_in;
  return waiting.filter((at) => isAway(seats[at]) && (ready || seats[at].expected));
}

/** @param {Table} table @param {About} about */
function menuControls(table, about) {
  const live = about.status === "playing" && !table.tv;
  return [
    inCompany(about) && knownDeal(about),
    about.handovers.map((told) => h("p.notice.small", null, handoverText(about, told))),
    h("ol.seats", null, seatRows(table.link, about, live)),
    tableOptions(table.link, about, live && about.is_host),
    !oneDevice &&
      h(
        "div.row",
        null,
        button(_("Invite someone to watch"), () => invite(about), { class: "small" }),
        !table.tv && h("a.button.small", { href: `/t/${table.code}/tv`, target: "_blank" }, _("Big-screen view")),
        live &&
          about.mine.length > 0 &&
          inCompany(about) &&
          button(_("Leave the table"), () => leave(table), { class: "small danger" }),
      ),
  ];
}

/** @param {Table} table @param {About} about @param {number[]} missing */
function notices(table, about, missing) {
  if (about.status !== "playing") return lostSeats(table.link, about);
  const stranger = !table.tv && ![about.mine, about.owed, about.removed].some((seats) => seats.length);
  return [
    onOtherDevices(about) && knownDeal(about),
    lostSeats(table.link, about),
    !table.tv && newHandovers(about),
    stranger &&
      h("p.notice.small", null, _("You are watching. If a seat here is yours, the host can move it to this device.")),
    missedPicks(about, about.seat === null ? about.mine : [about.seat]),
    about.seats[about.seat ?? -1]?.stand_in &&
      offer(_("A bot is playing for you."), _("I am back"), () => act(table.link, "back")),
    missing.map((seat) => absence(table, about, seat)),
  ];
}

/** @param {Table} table @param {About} about @param {number} seat */
function absence(table, about, seat) {
  const { name, expected } = about.seats[seat];
  const text = expected ? _("{name} has not joined the rematch yet.", { name }) : _("{name} is away.", { name });
  if (!about.is_host) return h("p.notice.small", null, text);
  return offer(text, _("Let a bot sit in"), () => act(table.link, "seat", { seat, stand_in: true }));
}

/** @param {About} before @param {About} now */
function noticeChanges(before, now) {
  if (now.mine.length < before.mine.length) toast(_("A seat has moved from this device to another."), "warn");
  else if (now.is_host && !before.is_host && now.status === "playing" && !now.unhurried)
    toast(_("You are the host now."));
}

/** @param {About} about */
function invite(about) {
  const body = [
    h("p", null, _("Anyone with this link sees the cards on the table, and no hand.")),
    linkCard(about.link ?? "", `/t/${about.code}/qr.svg`),
  ];
  ask({ title: _("Invite someone to watch"), body, choices: [{ label: _("Done"), value: true }] });
}

/** @param {Table} table */
async function leave(table) {
  const body = _("A bot will play for you until you come back.");
  const choices = [
    { label: _("Leave the table"), value: true, primary: true },
    { label: _("Cancel"), value: false },
  ];
  if ((await ask({ title: _("Leave the table"), body, choices })) && (await act(table.link, "leave")))
    location.assign(address("/"));
}
