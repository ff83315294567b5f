/** The charts of the strategy pages. */

import { $, $$ } from "../../../core/scripts/dom.js";
import { drawAdvice } from "./advice.js";
import { drawCardValues } from "./card-values.js";

for (const box of $$("[data-outcomes]")) drawAdvice(box, JSON.parse(box.dataset.outcomes ?? ""));
for (const box of $$("[data-card-values]")) drawCardValues(box, JSON.parse(box.dataset.cardValues ?? ""));

// A link to the cards' values is a wish to see them.
const unfold = () => location.hash === "#card-values" && $("[data-card-values]")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();
