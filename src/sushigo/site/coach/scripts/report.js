// @ts-check
/** A finished review: the accuracy, the graph, the moments that mattered, and a replay to step through. */

/** @import { Study } from "./study.js" */
import { lineChart, percent } from "../../core/scripts/charts.js";
import { fill, h } from "../../core/scripts/dom.js";
import { _, language, ngettext } from "../../core/scripts/i18n.js";
import { GRADES, gradeChip } from "./choices.js";
import { reasonView } from "./reason.js";
import { drawReplay, habitNote, isRight } from "./replay.js";
import { costOf, markOf, when } from "./study.js";

/** @typedef {(index: number) => void} Visit */

/** Fill `root`, and go to the pick that the reader was at. @param {HTMLElement} root @param {Study} study */
export function drawReport(root, study) {
  const { element, visit } = drawReplay(study);
  const moments = study.review.moments.map((index) => moment(study, index, visit));
  fill(
    root,
    h("div.review-top", null, overview(study, visit), chances(study)),
    h("section.stack", null, h("h2", null, _("The moments that mattered")), h("ol.review-moments", null, moments)),
    element,
  );
  if (study.at !== null) visit(study.at, true);
}

/** @param {Study} study @param {Visit} visit */
function overview(study, visit) {
  const { seat, totals, end, accuracy, verdicts } = study.review;
  const values = { name: study.record.names[seat], points: totals[seat] };
  const outcome =
    end === 1
      ? _("{name} won, with {points} points", values)
      : end
        ? _("{name} shared the win, with {points} points", values)
        : _("{name} finished with {points} points", values);
  const score = Math.round(accuracy);
  const grades = Object.keys(GRADES).filter((grade) => verdicts[grade]);
  const practice = h("div.review-practice");
  study.watch(() => fill(practice, invitation(study, visit)));
  return h(
    "section.panel.stack",
    null,
    h("h2", null, outcome),
    h(
      "div.review-accuracy",
      null,
      h("p.review-dial", { vars: { "--share": `${accuracy}%` }, "aria-hidden": true }, h("b", null, score)),
      h(
        "div",
        null,
        h("h3", { id: "accuracy" }, _("Accuracy: {score} of 100", { score })),
        h(
          "p.small",
          null,
          _("It measures the picks, not the result. The coach scores 100, and picking blindly about 50."),
        ),
      ),
    ),
    h(
      "p.row",
      null,
      grades.map((grade) => gradeChip(grade, ` × ${verdicts[grade]}`)),
    ),
    practice,
  );
}

/** @param {Study} study @param {Visit} visit */
function invitation({ untried, answers, review }, visit) {
  if (untried.length) {
    const words = ngettext("Learn from your mistake", "Learn from your {n} mistakes", untried.length);
    return h("button.button.primary", { id: "learn", onclick: () => visit(untried[0]) }, words);
  }
  const values = { found: review.slips.filter((slip) => answers[slip]).length, slips: review.slips.length };
  const words = values.slips ? _("Mistakes put right: {found} of {slips}.", values) : _("No mistakes. Well played!");
  return h("p.notice.good", null, words);
}

/** @param {Study} study */
function chances({ review }) {
  const { picks, end, seat } = review;
  /** @param {string} name @param {(number | null)[]} values @param {number} colour */
  const line = (name, values, colour) => ({ name, values: [...values, end], seat: colour });
  const best = picks.map((pick) => pick.table_chance ?? pick.win_chance);
  const likely = picks.map((pick) => pick.likely_chance);
  const series = [line(_("Playing on very well"), best, seat)];
  if (likely[0] !== null) series.unshift(line(_("Playing on at this game's accuracy"), likely, seat === 7 ? 6 : 7));
  const luck = (review.luck / picks.length)
    .toLocaleString(language, { style: "percent", signDisplay: "exceptZero", maximumFractionDigits: 1 })
    .replace("-", "−");
  return h(
    "section.panel.stack",
    null,
    lineChart({
      title: _("Winning chance, by round and turn"),
      labels: [...picks.map((pick) => `${pick.round + 1}.${pick.turn + 1}`), _("End")],
      series,
      format: percent,
      min: 0,
      max: 1,
    }),
    h(
      "p.small",
      { id: "assumes" },
      review.assumes,
      " ",
      series.length > 1 && _("The dashed line allows for slips like this game's."),
    ),
    // Luck is measured among strong players, so a weak bot's every slip would count as the reader's good fortune.
    series.length === 1 &&
      h("p.small.muted", null, _("Luck, from the deals and the other players' picks: {luck} a pick.", { luck })),
  );
}

/** @param {Study} study @param {number} index @param {Visit} visit */
function moment(study, index, visit) {
  const pick = study.review.picks[index];
  const [played, best] = [markOf(pick), pick.moves[0]];
  const onclick = () => visit(index);
  const heading = h("h3", null, when(pick), " ", gradeChip(pick.verdict));
  const story = isRight(played) ? _("“{name}” was the right pick.", played) : costOf(pick, played);
  const explained = isRight(played) ? played : best;
  const question = [h("p", null, story), h("p.row", null, h("button.button.small", { onclick }, _("Try it again")))];
  const answer = [
    h("p", null, story, " ", explained !== played && h("strong", null, _("Better: “{name}”.", best))),
    reasonView({ name: explained.name, ask: study.asking(index, explained) }),
    pick.habit && habitNote(pick.habit),
    h(
      "p.row",
      null,
      h("button.button.small", { onclick }, _("See the table")),
      !pick.habit && h("a", { href: `/learn/lesson/${pick.played.theme}` }, _("Read the lesson")),
    ),
  ];
  const element = h("li.panel.stack");
  study.watch(() => fill(element, heading, study.untried.includes(index) ? question : answer));
  return element;
}
