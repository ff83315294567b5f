// @ts-check
/** At a live table: once the game is over, the site may review it. */

import { post } from "../../../core/scripts/api.js";

/** @param {import("../../../play/scripts/table/table.js").Table} table */
export function practice(table) {
  table.on("gameEnd", (_actions, state) => {
    if (state.table.mine.length) post("/practice/catch-up").catch(() => {}); // a player's page asks too
  });
}
