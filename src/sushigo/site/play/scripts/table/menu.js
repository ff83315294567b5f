// @ts-check
/** The top bar's buttons: the table's menu, the switch for numbers, and the cards in this game. */

/** @import { Table } from "./table.js" */
import { card } from "../../../core/scripts/cards.js";
import { $, $$, ask, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { changeSetting, setting } from "./saved.js";
import { chooseSound, soundIsOn } from "./sound.js";

/** @param {Table} table */
export function setUpMenu(table) {
  const menu = /** @type {HTMLDialogElement} */ ($("#table-menu"));
  const boxes = /** @type {HTMLInputElement[]} */ ($$("#table-menu .settings input"));
  const nameOf = (/** @type {HTMLInputElement} */ box) => /** @type {import("./saved.js").Setting} */ (box.name);
  $("#open-menu").addEventListener("click", () => {
    for (const box of boxes) box.checked = box.name === "sound" ? soundIsOn() : setting(nameOf(box));
    menu.showModal();
  });
  menu.addEventListener("click", (event) => event.target === menu && menu.close());
  for (const box of boxes)
    box.addEventListener("change", () => {
      if (box.name === "sound") return chooseSound(box.checked);
      changeSetting(nameOf(box), box.checked);
      table.redraw();
    });
  const numbers = $("#show-numbers");
  numbers.ariaPressed = String(setting("numbers"));
  numbers.addEventListener("click", () => {
    changeSetting("numbers", !setting("numbers"));
    numbers.ariaPressed = String(setting("numbers"));
    table.redraw();
  });
  $("#open-cards").addEventListener("click", () => table.state && showCards(table.state));
}

/** @param {State} state */
function showCards({ view, display }) {
  const cards = display.in_play.map((id) => card(id, { edition: view.rules.edition, size: "large" }));
  const aim = h(
    "p",
    { tabindex: -1, autofocus: true },
    _("Keep one card, pass the rest on, and collect sets. The most points after the last round wins."),
  );
  ask({
    title: _("How the cards score"),
    body: [aim, h("div.cards.reference", null, cards)],
    choices: [{ label: _("Close"), value: true }],
  });
}
