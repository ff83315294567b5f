// @ts-check
/** What the page says about a file. */

import { h } from "../../core/scripts/dom.js";
import { _, list, ngettext } from "../../core/scripts/i18n.js";

/** @typedef {{lessons: number, stars: number, puzzles: number}} Progress */
/** @typedef {Progress & {finished: number, going: number, pads: number, players: number, leagues: number}} Holds */
/** @typedef {{shared: string[], lobbies: string[], older: number, leagues: string[], unsent: boolean, unread: string[]}} LeftOut */
/** @typedef {{new?: number, replaces?: number, forks?: number, known?: number}} Fates */
/**
 * @typedef {object} Outcome
 * @property {Fates} tables
 * @property {Fates} pads
 * @property {{new: number, results: number, leagues: number, changed: boolean}} players `results` are games that come as scores alone.
 * @property {Progress} gains
 * @property {boolean} other_settings Whether the file's names or settings differ from those here.
 * @property {string[]} unread
 * @property {import("./storage.js").Values} storage
 */

/** @typedef {string | number | false | undefined} Line Only text is shown. */

/** @param {Line[]} lines */
const said = (lines) => lines.filter((line) => line && typeof line === "string");

/** @param {Line[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    null,
    said(lines).map((line) => h("li", null, line)),
  );

/** @param {Line[]} lines */
const warnings = (lines) => said(lines).map((line) => h("p.notice.warn", null, line));

/** @param {Progress} progress */
const learnt = ({ lessons, stars, puzzles }) => [
  lessons && ngettext("{n} finished lesson or question", "{n} finished lessons and questions", lessons),
  stars && ngettext("{n} star", "{n} stars", stars),
  puzzles && ngettext("{n} solved puzzle", "{n} solved puzzles", puzzles),
];

/** @param {string[]} names */
const notRead = (names) =>
  names.length && _("Left out, since this release cannot read it: {names}.", { names: list(names) });

/** @param {Holds} holds @param {LeftOut} leftOut */
export const contents = (
  { finished, going, pads, players, leagues, ...progress },
  { shared, lobbies, older, leagues: further, unsent, unread },
) => [
  bullets([
    players && ngettext("{n} player, with history and progress", "{n} players, with history and progress", players),
    leagues && ngettext("{n} league", "{n} leagues", leagues),
    finished && ngettext("{n} finished game", "{n} finished games", finished),
    going && ngettext("{n} game under way", "{n} games under way", going),
    pads && ngettext("{n} score pad", "{n} score pads", pads),
    ...learnt(progress),
    _("Names and settings"),
  ]),
  warnings([
    shared.length && _("Left out, since other people are still playing: {codes}.", { codes: list(shared) }),
    lobbies.length && _("Left out, since play has not started: {codes}.", { codes: list(lobbies) }),
    older && ngettext("{n} older game did not fit.", "{n} older games did not fit.", older),
    further.length && _("These leagues did not fit: {names}.", { names: list(further) }),
    unsent && _("Some score entries are not saved yet, and are left out. Open their pad, then export again."),
    notRead(unread),
  ]),
];

/** @param {Outcome} outcome */
export const changesAnything = ({ tables, pads, players, storage }) =>
  [tables, pads].some((fates) => fates.new || fates.replaces || fates.forks) ||
  players.changed ||
  players.results > 0 ||
  Object.keys(storage).length > 0;

/** @param {Outcome} outcome */
export function findings({ tables, pads, players, gains, unread, storage }) {
  const known = (tables.known ?? 0) + (pads.known ?? 0);
  return [
    bullets([
      players.new && ngettext("{n} new player", "{n} new players", players.new),
      players.leagues && ngettext("{n} new league", "{n} new leagues", players.leagues),
      players.results && ngettext("The scores of {n} more game", "The scores of {n} more games", players.results),
      tables.new && ngettext("{n} new game", "{n} new games", tables.new),
      tables.replaces && ngettext("{n} game played further", "{n} games played further", tables.replaces),
      tables.forks &&
        ngettext(
          "{n} game that went differently here: both versions are kept",
          "{n} games that went differently here: both versions are kept",
          tables.forks,
        ),
      pads.new && ngettext("{n} new score pad", "{n} new score pads", pads.new),
      pads.replaces && ngettext("{n} score pad with newer entries", "{n} score pads with newer entries", pads.replaces),
      ...learnt(gains),
      (players.changed || Object.keys(storage).length) && _("Progress, names and settings"),
      known && ngettext("{n} game or pad that is here already", "{n} games and pads that are here already", known),
    ]),
    warnings([notRead(unread)]),
  ];
}
