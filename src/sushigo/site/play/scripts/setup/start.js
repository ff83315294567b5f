// @ts-check
/** Making a table and going to it. */

import { post } from "../../../core/scripts/api.js";
import { toast } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { address } from "../../../core/scripts/site.js";
import { playAs, playerName } from "../../../players/scripts/current.js";
import { MATCH, matched, suggested } from "./levels.js";

/**
 * @param {HTMLElement} button What was pressed.
 * @param {{bots?: string[]} & Record<string, unknown>} request The body for POST /api/tables. A bot may be `MATCH`.
 * @param {string} [name] Who is playing, if it may not be the current player.
 */
export async function startTable(button, request, name = playerName()) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  const release = () => button.setAttribute("aria-disabled", "false");
  addEventListener("pageshow", release, { once: true });
  try {
    if (name && name !== playerName()) await playAs(name);
    const bots = request.bots?.includes(MATCH) ? matched(request.bots, await suggested()) : request.bots;
    const { code } = await post("/api/tables", { name: name || _("Chef"), ...request, bots });
    location.assign(address(`/t/${code}`));
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
    release();
  }
}
