// @ts-check
/** On a player's page: accuracy, the dearest habits, puzzles, and lessons and stars. */

import { get } from "../../../core/scripts/api.js";
import { lineChart } from "../../../core/scripts/charts.js";
import { $, fill, h, pause } from "../../../core/scripts/dom.js";
import { _, language, ngettext } from "../../../core/scripts/i18n.js";
import { stillHere } from "../../../players/scripts/current.js";
import { broughtChanges } from "./progress.js";

/** @typedef {{name: string, advice: string, lesson: string, title: string, times: number}} Habit */
/**
 * @typedef {object} Summary
 * @property {number} reviewing
 * @property {{played: number, value: number}[]} accuracy
 * @property {number} recent
 * @property {Habit[]} habits
 * @property {{rating: number, streak: number, best_streak: number, solved: number, rated: number}} puzzles
 * @property {number} due
 * @property {{lessons: number, stars: number, drills: number}} done
 * @property {{lessons: number, stars: number}} all
 */

const LOOK_AGAIN_MS = 2500;
const AVERAGED = 5;

const box = $("#practice");
const query = `?player=${box.dataset.player}`;

/** @param {string} id @param {string} title @param {...any} children */
const section = (id, title, ...children) =>
  h("section.panel.stack.practice", { id }, h("h2", null, title), ...children);

/** @param {[string | number, string][]} pairs */
const figures = (pairs) =>
  h(
    "dl.practice-figures",
    null,
    pairs.map(([value, label]) => h("div", null, h("dt", null, label), h("dd", null, value))),
  );

/** @param {Summary["accuracy"]} games */
const mean = (games) => Math.round(games.reduce((sum, { value }) => sum + value, 0) / games.length);

/** @param {Summary} summary */
function accuracy({ accuracy: games, reviewing }) {
  const day = new Intl.DateTimeFormat(language, { day: "numeric", month: "short" });
  const days = games.map(({ played }) => day.format(played * 1000));
  const [latest, earlier] = [games.slice(-AVERAGED), games.slice(-2 * AVERAGED, -AVERAGED)];
  /** @type {[number, string][]} */
  const pairs = games.length ? [[mean(games.slice(-1)), _("Last game")]] : [];
  if (latest.length > 1) pairs.push([mean(latest), _("Last {n} games", { n: latest.length })]);
  if (earlier.length > 1) pairs.push([mean(earlier), _("The {n} before", { n: earlier.length })]);
  const chart = () =>
    lineChart({
      title: _("Game by game"),
      labels: days.map((label, index) => (days[0] === days.at(-1) ? String(index + 1) : label)),
      series: [{ name: _("Accuracy"), values: games.map(({ value }) => Math.round(value)), seat: 1 }],
      min: 0,
      max: 100,
    });
  return section(
    "accuracy",
    _("Accuracy"),
    games.length > 0 && figures(pairs),
    games.length > 1 && chart(),
    reviewing > 0 &&
      h(
        "p.muted",
        null,
        ngettext("The coach is looking at {n} game…", "The coach is looking at {n} games…", reviewing),
      ),
    h(
      "p.small.muted",
      null,
      games.length || reviewing
        ? _(
            "100 is the coach's pick every time. The luck of the deal does not count. A game's full review looks deeper, and may differ a little.",
          )
        : _("Finish a game on this site, and the coach will grade every pick."),
    ),
  );
}

/** @param {Summary} summary */
function habits({ habits: found, recent }) {
  const games = ngettext("In the last game.", "In the last {n} games.", recent);
  /** @param {Habit} habit */
  const item = ({ name, advice, lesson, title, times }) =>
    h(
      "li",
      null,
      h("h3", null, name, " ", h("span.chip", null, ngettext("{n} time", "{n} times", times))),
      h("p", null, advice),
      h("a", { href: `/learn/lesson/${lesson}` }, _("Lesson: {title}", { title })),
    );
  return (
    recent > 0 &&
    section(
      "habits",
      _("Habits that cost most"),
      found.length ? h("ol.practice-habits", null, found.map(item)) : h("p", null, _("No slips at all. Well played!")),
      h("p.small.muted", null, games),
    )
  );
}

/** @param {Summary} summary */
const puzzles = ({ puzzles: form, due }) =>
  section(
    "puzzles",
    _("Puzzles"),
    figures([
      [form.rated ? Math.round(form.rating) : "–", _("Puzzle rating")],
      [form.streak, _("In a row")],
      [form.solved, _("Solved")],
    ]),
    h(
      "div.row",
      null,
      due > 0 &&
        h(
          "a.button.primary",
          { href: `/puzzles/mine${query}` },
          ngettext("{n} from your games", "{n} from your games", due),
        ),
      h("a.button", { href: `/puzzles/next${query}` }, _("Next at my level")),
    ),
  );

/** @param {Summary} summary */
const lessons = ({ done, all }) =>
  section(
    "lessons",
    _("Lessons and stars"),
    figures([
      [`${done.lessons} / ${all.lessons}`, _("Lessons")],
      [`${done.stars} / ${all.stars}`, _("Stars")],
      [done.drills, _("Tables counted")],
    ]),
  );

/** Only a section that has changed is replaced, so that the others keep the focus. @param {(HTMLElement | false)[]} sections */
function show(sections) {
  const drawn = sections.filter((one) => one !== false);
  if (drawn.length !== box.children.length) fill(box, drawn);
  else
    for (const [place, one] of drawn.entries())
      if (!one.isEqualNode(box.children[place])) box.children[place].replaceWith(one);
}

async function follow() {
  await broughtChanges;
  do {
    /** @type {Summary} */
    const summary = await get(`/practice/summary${query}`);
    show([accuracy, habits, puzzles, lessons].map((draw) => draw(summary)));
    if (!summary.reviewing) return;
    await pause(LOOK_AGAIN_MS);
  } while (await stillHere(box.dataset.player));
}

follow().catch((error) => box.append(h("p.notice.warn", null, error.message)));
