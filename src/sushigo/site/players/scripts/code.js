// @ts-check
/** Taking up a code from another device. A link brings it as its fragment. */

import { post } from "../../core/scripts/api.js";
import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { askAgain, faceOf, whoIsHere } from "./current.js";
import { actionButton, askAndAct, playerTicks, tickedIn } from "./forms.js";
import { newPlayer } from "./switcher.js";

const field = /** @type {HTMLInputElement} */ ($("#code"));
let busy = false;

/** @param {{merge?: boolean, players?: string[]}} answer */
async function accept(answer) {
  const next = await post("/api/invitations/accept", { code: field.value, ...answer });
  await askAgain();
  location.replace(address(next.address));
}

/** @param {{name: string, face: string, namesake: boolean}} player */
function takeUp(player) {
  const body = [
    h(
      "p.person",
      null,
      faceOf(player),
      _("{name} comes with all their games and progress, and stays the same player on both devices.", player),
    ),
    player.namesake &&
      h(
        "p.notice.warn",
        null,
        _(
          "This device has a {name} too. The two become one, and both devices see all their games. If that is somebody else, rename them first.",
          player,
        ),
      ),
  ];
  const label = player.namesake ? _("Merge") : _("Add");
  return askAndAct({ title: _("Add {name} to this device?", player), body, label }, () =>
    accept({ merge: player.namesake }),
  );
}

/** @param {{name: string}} league */
async function join(league) {
  const { current, players } = await whoIsHere();
  const named = players.filter((player) => player.named);
  const body = named.length
    ? playerTicks(_("Who joins?"), named, ({ id }) => id === current?.id)
    : h("p", null, _("You choose a name and a face next."));
  const extra = actionButton("watch", _("Only show the table, as on a TV"), () => accept({}));
  await askAndAct({ title: _("Join {name}", league), body, label: _("Join"), extra }, async (fields) => {
    if (named.length) return accept({ players: tickedIn(fields) });
    const player = await newPlayer(await whoIsHere());
    if (player) await accept({ players: [player.id] });
  });
}

async function look() {
  if (busy) return;
  busy = true;
  fill($("#problem"));
  try {
    await whoIsHere();
    const offer = await post("/api/invitations/look", { code: field.value });
    await (offer.kind === "player" ? takeUp(offer) : join(offer));
  } catch (error) {
    fill($("#problem"), /** @type {Error} */ (error).message);
  }
  busy = false;
}

function followLink() {
  if (!location.hash) return;
  field.value = location.hash.slice(1, 13);
  history.replaceState(null, "", location.pathname);
  look();
}

$("#code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  look();
});
addEventListener("hashchange", followLink);
followLink();
