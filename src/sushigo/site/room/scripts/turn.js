// @ts-check
/** Tells someone who is looking elsewhere that it is their turn: in the tab's title, and by a notification. */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { checkbox, h, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { button, redraw } from "./controls.js";
import { canNotify, chooseNotifying, isNotifying, notify, withdraw } from "./notifications.js";
import { awaitedElsewhere, onOtherDevices } from "./others.js";
import { setting } from "./saved.js";

const unwatched = () => document.hidden || !document.hasFocus();

/** @param {Table} table */
export function yourTurn(table) {
  const title = document.title;
  const option = table.menuItem(h("div", { hidden: true }));
  /** @type {number | null} The step at which this device is awaited. */
  let due = null;

  table.on("hear", ({ table: about, view }) => {
    const before = due;
    due = about.waiting.some((seat) => about.mine.includes(seat) && !about.seats[seat].stand_in) ? view.step : null;
    document.title = due === null ? title : `${_("Your turn")} · ${title}`;
    if (due === before || !onOtherDevices(about)) return;
    if (due === null) withdraw(table.code);
    else if (unwatched())
      notify(table.code, _("Your turn"), `${about.title} · ${about.seats.map((seat) => seat.name).join(", ")}`);
  });

  table.on("reaction", ({ seat, nudged }) => {
    const about = table.link.state?.table;
    if (!about || setting("muted") || !unwatched() || !nudged.some((at) => about.mine.includes(at))) return;
    notify(table.code, _("Your turn"), _("{name} is waiting for you.", { name: about.seats[seat].name }));
  });

  addEventListener("focus", () => withdraw(table.code));
  table.on("render", ({ table: about }) => draw(about));

  /** @param {About} about @param {boolean} [anew] */
  function draw(about, anew = false) {
    const offered = canNotify && about.status === "playing" && about.mine.length > 0 && onOtherDevices(about);
    const on = isNotifying();
    const label = _("Notify me when it is my turn");
    option.hidden = !offered;
    redraw(option, [on, anew && performance.now()], () => [
      checkbox("notify", label, on, choose),
      h("p.small.muted", null, _("This page has to stay open, and a phone may put it to sleep after a few minutes.")),
    ]);
    const resting = about.unhurried && about.mine.length > 0 && due === null && awaitedElsewhere(about).length > 0;
    const text = _("There is no hurry. The game is kept, so you can go and come back.");
    const ask = offered && !on && Notification.permission !== "denied";
    redraw(
      table.panel("turn"),
      [resting, ask],
      () =>
        resting &&
        h(
          "div.notice.small.row.spread",
          null,
          h("span", null, text),
          ask && button(label, () => choose(true), { class: "small" }),
        ),
    );
  }

  /** @param {boolean} on */
  async function choose(on) {
    const done = await chooseNotifying(on);
    if (!done)
      toast(_("This browser does not allow notifications from this site. Its settings can change that."), "warn");
    else if (on) toast(_("You will be notified for as long as this page stays open and awake."), "good");
    if (table.state) draw(table.state.table, true);
  }
}
