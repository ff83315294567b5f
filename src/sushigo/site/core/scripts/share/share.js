// @ts-check
/** Sharing a finished game: as a picture, and as a play in BG Stats. */

import { h, toast } from "../dom.js";
import { offerFile } from "../downloads.js";
import { _ } from "../i18n.js";
import { bgStatsLink } from "./bgstats.js";
import { drawPicture, headline } from "./picture.js";

/**
 * A finished game. Lists go by seat; a dummy comes after the `players` and has no rank.
 * @typedef {object} Finished
 * @property {string} id The pad's or the table's code. It stays in this browser.
 * @property {string} title
 * @property {string} edition
 * @property {number} played In seconds.
 * @property {string | null} [when] The same in ISO 8601, where it may lack a zone or a time.
 * @property {string[]} names
 * @property {number} players
 * @property {number[] | null} [headStart]
 * @property {number[][]} rounds
 * @property {number[] | null} dessert
 * @property {number[]} totals
 * @property {number[]} ranks From 0.
 * @property {number[]} winners
 */

const FILE_NAME = "sushigo-game.png";

/** The buttons for a page's row of actions. @param {Finished} game */
export function shareButtons(game) {
  const picture = h("button.button", { type: "button", id: "share-picture" }, _("Share a picture"));
  let busy = false;
  picture.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    await offerPicture(game).catch(() => toast(_("The picture could not be shared."), "bad"));
    busy = false;
  });
  const link = { id: "bg-stats", href: bgStatsLink(game), target: "_blank", rel: "noreferrer" };
  return h("div.row.center.no-print", null, picture, h("a.button", link, _("Log in BG Stats")));
}

/** @param {Finished} game */
async function offerPicture(game) {
  const canvas = await drawPicture(game);
  /** @type {Blob} */
  const blob = await new Promise((resolve, reject) => canvas.toBlob((made) => (made ? resolve(made) : reject())));
  const file = new File([blob], FILE_NAME, { type: blob.type });
  const src = canvas.toDataURL();
  const body = h("img", { src, alt: headline(game), vars: { "max-width": "100%", "max-height": "55vh" } });
  await offerFile(file, { title: _("Share a picture"), body, save: _("Save the picture"), dismiss: _("Close") });
}
