// @ts-check
/** What happened while this page was closed, out of sight or cut off. */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { get } from "../../core/scripts/api.js";
import { piece, signed } from "../../core/scripts/cards.js";
import { $, announce, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { told } from "../../play/scripts/table/news.js";
import { avatar, fromMySeat, nameOf } from "../../play/scripts/table/people.js";
import { button } from "./controls.js";
import { onOtherDevices } from "./others.js";
import { lastSeen, noteSeen } from "./saved.js";

const MOST_CARDS = 5;
const MOST_NEWS = 2;

/** @param {Table} table */
export function recap(table) {
  if (table.tv) return;
  const panel = table.panel("recap");
  let seen = lastSeen(table.code);
  /** Whether the page has been out of sight since `seen`. */
  let away = true;
  let asking = false;

  table.on("render", catchUp);
  table.on("beforeCount", (_round, { view }) => {
    if (!away && view.step - 1 === seen) see(view.step);
  });
  document.addEventListener("visibilitychange", () => {
    away = true;
    catchUp();
  });

  /** @param {number} step */
  function see(step) {
    if (step !== seen) fill(panel);
    seen = step;
    noteSeen(table.code, step);
  }

  async function catchUp() {
    const { state } = table;
    if (!state || asking || document.hidden) return;
    const { step } = state.view;
    if (away && step !== table.link.state?.view.step) return; // more is about to be drawn
    if (away) seen = lastSeen(table.code) ?? seen; // another tab may have shown it
    const missed = seen === undefined ? mayHaveForgotten(state) : step - seen > (away ? 0 : 1);
    if (!missed) {
      away = false;
      return see(step);
    }
    asking = true;
    /** @type {RoundRecap[] | null} */
    const rounds = await get(`/t/${table.code}/recap${seen === undefined ? "" : `?step=${seen}`}`).catch(() => null);
    asking = false;
    if (!rounds) return; // the connection is lost, and its mending draws again
    away = document.hidden;
    const now = table.state ?? state;
    see(now.view.step);
    if (!rounds.length) return;
    fill(panel, summary(now, rounds, dismiss));
    announce(_("While you were away"));
  }

  function dismiss() {
    fill(panel);
    $(table.state?.view.over ? "#podium-title" : "#prompt-title").focus({ preventScroll: true });
  }
}

/** Safari empties a site's storage after a week without a visit. The seat's last move then stands in. @param {State} state */
const mayHaveForgotten = ({ view, table: about }) =>
  view.step > 0 && !view.over && about.mine.length > 0 && onOtherDevices(about);

/** Each round's points, and the picks of the latest. @param {State} state @param {RoundRecap[]} rounds @param {() => void} dismiss */
function summary(state, rounds, dismiss) {
  const head = h(
    "div.row.spread",
    null,
    h("h2", { id: "recap-title" }, _("While you were away")),
    button(_("OK"), dismiss, { class: "small", id: "recap-done" }),
  );
  const latest = rounds[rounds.length - 1];
  const scored = rounds.some((round) => round.points) && points(state, rounds);
  const parts = state.view.over
    ? [scored, h("p", null, _("The game ended."))]
    : latest.points
      ? [picks(state, latest), scored]
      : [scored, picks(state, latest)];
  return h("section.recap", { id: "recap", "aria-labelledby": "recap-title" }, head, h("div.recap-parts", null, parts));
}

/** @param {State} state @param {RoundRecap} round */
function picks(state, { revealed, news }) {
  const rows = fromMySeat(state)
    .filter((seat) => revealed[seat].length)
    .map((seat) => {
      const cards = revealed[seat].slice(-MOST_CARDS).map((id) => piece(id));
      const earlier = revealed[seat].length > MOST_CARDS && "…";
      return h("li", null, avatar(state, seat), h("bdi", null, nameOf(state, seat)), earlier, cards);
    });
  return [h("ul", null, rows), news.slice(-MOST_NEWS).map((event) => told(event, "p"))];
}

/** @param {State} state @param {RoundRecap[]} rounds */
function points(state, rounds) {
  const seats = fromMySeat(state);
  const faces = seats.map((seat) =>
    h(
      "th",
      { scope: "col", title: nameOf(state, seat) },
      avatar(state, seat),
      h("span.sr-only", null, nameOf(state, seat)),
    ),
  );
  const rows = rounds.map(
    ({ title, points: won }) =>
      won &&
      h(
        "tr",
        null,
        h("th", { scope: "row" }, title),
        seats.map((seat) => h("td", null, signed(won[seat]))),
      ),
  );
  return h("table", null, h("thead", null, h("tr", null, h("td"), faces)), h("tbody", null, rows));
}
