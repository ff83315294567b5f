/** Each player's record over the finished games of this browser's players, at the table and with real cards. */

import { get } from "../../core/scripts/api.js";
import { barChart, decimal, intervalChart, lineChart, percent } from "../../core/scripts/charts.js";
import { $, fill, h, toast } from "../../core/scripts/dom.js";
import { _, language, ngettext } from "../../core/scripts/i18n.js";
import { momentOf } from "../../core/scripts/share/when.js";
import { faceOf } from "../../players/scripts/current.js";
import { avatar } from "./entry.js";

const MOST_COMPARED = 12;

let asked = 0;
let chosen = "";

async function load() {
  const mine = ++asked;
  const filters = [...new FormData(/** @type {HTMLFormElement} */ ($("#filters")))].filter(([, value]) => value);
  const { players } = await get(`/api/score/stats?${new URLSearchParams(filters)}`);
  if (mine !== asked) return;
  const everybody = players.map((/** @type {any} */ player, /** @type {number} */ seat) => ({ ...player, seat }));
  const nothing = h("p.notice.info", null, _("Statistics appear once a game is finished."), " ", h("a", { href: "/" }, _("Play one")), " · ", h("a", { href: "/score" }, _("Score one")));
  fill($("#everybody"), everybody.length ? h("div.score-layout", null, table(everybody), winChart(everybody)) : nothing);
  fill($("#player"), everybody.length > 0 && details(everybody));
}

/** @param {any[]} everybody */
function table(everybody) {
  const head = h("tr", null, h("th", { scope: "col" }, _("Player")), [_("Games"), _("Wins"), _("Mean"), _("Best")].map((label) => h("th.num", { scope: "col" }, label)));
  const row = (/** @type {any} */ { name, face, player, here, seat, games, wins, mean, best }) =>
    h("tr", null, h("th", { scope: "row" }, h("span.who", null, face ? faceOf({ face }) : avatar(name, seat), h(here ? "a" : "span", { href: here ? `/players/${player}` : null }, name))), [games, wins, mean, best].map((value) => h("td.num", null, decimal(value))));
  return h("div.panel.league", null, h("table.data", { id: "league" }, h("thead", null, head), h("tbody", null, everybody.map(row))));
}

/** @param {any[]} everybody */
function winChart(everybody) {
  const rows = everybody.slice(0, MOST_COMPARED).map(({ name, seat, wins, games, interval: [low, high] }) => ({ label: name, seat, value: wins / games, low, high }));
  const note = _("The line shows how much could be luck (a 95% interval). It narrows as you play more.");
  return h("div.panel.stack", null, intervalChart({ title: _("Share of games won"), rows, format: percent, min: 0, max: 1 }), h("p.muted.small", null, note));
}

/** @param {any[]} everybody */
function details(everybody) {
  const charts = h("div.score-layout");
  const first = everybody.find(({ name }) => name === chosen) ?? everybody[0];
  const onchange = (/** @type {any} */ event) => {
    chosen = everybody[event.target.value].name;
    fill(charts, playerCharts(everybody[event.target.value]));
  };
  const select = h("select", { id: "who", onchange }, everybody.map(({ name, seat }) => h("option", { value: seat, selected: seat === first.seat }, name)));
  return h("section.panel.stack", null, h("label.field", null, _("One player"), select), fill(charts, playerCharts(first)));
}

/** @param {any} player */
function playerCharts({ name, seat, recent, sources, best_round: bestRound }) {
  const day = (/** @type {any} */ game) => momentOf(game).toLocaleDateString(language, { day: "numeric", month: "short" });
  const title = ngettext("Score in the last game", "Scores in the last {n} games", recent.length);
  const series = [{ name, seat, values: recent.map((/** @type {any} */ game) => game.total) }];
  const rows = sources.map((/** @type {any} */ source) => ({ label: source.name, value: source.mean, seat }));
  return [
    h("div.stack", null, lineChart({ title, labels: recent.map(day), series }), bestRound !== null && h("p", null, _("Best round: {points}", { points: decimal(bestRound) }))),
    rows.length
      ? barChart({ title: _("Points a game from each card, when it is in play"), rows })
      : h("p.muted", null, _("Enter a whole game as cards to see which cards bring the points.")),
  ];
}

const complain = (/** @type {Error} */ error) => toast(error.message, "bad");

$("#filters").addEventListener("change", () => load().catch(complain));
load().catch(complain);
