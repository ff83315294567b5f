// @ts-check
/**
 * Pass-and-play. A shared device shows no hand until a player asks for theirs, and puts it away as soon as they
 * have moved; this is the screen in between.
 */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { INTERRUPTED } from "../../play/scripts/table/status.js";
import { avatar, button, redraw } from "./controls.js";
import { missedPicks } from "./notices.js";

/** @param {Table} table */
export function passAndPlay(table) {
  const turn = h("div.stack");
  const timer = h("span.chip.timer", { role: "timer", hidden: true });
  const problem = h("p.notice.warn", { role: "status" });
  const cover = h(
    "dialog.cover",
    { id: "cover", "aria-labelledby": "cover-title" },
    h("div.stack", null, timer, turn, problem),
  );
  document.body.append(cover);

  let coveredFor = "";

  table.on("render", ({ table: about, view }) => {
    const shared = about.mine.length > 1 && about.status === "playing";
    const players = shared && about.seat === null ? about.mine : [];
    const next = players.find((seat) => about.waiting.includes(seat) && !about.seats[seat].stand_in);
    redraw(table.panel("cover"), [shared, about.seat, players, about.seats], () => shared && switches(about, players));
    redraw(turn, [next, players, about.seats, about.missed], () => next !== undefined && passing(about, next, players));
    const now = next === undefined ? "" : `${view.step}/${next}`;
    if (now === coveredFor) return;
    coveredFor = now;
    cover.close();
    if (!now) return;
    cover.showModal();
    $("#uncover").focus();
  });

  // The cover hides the page's own notices, so it repeats the two that a player must not miss.
  table.on("refusal", (message) => void fill(problem, message));
  table.on("connection", (status) => {
    if (status === "offline") fill(problem, INTERRUPTED);
    else if (problem.textContent === INTERRUPTED) fill(problem);
  });

  /** @param {About} about @param {number} seat @param {Record<string, unknown>} attributes */
  function sitButton(about, seat, attributes) {
    const { name, stand_in: away } = about.seats[seat];
    const sit = () => {
      if (table.link.status === "live") fill(problem);
      table.link.sit(seat);
    };
    const label = away ? _("{name} is back", { name }) : _("I am {name}", { name });
    return button(label, sit, { "data-key": `sit-${seat}`, ...attributes });
  }

  /** @param {About} about @param {number[]} players */
  function switches(about, players) {
    if (about.seat === null) {
      const buttons = players.map((seat) => sitButton(about, seat, { class: "small" }));
      return h("div.row.center", null, buttons);
    }
    const whose = h("b", null, _("The cards of {name}", { name: about.seats[about.seat].name }));
    const hide = button(_("Hide my cards"), () => table.link.sit(undefined), { class: "small" });
    return h("div.row.spread", null, whose, hide);
  }

  /** @param {About} about @param {number} next @param {number[]} players */
  function passing(about, next, players) {
    const others = players.filter((seat) => seat !== next).map((seat) => sitButton(about, seat, { class: "small" }));
    const look = button(_("Look at the table"), () => cover.close(), { class: "small" });
    return [
      avatar(about, next),
      h("h2", { id: "cover-title" }, _("Pass to {name}", { name: about.seats[next].name })),
      h("p", null, _("Everyone else, look away!")),
      sitButton(about, next, { class: "primary big", id: "uncover" }),
      h("div.row.center", null, others, look),
      missedPicks(about, players),
    ];
  }
}
