/** A round's score, counted out line by line on each player's bill. */

import { piece, signed } from "../cards.js";
import { $, $$, announce, fill, h, pause } from "../dom.js";
import { _ } from "../i18n.js";
import { table } from "./hooks.js";
import { still } from "./motion.js";
import { avatar, fromMySeat, nameOf } from "./people.js";
import { play } from "./sound.js";

/** @typedef {import("./hooks.js").State} State */

const LINE_MS = 520;
const TV_MS = 15_000;

/** @type {{dialog: HTMLDialogElement, step: number} | null} */
let showing = null;

/** A timer or a stand-in may move the game on while a bill is up. @param {number} step The newest step. */
export function hurryCount(step) {
  if (showing && step > showing.step) showing.dialog.close();
}

/** @param {any} round An entry of `display.rounds`. @param {State} state @returns {Promise<void>} Settles when dismissed. */
export function countOut(round, state) {
  const bills = fromMySeat(state).map((seat) => bill(state, seat, round.seats[seat]));
  const title = h("h2", { id: "count-title" }, round.title);
  const onward = h("button.button.primary.big", { id: "continue", autofocus: true, onclick: () => dialog.close() }, round.onward);
  const list = h("div.bills", { tabindex: 0, role: "group", "aria-labelledby": "count-title" }, bills);
  list.classList.toggle("several", bills.length > 2);
  list.classList.toggle("many", bills.length > 3);
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.count", { "aria-labelledby": "count-title" }, title, list, onward));
  document.body.append(dialog);
  dialog.showModal();
  showing = { dialog, step: state.view.step };
  document.body.dataset.awaiting = "continue";
  announce(fromMySeat(state).map((seat) => `${nameOf(state, seat)}: ${signed(round.seats[seat].points)}.`).join(" "));
  if (!still()) tally(dialog, bills);
  if (table.tv) setTimeout(() => dialog.close(), TV_MS);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      document.body.dataset.awaiting = "nothing";
      showing = null;
      dialog.remove();
      resolve();
    });
  });
}

/** @param {State} state @param {number} seat @param {{lines: any[], points: number, total: number}} score */
function bill(state, seat, { lines, points, total }) {
  const rows = lines.map((line) =>
    h(
      "li",
      { "data-points": line.points, class: !line.points && "nil" },
      h("span.bill-cards", { "aria-hidden": "true" }, line.cards.slice(0, 3).map((/** @type {string} */ id) => piece(id))),
      h("span", null, line.text),
      h("b", null, signed(line.points)),
    ),
  );
  const overall = h("p.bill-total", null, _("In all"), h("b", { "data-before": total - points }, total));
  return h(
    "section.bill",
    { class: seat === state.table.seat && "own", "data-seat": seat },
    h("h3", null, avatar(state, seat), h("span", null, nameOf(state, seat)), h("b.bill-sum", null, signed(points))),
    rows.length ? h("ul", null, rows) : h("p.muted", null, _("No points this time")),
    overall,
  );
}

/** Uncover one line of every bill at a time, adding up as it goes. @param {HTMLDialogElement} dialog @param {HTMLElement[]} bills */
async function tally(dialog, bills) {
  let hurried = false;
  dialog.addEventListener("pointerdown", () => (hurried = true));
  for (const row of $$("li", dialog)) row.classList.add("uncounted");
  bills.forEach(addUp);
  while (dialog.open && $("li.uncounted", dialog)) {
    if (!hurried) await pause(LINE_MS);
    for (const one of bills) $("li.uncounted", one)?.classList.replace("uncounted", "counted");
    bills.forEach(addUp);
    if (!hurried) play("tick");
  }
}

/** @param {HTMLElement} one A bill. */
function addUp(one) {
  const sum = $$("li:not(.uncounted)", one).reduce((total, row) => total + Number(row.dataset.points), 0);
  const overall = $(".bill-total b", one);
  fill($(".bill-sum", one), signed(sum));
  fill(overall, Number(overall.dataset.before) + sum);
}
