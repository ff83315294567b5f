// @ts-check
/** A league's table and champions, kept up to date while in sight. */

import { get, post, request } from "../../core/scripts/api.js";
import { stayAwake } from "../../core/scripts/awake.js";
import { decimal } from "../../core/scripts/charts.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _, language, list, ngettext } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { faceOf, whoIsHere } from "./current.js";
import { actionButton, askAndAct, leave, nameField, option, playerTicks, showInvitation, tickedIn } from "./forms.js";

/** @import { ApiError } from "../../core/scripts/api.js" */
/** @typedef {{player: string, name: string, face: string, rank: number, games: number, wins: number, points: number, form?: boolean[]}} Line */
/** @typedef {{name: string, belongs: boolean, screens: number, season: number, table: Line[], past: {ended: number, table: Line[]}[]}} League */

const REFRESH_MS = 15_000;
const CHAMPIONS_ON_TV = 5;

const page = $("#league");
const path = `/api/leagues/${page.dataset.id}`;
const tv = "tv" in page.dataset;
let drawn = "";

async function refresh() {
  try {
    /** @type {League} */
    const league = await get(path);
    fill($("#interrupted"));
    if (drawn !== JSON.stringify(league)) draw(league);
    drawn = JSON.stringify(league);
  } catch (error) {
    const { message, status } = /** @type {ApiError} */ (error);
    fill($("#interrupted"), message);
    if (status !== 404) return;
    for (const part of page.querySelectorAll("#standings, #champions, #sharing, #manage")) part.replaceChildren();
    $("#champions").hidden = true;
    drawn = "";
  }
}

/** @param {League} league */
function draw(league) {
  const { name, season, table, past } = league;
  const twice = table.find((line, index) => table.findIndex((other) => other.name === line.name) < index);
  page.style.setProperty("--rows", String(table.length));
  fill($("h1"), name);
  fill($("#season"), _("Season {n}", { n: season }));
  fill(
    $("#standings"),
    standings(table),
    !table[0]?.games &&
      h("p.notice.info", null, _("No games yet this season. Play another member, on screen or with real cards.")),
    twice &&
      !tv &&
      h(
        "p.notice.info",
        null,
        _(
          "Two members are called {name}. If they are one person, move one to the other’s device, and they are merged.",
          twice,
        ),
      ),
  );
  const seasons = past.map((ended, index) => champions(index + 1, ended)).reverse();
  fill($("#champions"), h("h2", null, _("Champions")), seasons.slice(0, tv ? CHAMPIONS_ON_TV : undefined)).hidden =
    !past.length;
  if (tv) return;
  $("#managing").hidden = !league.belongs;
  fill($("#manage"), league.belongs && managing(league));
  fill(
    $("#sharing"),
    h("a.button.primary", { href: `/leagues/${page.dataset.id}/tv` }, _("Big-screen view")),
    league.belongs && !oneDevice && actionButton("invite", _("Invite"), invite),
    !league.belongs && actionButton("leave", _("Stop following"), stopFollowing),
  );
}

/** @param {Line[]} lines */
function standings(lines) {
  /** @param {Line} line */
  function row(line) {
    const { name, rank, games, wins, points, form = [] } = line;
    const marks = form.map((won) => h("span", { class: won && "won" }, won ? "★" : "•"));
    const lately = _("Won {wins} of the last {games}", { wins: form.filter(Boolean).length, games: form.length });
    const who = h(
      "span",
      null,
      name,
      form.length > 0 && h("span.form", { role: "img", "aria-label": lately, title: lately }, marks),
    );
    return h(
      "tr",
      null,
      h("td", null, h("span.place", { class: games > 0 && rank === 1 && "first" }, games ? rank : "–")),
      h("th", { scope: "row" }, h("span.person", null, faceOf(line), who)),
      [games, wins, points].map((count) => h("td.num", null, decimal(count))),
    );
  }
  const head = [
    h("th", { scope: "col" }, h("span.sr-only", null, _("Place"))),
    h("th", { scope: "col" }, _("Player")),
    [_("Games"), _("Wins"), _("Points")].map((label) => h("th.num", { scope: "col" }, label)),
  ];
  return h("table.data.standings", null, h("thead", null, h("tr", null, head)), h("tbody", null, lines.map(row)));
}

