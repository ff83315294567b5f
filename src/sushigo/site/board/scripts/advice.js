// @ts-check
/** The coach's answer for the position that is open. */

import { choiceRow, gradeChip } from "../../coach/scripts/choices.js";
import { post, request } from "../../core/scripts/api.js";
import { announce, fill, h, pause } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { isDownloading, oneDevice } from "../../core/scripts/site.js";

/** @typedef {import("../../coach/scripts/choices.js").Choice} Choice */

const MOST_LISTED = 40;
const PATIENCE_MS = 4000;

/** @param {import("./types.js").Shown} shown @param {(move: string[]) => void} play @param {AbortSignal} signal */
export function drawAdvice({ board }, play, signal) {
  const element = h("section.coach-box.board-advice", { id: "advice", "aria-label": _("The coach's answer") });

  /** @param {Choice} choice */
  function row(choice) {
    const label = _("Try {move}", { move: choice.name });
    const button = h("button.button.small", { "aria-label": label, onclick: () => play(choice.move) }, _("Try"));
    const ask = () => post("/board/why", { board, move: choice.move });
    return choiceRow(
      choice.why || choice.grade === "best" ? choice : { ...choice, ask },
      gradeChip(choice.grade),
      button,
    );
  }

  /** @param {{moves: Choice[], exact: boolean, assumption: string}} found */
  function show({ moves, exact, assumption }) {
    const first = moves.filter((choice, rank) => !rank || choice.why).slice(0, 2);
    const others = moves.filter((choice) => !first.includes(choice));
    const rest = h("ol.coach-choices");
    const ontoggle = () => rest.children.length || fill(rest, others.slice(0, MOST_LISTED).map(row));
    const more = others.length > MOST_LISTED ? _("The next {n} picks", { n: MOST_LISTED }) : _("The other picks");
    fill(
      element,
      h("ol.coach-choices", null, first.map(row)),
      others.length > 0 && h("details", { id: "other-picks", ontoggle }, h("summary", null, more), rest),
      h("p.coach-note", null, exact && h("b", null, _("Solved exactly."), " "), assumption),
    );
    announce(`${moves[0].name}. ${moves[0].why}`);
  }

  async function think() {
    const waiting = h("p.muted", null, _("The coach is thinking…"));
    fill(element, waiting);
    pause(PATIENCE_MS).then(() => {
      if (!oneDevice) waiting.append(" ", _("The first hint on a new install takes up to a minute."));
      else if (isDownloading()) waiting.append(" ", _("The first hint waits for the download to finish."));
    });
    try {
      show(await request("POST", "/board/hint", board, { signal }));
    } catch (error) {
      const again = h("button.button.small", { onclick: think }, _("Try again"));
      fill(element, h("p.notice.bad.open", null, h("span", null, /** @type {Error} */ (error).message), again));
    }
  }

  think();
  return element;
}
