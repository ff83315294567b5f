// @ts-check
/** This device's players and leagues. */

import { get, post } from "../../core/scripts/api.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { askAgain, faceOf, onPlayer, whoIsHere } from "./current.js";
import { askAndAct, complain, nameField, playerTicks, tickedIn } from "./forms.js";
import { newPlayer } from "./switcher.js";

/** @param {string} href @param {HTMLElement} picture @param {string} name @param {string | false} note */
const tile = (href, picture, name, note) =>
  h("a.tile.person", { href }, picture, h("span", null, h("b", null, name), note && h("small.muted", null, note)));

async function draw() {
  const { current, players } = await whoIsHere();
  const note = (/** @type {string} */ id) => id === current?.id && _("Playing now");
  fill(
    $("#players"),
    players.map((player) => tile(`/players/${player.id}`, faceOf(player), player.name, note(player.id))),
  );
  /** @type {{id: string, name: string, season: number}[]} */
  const leagues = await get("/api/leagues");
  const cup = () => h("span.portrait", { "aria-hidden": true }, "★");
  fill(
    $("#leagues"),
    leagues.map(({ id, name, season }) => tile(`/leagues/${id}`, cup(), name, _("Season {n}", { n: season }))),
  );
}

async function startLeague() {
  if (!(await whoIsHere()).players.some((player) => player.named)) await newPlayer(await whoIsHere());
  const named = (await whoIsHere()).players.filter((player) => player.named);
  if (!named.length) return;
  const body = [
    nameField(_("Name of the league"), _("Family league")),
    playerTicks(_("Members"), named, () => named.length <= 8),
  ];
  await askAndAct({ title: _("Start a league"), body, label: _("Start") }, async (fields) => {
    const { id } = await post("/api/leagues", { name: fields.name, players: tickedIn(fields) });
    location.assign(address(`/leagues/${id}`));
  });
}

$("#add-player").addEventListener("click", () => whoIsHere().then(newPlayer).catch(complain));
$("#add-league").addEventListener("click", () => startLeague().catch(complain));
addEventListener("pageshow", (event) => event.persisted && askAgain().then(draw).catch(complain));
onPlayer(() => draw().catch(complain));
draw().catch(complain);
