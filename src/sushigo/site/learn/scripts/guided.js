// @ts-check
/** The guided first game: a remark for each pick, and where to go next. */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { checkbox, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { hush, say } from "./bubble.js";
import { finish } from "./saved.js";
import { onPosition, tipFor } from "./tips.js";

/** @param {Table} table */
export function guided(table) {
  let wanted = true;

  /** @param {State} state */
  async function guide(state) {
    const tip = wanted ? await tipFor(table, state) : null;
    if (tip === undefined) return;
    if (tip) say(table, tip.text);
    else hush();
    table.mark("guide", tip?.card ? { [tip.card]: { text: _("Look"), kind: "info" } } : {});
  }

  onPosition(table, guide);
  table.on("cover", hush);
  const toggle = checkbox("guide", _("Show the guide"), wanted, (checked) => {
    wanted = checked;
    if (table.state) guide(table.state);
  });
  table.menuItem(toggle);

  table.options.badges = true;

  table.on("gameEnd", (actions, state) => {
    if (state.table.seat === null) return;
    finish("first-game");
    actions.append(h("a.button", { id: "keep-learning", href: "/learn" }, _("Keep learning")));
  });
}
