// @ts-check
/** A player's page: rating, record and games. */

import { get } from "../../core/scripts/api.js";
import { faceOf as characterFace, characterOf, nearestTo } from "../../core/scripts/characters.js";
import { decimal, lineChart } from "../../core/scripts/charts.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _, language, ngettext } from "../../core/scripts/i18n.js";
import { momentOf, whenText } from "../../core/scripts/share/when.js";
import { startTable } from "../../play/scripts/setup/start.js";
import { faceOf, onPlayer, stillHere, whoIsHere } from "./current.js";
import { complain } from "./forms.js";
import { managing } from "./manage.js";
import { switchTo } from "./switcher.js";
import { changeChip, UNRATED } from "./words.js";

/** @import { Player } from "./current.js" */
/** @typedef {{played: number, when: string | null}} Dated */
/** @typedef {{name: string, face?: string, bot: string | null, ahead: number, level: number, behind: number}} Rival */
/** @typedef {{name: string, total: number, place: number, mine: boolean}} Seat */
/** @typedef {Dated & {source: string, code: string | null, edition: string, seats: Seat[], unrated: string | null, change: number | null}} Game */
/**
 * @typedef {object} Profile
 * @property {Player} player
 * @property {boolean} shared Whether another device has this player too.
 * @property {{rating: number | null, settled: boolean, suggested: string}} standing
 * @property {(Dated & {rating: number, change: number})[]} trend
 * @property {{games: number, wins: number, best: number} | null} career
 * @property {Rival[]} rivals
 */

const TREND_GAMES = 5;
const RIVALS_SHOWN = 8;

const id = $("#profile").dataset.player;
const path = `/api/players/${id}`;

/** @param {{id: string}} character */
const botFace = (character) => h("span.portrait", null, h("img", { src: characterFace(character), alt: "" }));

async function draw() {
  await whoIsHere();
  /** @type {Profile} */
  const profile = await get(path);
  const { player, standing, career, trend, rivals } = profile;
  const here = await whoIsHere();
  const playing = player.id === here.current?.id;
  const playAs = { id: "play-as", onclick: () => switchTo(player).catch(complain) };
  document.title = `${player.name} · sushigo`;
  fill(
    $("#heading"),
    faceOf(player),
    h(
      "div",
      null,
      h("h1", null, player.name),
      playing
        ? h("span.chip.info", null, _("Playing now"))
        : h("button.button.small", playAs, _("Switch to this player")),
    ),
  );
  fill(
    $("#figures"),
    career
      ? figures(profile, career)
      : h("p.notice.info", null, _("Finish a game, on screen or with real cards, and it will be here.")),
    match(player, standing.suggested),
  );
  fill($("#record"), trend.length > 0 && ratingPanel(profile), rivals.length > 0 && rivalsPanel(rivals));
  fill($("#manage"), managing(player, profile.shared, here, reload));
}

/** @param {Profile} profile @param {NonNullable<Profile["career"]>} career */
function figures({ standing: { rating, settled }, trend }, { games, wins, best }) {
  const lately = trend.slice(-TREND_GAMES).reduce((sum, { change }) => sum + change, 0);
  /** @param {string} id @param {string} label @param {string} value @param {HTMLElement | false} [note] */
  const figure = (id, label, value, note) => h("div.panel", { id }, h("dt", null, label), h("dd", null, value, note));
  return h(
    "dl.figures",
    null,
    figure(
      "rating",
      settled ? _("Rating") : _("Early rating"),
      String(rating ?? "–"),
      rating !== null && changeChip(lately),
    ),
    figure("played", _("Games"), decimal(games)),
    figure("wins", _("Games won"), decimal(wins)),
    figure("best", _("Best score"), decimal(best)),
  );
}

/** @param {Player} player @param {string} bot */
function match(player, bot) {
  const character = nearestTo(bot);
  const play = async () => {
    await switchTo(player);
    await startTable(button, { rules: { edition: "base", players: 2 }, name: player.name, bots: [bot] });
  };
  const button = h(
    "button.button.primary",
    { id: "match", onclick: () => play().catch(complain) },
    _("Play {name}", character),
  );
  const about = [
    h("b", null, _("A good match: {name}, level {level}", character)),
    h("small.muted", null, character.habit),
  ];
  return h("div.panel.row.spread", null, h("div.person", null, botFace(character), h("span", null, about)), button);
}

