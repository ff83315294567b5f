// @ts-check
/** How ratings are worded, on a player's page and on the podium. */

import { h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";

/** @type {Record<string, string>} */
export const UNRATED = {
  undo: _("Not rated: a pick was undone"),
  deal: _("Not rated: the deal was known"),
  head_start: _("Not rated: there was a head start"),
  hints: _("Not rated: more than three hints"),
  stand_in: _("Not rated: someone else played the seat"),
};

/** @param {number} change */
export function changeChip(change) {
  const [kind, text] = change > 0 ? ["good", `▲ +${change}`] : change < 0 ? ["bad", `▼ −${-change}`] : ["", "±0"];
  return h("span.chip", { class: kind }, text);
}
