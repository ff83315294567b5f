/** Past games, and files in and out. */

import { get, post, request } from "../api.js";
import { decimal } from "../charts.js";
import { $, ask, fill, h, toast } from "../dom.js";
import { _, language, list, ngettext } from "../i18n.js";
import { avatar } from "./entry.js";
import { seatIn, sitIn } from "./saved.js";

const LARGEST_FILE = 1_000_000;

const games = $("#games");
const files = /** @type {HTMLInputElement} */ ($("#files"));
const complain = (/** @type {Error} */ error) => toast(error.message, "bad");

async function showMore() {
  const page = await get(`/api/score/games?skip=${games.children.length}`);
  games.append(...page.games.map(tile));
  $("#more").hidden = !page.more;
  $("#no-games").hidden = games.children.length > 0;
}

/** @param {any} game */
function tile(game) {
  const when = new Date(game.played * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const over = game.winners.length > 0;
  const standing = game.names
    .map((/** @type {string} */ name, /** @type {number} */ seat) => ({ name, seat, total: game.totals[seat], won: game.winners.includes(seat) }))
    .sort((/** @type {any} */ one, /** @type {any} */ other) => other.won - one.won || other.total - one.total);
  const line = (/** @type {any} */ { name, seat, total, won }) =>
    h("li.worked-head", null, h("span.who", null, avatar(name, seat), h("span", null, name), won && h("span.chip.good", null, _("Winner"))), h("b", null, decimal(total)));
  const item = h(
    "li.panel.stack",
    null,
    h("div", null, h("h2", null, h("a", { href: `/score/${game.code}` }, game.title)), h("span.muted.small", null, when)),
    h("ul.standing", null, standing.map(line)),
    h(
      "div.row.spread",
      null,
      over
        ? h("button.button.small", { onclick: () => rematch(game.code).catch(complain) }, _("Rematch"))
        : h("a.button.small.primary", { href: `/score/${game.code}` }, _("Go on with round {n}", { n: game.scored + 1 })),
      h("button.button.small.quiet", { onclick: () => remove(game, when, item).catch(complain) }, _("Remove")),
    ),
  );
  return item;
}

/** @param {string} code */
async function rematch(code) {
  const next = (await post(`/api/score/games/${code}/rematch?fresh=true`)).code;
  sitIn(next, seatIn(code) ?? "all");
  location.assign(`/score/${next}`);
}

/** @param {any} game @param {string} when @param {HTMLElement} item */
async function remove(game, when, item) {
  const body = _("{names}, {when}. It will leave your history and your statistics for good.", { names: list(game.names), when });
  const choices = [
    { label: _("Keep it"), value: false, primary: true },
    { label: _("Remove"), value: true },
  ];
  if (!(await ask({ title: _("Remove this game?"), body, choices }))) return;
  await request("DELETE", `/api/score/games/${game.code}`);
  item.remove();
  $("#no-games").hidden = games.children.length > 0 || !$("#more").hidden;
  $("#main").focus({ preventScroll: true });
}

/** @param {File} file */
async function importFile(file) {
  const refusal = (/** @type {string} */ why) => h("p.notice.bad", null, _("Nothing was imported from {file}: {why}", { file: file.name, why }));
  if (file.size > LARGEST_FILE) return refusal(_("the file is larger than the limit of {limit} kB", { limit: LARGEST_FILE / 1000 }));
  const edition = /** @type {HTMLSelectElement} */ ($("#edition")).value;
  const response = await fetch(`/api/score/import?edition=${edition}`, { method: "POST", body: file }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) return refusal(answer?.error ?? _("That needs a connection."));
  const added = ngettext("{file}: {n} game imported.", "{file}: {n} games imported.", answer.codes.length, { file: file.name, n: answer.codes.length });
  const known = answer.known > 0 && ngettext("{n} was already in your history.", "{n} were already in your history.", answer.known);
  const notes = answer.notes.length > 0 && h("ul.notice.warn", null, answer.notes.map((/** @type {string} */ note) => h("li", null, note)));
  return h("div.stack", null, h("p.notice.good", null, added, " ", known), notes);
}

async function importFiles() {
  const chosen = [...(files.files ?? [])];
  files.value = "";
  const outcomes = [];
  fill($("#imported"), h("p.muted", null, _("Reading…")));
  for (const file of chosen) outcomes.push(await importFile(file));
  fill(games);
  await showMore().catch(complain);
  fill($("#imported"), outcomes).scrollIntoView({ block: "nearest" });
}

$("#more").addEventListener("click", () => showMore().catch(complain));
$("#choose").addEventListener("click", () => files.click());
files.addEventListener("change", importFiles);
showMore().catch(complain);
