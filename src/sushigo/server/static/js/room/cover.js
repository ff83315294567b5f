/**
 * Pass-and-play. The server sends a shared device no hand until a player asks for theirs, and takes it away
 * again once they have moved; this is the screen in between.
 */

import { $, h } from "../dom.js";
import { _ } from "../i18n.js";
import { table } from "../table/hooks.js";
import { avatar, button, redraw } from "./controls.js";

/** @typedef {import("../table/hooks.js").State} State */

const cover = /** @type {HTMLDialogElement} */ (h("dialog.cover", { id: "cover", "aria-labelledby": "cover-title" }));
document.body.append(cover);

let coveredFor = "";

table.on("render", (/** @type {State} */ { table: about, view }) => {
  const shared = !table.tv && about.mine.length > 1 && about.status === "playing";
  /** @type {number[]} */
  const players = shared && about.seat === null ? about.mine.filter((/** @type {number} */ seat) => !about.seats[seat].stand_in) : [];
  const next = players.find((seat) => about.waiting.includes(seat));
  redraw(table.panel("cover"), [shared, about.seat, players, about.seats], () => shared && switches(about, players));
  const turn = next === undefined ? "" : `${view.step}/${next}`;
  if (turn === coveredFor) return;
  coveredFor = turn;
  cover.close();
  if (next !== undefined) showCover(about, next, players);
});

/** @param {Record<string, any>} about @param {number} seat @param {Record<string, unknown>} attributes */
function sitButton(about, seat, attributes) {
  return button(_("I am {name}", { name: about.seats[seat].name }), () => table.link.sit(seat), attributes);
}

/** @param {Record<string, any>} about @param {number[]} players */
function switches(about, players) {
  if (about.seat === null) return h("div.row.center", null, players.map((seat) => sitButton(about, seat, { class: "small" })));
  const whose = h("b", null, _("The cards of {name}", { name: about.seats[about.seat].name }));
  return h("div.row.spread", null, whose, button(_("Hide my cards"), () => table.link.sit(undefined), { class: "small" }));
}

/** @param {Record<string, any>} about @param {number} next @param {number[]} players */
function showCover(about, next, players) {
  const { name } = about.seats[next];
  const others = players.filter((seat) => seat !== next).map((seat) => sitButton(about, seat, { class: "small" }));
  cover.replaceChildren(
    h(
      "div.stack",
      null,
      avatar(next),
      h("h2", { id: "cover-title" }, _("Pass to {name}", { name })),
      h("p", null, _("Everyone else, look away!")),
      sitButton(about, next, { class: "primary big", id: "uncover" }),
      h("div.row.center", null, others, button(_("Look at the table"), () => cover.close(), { class: "small" })),
    ),
  );
  cover.showModal();
  $("#uncover").focus();
}
