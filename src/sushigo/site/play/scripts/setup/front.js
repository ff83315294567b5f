/** The front page: one tap to a game. */

import { $ } from "../../../core/scripts/dom.js";
import { MATCH } from "./levels.js";
import { startTable } from "./start.js";

const button = $("#play-now");
button.addEventListener("click", () =>
  startTable(button, { rules: { edition: "base", players: 3 }, bots: [MATCH, MATCH] }),
);