/** @param {Profile} profile */
function ratingPanel({ player, trend }) {
  const day = (/** @type {Dated} */ game) =>
    momentOf(game).toLocaleDateString(language, { day: "numeric", month: "short" });
  const values = [trend[0].rating - trend[0].change, ...trend.map(({ rating }) => rating)];
  const chart = lineChart({
    title: ngettext("Over the last rated game", "Over the last {n} rated games", trend.length),
    labels: ["", ...trend.map(day)],
    series: [{ name: player.name, seat: 1, values }],
    format: (value) => String(Math.round(value)),
    min: Math.min(...values) - 10,
    max: Math.max(...values) + 10,
  });
  const note = _(
    "It rises when you finish ahead of someone, and more so the stronger they are. The arrow above is for your last five games.",
  );
  return h("section.panel.stack", null, h("h2", null, _("Rating")), chart, h("p.small.muted", null, note));
}

/** @param {Rival[]} rivals */
function rivalsPanel(rivals) {
  /** @param {Rival} rival */
  function row({ name, face, bot, ahead, level, behind }) {
    const character = characterOf(bot);
    const picture = character
      ? botFace(character)
      : face
        ? faceOf({ face })
        : h("span.portrait", { "aria-hidden": true }, bot ? "⚙" : [...name][0]);
    const who = h(
      "span.person",
      null,
      picture,
      h("span", null, character?.name ?? (bot ? _("Bot “{level}”", { level: bot }) : name)),
    );
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, who),
      [ahead, level, behind].map((count) => h("td.num", null, decimal(count))),
    );
  }
  const head = h(
    "tr",
    null,
    h("th", { scope: "col" }, _("Against")),
    [_("Ahead"), _("Tied"), _("Behind")].map((label) => h("th.num", { scope: "col" }, label)),
  );
  const body = h("tbody", null, rivals.slice(0, RIVALS_SHOWN).map(row));
  const onclick = () => {
    fill(body, rivals.map(row));
    all.remove();
  };
  const all = h("button.button.small", { onclick }, _("Show more"));
  return h(
    "section.panel.stack",
    { id: "rivals" },
    h("h2", null, _("Head to head")),
    h("table.data", null, h("thead", null, head), body),
    rivals.length > RIVALS_SHOWN && all,
  );
}

/** @param {Game} game */
function gameLine(game) {
  const { source, code, edition, seats, unrated, change } = game;
  const place = seats.find((seat) => seat.mine)?.place ?? 0;
  const href = code && (source === "pad" ? `/score/${code}` : `/t/${code}`);
  const scores = seats.map(({ name, total, mine }, index) => [
    index > 0 && " · ",
    h(mine ? "b" : "span", null, h("bdi", null, name), `\u00a0${decimal(total)}`),
  ]);
  const about = [
    whenText(game),
    source === "pad" ? _("Real cards") : _("On screen"),
    edition === "party" && "Party",
    unrated && UNRATED[unrated],
  ];
  const content = [
    h("span.place", { class: place === 0 && "first" }, h("span.sr-only", null, _("Place")), " ", place + 1),
    h("span", null, scores, h("small.muted", null, about.filter(Boolean).join(" · "))),
    change !== null && changeChip(change),
  ];
  return h("li", null, h(href ? "a.person" : "div.person", { href }, content));
}

/** @param {number} skip Asking twice for the same ones shows them once. */
async function showGames(skip) {
  /** @type {{games: Game[], more: boolean}} */
  const { games, more } = await get(`${path}/games?skip=${skip}`);
  fill($("#games"), [...$("#games").children].slice(0, skip), games.map(gameLine));
  $("#history").hidden = skip + games.length === 0;
  $("#more").hidden = !more;
}

const reload = () =>
  draw()
    .then(() => showGames(0))
    .catch(complain);

$("#more").addEventListener("click", () => showGames($("#games").children.length).catch(complain));
reload().then(() => onPlayer(async () => (await stillHere(id)) && reload()));
