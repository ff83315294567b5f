// @ts-check
/** The header's button, which shows who is playing and opens the switcher. */

import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { faceOf, lastKnown, onPlayer, whoIsHere } from "./current.js";

const button = $("#who-plays");
const asking = [...button.childNodes];

function draw() {
  const player = lastKnown();
  if (player?.named) fill(button, faceOf(player), h("span.player-name", null, player.name));
  else fill(button, asking);
  button.ariaLabel = player?.named ? _("{name} is playing. Switch player", player) : null;
}

draw();
onPlayer(draw);
addEventListener("pageshow", draw);
addEventListener("storage", draw);
button.addEventListener("click", () =>
  import("./switcher.js").then(
    ({ choosePlayer }) => choosePlayer(),
    () => location.assign(address("/players")), // a module that failed to load stays failed on this page
  ),
);
whoIsHere().catch(() => {}); // without a connection the copy will do, and the switcher says what is wrong
