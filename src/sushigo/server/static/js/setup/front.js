/** The front page: one tap to a game, or back to the one that was left. */

import { $, fill, h } from "../dom.js";
import { _ } from "../i18n.js";
import { unfinishedTable } from "../table/saved.js";
import { startTable } from "./start.js";

const button = $("#play-now");
button.addEventListener("click", () => startTable(button, { rules: { edition: "base", players: 3 }, bots: ["easy", "easy"] }));

addEventListener("pageshow", offerResume);
offerResume();

function offerResume() {
  const left = unfinishedTable();
  fill($("#resume"), left && h("a.button", { href: `/t/${left.code}` }, _("Back to your game, round {round}", { round: left.rounds + 1 })));
}
