// @ts-check
/** Stepping through a review's picks. A slip is first a question, and shows its answer only once it has been tried. */

/** @import { Mark, Pick, Study } from "./study.js" */
import { $, announce, calm, fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { startTable } from "../../play/scripts/setup/start.js";
import { choiceRow, GRADES, gradeChip } from "./choices.js";
import { firstCard, movePicker } from "./picker.js";
import { drawPosition } from "./position.js";
import { costOf, markOf, when } from "./study.js";

const OTHERS_SHOWN = 2;

/** @param {{verdict: string}} graded */
export const isRight = ({ verdict }) => GRADES[verdict].kind === "good";

/** @param {NonNullable<Pick["habit"]>} habit */
export const habitNote = ({ name, advice, lesson }) =>
  h(
    "p.review-habit",
    null,
    h("strong", null, name, "."),
    ` ${advice} `,
    h("a", { href: `/learn/lesson/${lesson}` }, _("Read the lesson")),
  );

/** @param {Study} study */
export function drawReplay(study) {
  const { picks } = study.review;
  const title = h("h3", { "aria-live": "polite" });
  const stage = h("div.review-stage");
  const marks = picks.map((pick, index) => {
    const { word, sign, kind } = GRADES[pick.verdict];
    return h(`button.chip.${kind}`, { "aria-label": `${when(pick)}: ${word}`, onclick: () => show(index) }, sign);
  });
  const step = (/** @type {number} */ by) => show((study.at ?? 0) + by);

  function draw() {
    const index = study.at ?? 0;
    for (const [at, mark] of marks.entries()) mark.ariaCurrent = at === index ? "step" : null;
    fill(title, when(picks[index]));
    const untried = study.untried.includes(index);
    stage.classList.toggle("asking", untried);
    fill(stage, untried ? question(study, index, reveal) : answer(study, index, visit));
    const [played, best] = [markOf(picks[index]), picks[index].moves[0]];
    label(stage, played, h(`span.chip.${GRADES[played.verdict].kind}`, null, _("Picked")));
    if (!untried && !isRight(played) && firstCard(best) !== firstCard(played)) label(stage, best, gradeChip("best"));
  }

  /** @param {number} index */
  function show(index) {
    study.goTo(index);
    draw();
  }

  /** @param {string[] | null} found */
  function reveal(found) {
    const index = study.at ?? 0;
    study.answer(index, found);
    show(index);
    $("#verdict", stage).focus({ preventScroll: true });
    $("#verdict > *", stage).scrollIntoView({ block: "center", behavior: calm() ? "auto" : "smooth" });
  }

  /** @param {number} index @param {boolean} [atOnce] */
  function visit(index, atOnce = calm()) {
    show(index);
    viewer.focus({ preventScroll: true });
    viewer.scrollIntoView({ behavior: atOnce ? "instant" : "smooth" });
  }

  const onkeydown = (/** @type {KeyboardEvent} */ { key, altKey, metaKey }) => {
    if (!altKey && !metaKey && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
  };
  const steps = h(
    "div.review-steps",
    null,
    h("button.button.small", { id: "earlier", onclick: () => step(-1) }, _("Earlier")),
    title,
    h("button.button.small", { id: "later", onclick: () => step(1) }, _("Later")),
  );
  const viewer = h("div.stack", { id: "replay", tabindex: -1 }, steps, stage);
  const heading = h("h2", null, _("Step through the game"));
  draw();
  return { element: h("section.stack", { onkeydown }, heading, h("div.review-marks", null, marks), viewer), visit };
}

/** Point out a move's card in the hand itself. @param {HTMLElement} stage @param {Mark} mark @param {HTMLElement} chip */
const label = (stage, mark, chip) =>
  $(`.position-hand [data-card="${firstCard(mark)}"]:not(:has(.chip))`, stage)?.append(chip);

/** @param {Study} study @param {number} index @param {(found: string[] | null) => void} reveal */
function question(study, index, reveal) {
  const pick = study.review.picks[index];
  const played = markOf(pick);
  const reply = h("p.notice.warn", { id: "reply" });

  /** @param {Mark} mark */
  function attempt(mark) {
    if (isRight(mark) || (mark.verdict === "good" && 2 * mark.cost <= played.cost)) return reveal(mark.move);
    const words = mark === played ? _("That is the pick that was played.") : costOf(pick, mark);
    fill(reply, "✗ ", words, " ", _("Try another."));
    announce(reply.textContent ?? "");
    reply.scrollIntoView({ block: "nearest", behavior: calm() ? "auto" : "smooth" });
  }

  return [
    h(
      "p.review-ask.panel",
      null,
      gradeChip(played.verdict),
      ` ${costOf(pick, played)} `,
      h("strong", null, _("Can you find a better pick?")),
    ),
    movePicker(pick.position, pick.moves, attempt),
    h(
      "div.stack",
      null,
      reply,
      h(
        "p.row",
        null,
        h("button.button.small", { id: "show-answer", onclick: () => reveal(null) }, _("Show the answer")),
        playOn(study, pick),
      ),
    ),
  ];
}

/** @param {Study} study @param {number} index @param {(index: number) => void} visit */
function answer(study, index, visit) {
  const pick = study.review.picks[index];
  const [played, best] = [markOf(pick), pick.moves[0]];
  const move = study.answers[index];
  const found = move && markOf(pick, move);
  const rest = pick.moves.filter((mark) => ![played, best, found].includes(mark) && mark.name !== best.name);
  const others = [...new Set([best, found ?? best, ...rest])].filter((mark) => mark !== played);
  const row = (/** @type {Mark} */ mark) => {
    const shown = { loss: mark.cost, grade: mark.verdict, why: "", theme: "", ask: study.asking(index, mark) };
    return choiceRow({ ...mark, ...shown }, gradeChip(mark.verdict));
  };
  const next = study.untried.find((slip) => slip > index) ?? study.untried[0];
  const praise = found && isRight(found) ? _("You found it: “{name}”.", found) : _("“{name}” is better.", found ?? {});
  return [
    drawPosition(pick.position),
    h(
      "div.panel.stack",
      { id: "verdict", tabindex: -1 },
      found && h("p.notice.good", null, "✓ ", praise),
      h("h4", null, _("The pick")),
      h("ul.coach-choices", null, row(played)),
      pick.habit && h("p.small", null, costOf(pick, played)),
      h("h4", null, pick.exact ? _("Other picks, solved exactly") : _("Other picks, estimated")),
      h("ul.coach-choices", null, others.slice(0, OTHERS_SHOWN).map(row)),
      h("p.small.muted", { id: "outlook" }, outlook(pick) ?? study.review.assumes),
      pick.habit && habitNote(pick.habit),
      pick.habit &&
        next !== undefined &&
        h("button.button.primary", { id: "next-slip", onclick: () => visit(next) }, _("Next mistake")),
      h("h4", null, _("What came next")),
      h("p.small", null, pick.then.join(" ")),
      h(
        "p.row",
        null,
        playOn(study, pick),
        pick.board &&
          h(
            "a.button.small",
            { id: "try-lines", href: pick.board, onclick: () => study.goTo(index) },
            _("Try lines on the board"),
          ),
      ),
    ),
  ];
}

/** Against weak bots every pick wins, so the rows keep to the chances that they are graded by. @param {Pick} pick */
function outlook({ table_chance: chance }) {
  if (chance === null) return null;
  const n = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  return _("These figures are against experts. At this table, good play wins about {n} times in 100.", { n });
}

/** The same bots take their seats again, and `hard` takes those of other people. @param {Study} study @param {Pick} pick */
function playOn(study, pick) {
  const { record, review } = study;
  const { seat } = review;
  // The host is seated first, and then changes places with the bot in `seat`.
  const bots = record.names.map((/** @type {string} */ _name, /** @type {number} */ at) => {
    return record.bots[at === seat ? 0 : at] ?? "hard";
  });
  const onclick = () => {
    study.goTo(review.picks.indexOf(pick));
    startTable(button, { record, step: pick.step, seat, bots: bots.slice(1) });
  };
  const button = h("button.button.small", { id: "play-on", onclick }, _("Play on from here"));
  return button;
}
