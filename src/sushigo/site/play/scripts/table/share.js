// @ts-check
/** Offers a table's finished game for sharing and keeping, after all else that the podium offers. */

/** @import { Table } from "./table.js" */
import { h } from "../../../core/scripts/dom.js";
import "../../../core/scripts/downloads.js";
import { _ } from "../../../core/scripts/i18n.js";
import { shareButtons } from "../../../core/scripts/share/share.js";

/** @param {Table} table */
export function sharing(table) {
  table.on("gameEnd", (actions, state) => {
    const { rules, scores, winners } = state.view;
    if (table.tv || rules.practice) return;
    const { rounds } = state.display;
    const points = (/** @type {RoundBreakdown} */ round) => round.seats.map((seat) => seat.points);
    const buttons = shareButtons({
      id: `${table.code} ${scores}`,
      title: state.table.title,
      edition: rules.edition,
      played: state.table.created ?? 0,
      names: state.display.seats.map(({ name }) => name),
      players: rules.players,
      rounds: rounds.filter((round) => !round.card).map(points),
      dessert: rounds.filter((round) => round.card).map(points)[0] ?? null,
      headStart: rules.head_start,
      totals: scores,
      ranks: state.display.ranks,
      winners,
    });
    const record = { id: "download", href: `/api/tables/${table.code}/record`, download: `sushigo-${table.code}.json` };
    actions.append(
      h("div.row.center.keepsakes", null, [...buttons.children], h("a.button", record, _("Download the record"))),
    );
  });
}
