// @ts-check
/** On the children's ladder of a device with several players: whose stars these are. */

import { $, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { chooseChild, knownPlayers, onProgress, ownerOf } from "../../study/scripts/practice/progress.js";
import { showProgress } from "./saved.js";

function draw() {
  const { player, who } = ownerOf(true);
  const players = knownPlayers().filter(({ id, named }) => named || id === player);
  const options = players.map(({ id, name }) => h("option", { selected: id === player }, name));
  if (!player) options.push(h("option", { selected: true }, who || _("Chef")));
  const menu = /** @type {HTMLSelectElement} */ (h("select", null, options));
  menu.addEventListener("change", () => {
    if (players[menu.selectedIndex]) chooseChild(players[menu.selectedIndex]);
    showProgress();
  });
  fill($("#child"), h("span", null, _("Whose stars?")), menu).hidden = options.length < 2;
}

draw();
onProgress(draw);