/** @param {number} number @param {League["past"][0]} season */
function champions(number, { ended, table }) {
  const winners = table.filter(({ rank }) => rank === 1);
  const date = new Date(ended * 1000).toLocaleDateString(language, { dateStyle: "medium" }).replaceAll(" ", "\u00a0");
  const about = [_("Season {n}", { n: number }), ngettext("{n} point", "{n} points", winners[0]?.points ?? 0), date];
  const names = h("b", null, list(winners.map(({ name }) => name)));
  const line = h(
    "span.person",
    null,
    winners.slice(0, 2).map(faceOf),
    h("span", null, names, h("small.muted", null, about.join(" · "))),
  );
  return tv ? line : h("details.season", null, h("summary", null, line), standings(table));
}

const invite = () =>
  showInvitation(path, _("Invite"), _("Whoever has it can join the league, or show its table on a TV.")).then(refresh);

function stopFollowing() {
  const body = h("p", null, _("To see this league here again, you will need a new code from a member."));
  return askAndAct({ title: _("Stop following"), body, label: _("Stop following"), danger: true }, () =>
    request("DELETE", `${path}/screens`).then(leave),
  );
}

/** @param {League} league */
function managing({ name, screens, season, table }) {
  /** @param {string} id @param {string} label @param {() => Promise<unknown>} act */
  const button = (id, label, act) => actionButton(id, label, () => act().then(refresh));

  function endSeason() {
    const leaders = list(table.filter(({ rank }) => rank === 1).map((line) => line.name));
    const body = h(
      "p",
      null,
      _("Season {n} ends with {names} on top, and everybody starts again from nothing. Ratings and histories stay.", {
        n: season,
        names: leaders,
      }),
    );
    return askAndAct({ title: _("Start a new season"), body, label: _("End season {n}", { n: season }) }, () =>
      post(`${path}/seasons`, { season }),
    );
  }

  async function add() {
    const outside = (await whoIsHere()).players.filter(
      ({ id, named }) => named && !table.some(({ player }) => player === id),
    );
    if (!outside.length) throw new Error(_("Every player on this device is a member."));
    const body = playerTicks(_("Players on this device"), outside, () => outside.length === 1);
    return askAndAct({ title: _("Add members"), body, label: _("Add") }, (fields) =>
      post(`${path}/members`, { players: tickedIn(fields) }),
    );
  }

  async function remove() {
    const { players } = await whoIsHere();
    const options = table.map((line) =>
      option("player", line.player, false, h("span.person", null, faceOf(line), line.name)),
    );
    const body = [
      h("div.choices", null, options),
      h("p", null, _("Their games stay in their history. The league ends when its last member leaves.")),
    ];
    return askAndAct(
      { title: _("Remove a member"), body, label: _("Remove"), danger: true },
      async ({ player: gone }) => {
        await request("DELETE", `${path}/members/${gone}`);
        if (!table.some(({ player }) => player !== gone && players.some(({ id }) => id === player))) await leave();
      },
    );
  }

  function disconnect() {
    const watching = ngettext(
      "{n} device was invited only to show the table. It will need a new code.",
      "{n} devices were invited only to show the table. They will need a new code.",
      screens,
    );
    return askAndAct(
      { title: _("Disconnect screens"), body: h("p", null, watching), label: _("Disconnect"), danger: true },
      () => request("DELETE", `${path}/screens`),
    );
  }

  const rename = () =>
    askAndAct({ title: _("Rename"), body: nameField(_("Name of the league"), name), label: _("Save") }, (fields) =>
      request("PUT", path, fields),
    );
  return [
    table[0]?.games > 0 && button("new-season", _("Start a new season"), endSeason),
    button("add", _("Add members"), add),
    button("remove", _("Remove a member"), remove),
    screens > 0 && button("disconnect", _("Disconnect screens"), disconnect),
    button("rename", _("Rename"), rename),
  ];
}

const refreshInSight = () => document.hidden || document.querySelector("dialog[open]") || refresh();

stayAwake(tv);
setInterval(refreshInSight, REFRESH_MS);
document.addEventListener("visibilitychange", refreshInSight);
refresh();
