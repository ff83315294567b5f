// @ts-check
/** "Who is playing?": a tap on a face switches, and a newcomer chooses a name and a face. */

import { announce, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { change, faceOf, playAs, whoIsHere } from "./current.js";
import { askAndAct, complain, lookFields, openDialog } from "./forms.js";

/** @import { Here, Player } from "./current.js" */

const MOST_OFFERED = 8;

export async function choosePlayer() {
  const here = await whoIsHere().catch(complain);
  if (!here || document.querySelector("dialog.sheet-of-players")) return;
  if (!here.players.some((player) => player.named)) return void (await newPlayer(here));
  /** @param {() => Promise<unknown>} act */
  const closing = (act) => () => {
    dialog.close();
    act().catch(complain);
  };
  const tiles = here.players.slice(0, MOST_OFFERED).map((player) => {
    const attributes = { "aria-pressed": player.id === here.current?.id, onclick: closing(() => switchTo(player)) };
    return h("button.button.player-tile", attributes, faceOf(player), h("span", null, player.name));
  });
  const plus = h("span.portrait", { "aria-hidden": true }, "+");
  const add = { id: "new-player", onclick: closing(() => newPlayer(here)) };
  const dialog = openDialog(
    _("Who is playing?"),
    h("div.player-tiles", null, tiles, h("button.button.player-tile", add, plus, h("span", null, _("New player")))),
    h(
      "div.row",
      null,
      here.current && h("a.button.primary", { href: `/players/${here.current.id}` }, _("My page")),
      h("a.button", { href: "/players" }, _("Players and leagues")),
      h("button.button.quiet", { onclick: () => dialog.close() }, _("Close")),
    ),
  );
}

/** @param {Player} player */
export async function switchTo(player) {
  await change("POST", `/${player.id}/choose`);
  announce(_("{name} is playing.", player));
}

/** The first to choose a name keeps what was played here without one. @param {Here} here */
export function newPlayer({ current, players, faces }) {
  const first = !current?.named;
  const free = Object.keys(faces).find((face) => !players.some((player) => player.face === face));
  const body = [
    first && h("p.muted", null, _("Choose a name and a face, once. Your games and progress are kept under them.")),
    lookFields(faces, { name: "", face: (first && current?.face) || free || Object.keys(faces)[0] }),
  ];
  const elsewhere = h("a.small", { href: oneDevice ? "/data" : "/code" }, _("I have a player on another device"));
  const question = { title: first ? _("Who are you?") : _("New player"), body, label: _("Save"), extra: elsewhere };
  return askAndAct(question, async (look) =>
    first ? change("PUT", `/${(await playAs(look.name)).id}`, look) : change("POST", "", look),
  );
}
