// @ts-check
/** On the podium: what the game did to each rating on this device, and an offer to somebody without a name. */

import { get } from "../../core/scripts/api.js";
import { fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { whoIsHere } from "./current.js";
import { actionButton } from "./forms.js";
import { newPlayer } from "./switcher.js";
import { changeChip, UNRATED } from "./words.js";

/** @import { Table } from "../../play/scripts/table/table.js" */
/** @typedef {{player: import("./current.js").Player, rating: number | null, change: number, settled: boolean, unrated: string | null}} Line */

/** @param {Table} table */
export function ratings(table) {
  const box = h("div.podium-ratings", { id: "ratings" });

  /** @param {Line} line */
  function row({ player, rating, change, settled, unrated }) {
    const words = rating === null ? (unrated ? UNRATED[unrated] : _("My page")) : _("Rating {rating}", { rating });
    const link = h("a", { href: `/players/${player.id}` }, player.named && [h("bdi", null, player.name), " · "], words);
    const name = () => whoIsHere().then(newPlayer).then(draw);
    return h(
      "p",
      null,
      link,
      rating !== null && (settled || change > 0) && changeChip(change), // a beginner is spared the early falls
      !player.named && actionButton("choose-name", _("Choose a name"), name, "small"),
    );
  }

  /** @returns {Promise<HTMLElement | null>} */
  async function draw() {
    await whoIsHere();
    /** @type {Line[]} */
    const lines = await get(`/api/tables/${table.code}/ratings`);
    return lines.length ? fill(box, lines.map(row)) : null;
  }

  // The podium is whole without it.
  table.nextSteps.push(async (state) => (state.table.mine.length ? draw().catch(() => null) : null));
}
