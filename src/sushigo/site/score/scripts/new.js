/** Starting a score pad. */

import { get, post } from "../../core/scripts/api.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _, list } from "../../core/scripts/i18n.js";
import { rulesPicker } from "../../core/scripts/rules-picker.js";
import { address } from "../../core/scripts/site.js";
import { whoIsHere } from "../../players/scripts/current.js";
import { namesField } from "./names.js";
import { rememberSetup, sitIn, usual } from "./saved.js";

const STILL_PLAYING_SECONDS = 24 * 3600;
const MOST_OFFERED = 12;

const last = usual.get();
const start = $("#start");
const players = namesField({ names: last.names, known: last.known, onCount: (count) => picker.setPlayers(count) });
const picker = rulesPicker({ rules: { ...last.rules, players: last.names.length }, players: false, onChange: judge });

function judge() {
  fill($("#problem"), picker.problem());
  start.ariaDisabled = String(picker.problem() !== null);
}

/** @param {SubmitEvent} event */
async function begin(event) {
  event.preventDefault();
  if (start.ariaDisabled === "true") return;
  start.ariaDisabled = "true";
  try {
    const { code } = await post("/api/score/games", { names: players.names(), rules: picker.rules() });
    rememberSetup(players.typed(), picker.rules());
    sitIn(code, "all");
    location.assign(address(`/score/${code}`));
  } catch (error) {
    judge();
    fill($("#problem"), /** @type {Error} */ (error).message);
  }
}

async function offerUnfinished() {
  const [game] = (await get("/api/score/games").catch(() => ({ games: [] }))).games;
  if (!game || game.winners.length || Date.now() / 1000 - game.played > STILL_PLAYING_SECONDS) return;
  const words = _("Go on with round {n} for {names}", { n: game.scored + 1, names: list(game.names) });
  fill($("#unfinished"), h("a.tile", { href: `/score/${game.code}` }, h("b", null, words), "→"));
}

fill($("#names"), players.element);
fill($("#rules"), picker.element);
$("#new-game").addEventListener("submit", begin);
addEventListener("pageshow", judge);
judge();
offerUnfinished();
whoIsHere().then((here) => players.offer(here.players.filter(({ named }) => named).slice(0, MOST_OFFERED).map(({ name }) => name)), () => {});
