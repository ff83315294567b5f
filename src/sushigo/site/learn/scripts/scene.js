// @ts-check
/** Plays a lesson's scene on the table page. The server has played it through; this shows it a beat at a time. */

/** @import { Link } from "../../play/scripts/connection.js" */
/** @import { Table } from "../../play/scripts/table/table.js" */
import { get } from "../../core/scripts/api.js";
import { $, fill, h, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { startTable } from "../../play/scripts/table/main.js";
import { progress } from "../../play/scripts/table/saved.js";
import { say } from "./bubble.js";
import { setUpQuestions } from "./question.js";

/**
 * @typedef {object} Beat
 * @property {string} say @property {string[]} play @property {string | null} find @property {boolean} point
 * @property {Record<string, string>} wrong @property {string | null} otherwise @property {State[]} states
 */

const check = /** @type {HTMLDialogElement} */ ($("#check"));
const { lesson, title, step, exit, invite, players } = check.dataset;

/** @type {Beat[]} The beat on the screen, then those to come. */
let beats = [];
/** @type {(state: State) => void} */
let show = () => {};

/** @type {Link} */
const link = { state: null, heardAt: 0, status: "live", move: async () => {}, post: async () => {}, sit() {} };

/** @param {Table} table */
function teach(table) {
  function offerDeal() {
    const counts = (players ?? "").split(" ");
    const buttons = counts.map((count) =>
      h("button.button.primary.big", { "data-players": count, onclick: () => deal(`?players=${count}`) }, count),
    );
    document.body.classList.add("undealt");
    say(table, invite ?? "", { with: buttons, kind: "wide" });
  }

  /** @param {string} query */
  async function deal(query) {
    const loaded = await get(`/learn/lesson/${lesson}/scene${query}`).catch((error) => toast(error.message, "bad"));
    if (!loaded || beats.length) return;
    beats = loaded;
    document.body.classList.remove("undealt");
    progress(table.code).setRounds(beats[0].states[0].view.round);
    beginBeat();
  }

  function nextBeat() {
    beats.shift();
    beginBeat();
  }

  /** A beat with new cards to show speaks once they are drawn. */
  function beginBeat() {
    const { states } = beats[0];
    for (const state of states) {
      link.state = state;
      show(state);
    }
    if (!states.length) speak();
  }

  function speak() {
    const beat = beats[0];
    document.body.classList.toggle("looking", !beat.play.length);
    say(table, beat.say, { with: beats.length > 1 ? [] : [checkButton()], kind: "wide" });
    pointAt(beat.point ? beat.play[0] : null);
    $("#to-check")?.focus({ preventScroll: true });
    document.body.dataset.beatsLeft = String(beats.length - 1);
  }

  const checkButton = () =>
    h("button.button.primary", { id: "to-check", onclick: () => check.showModal() }, _("Check yourself"));

  /** @param {string | null} card */
  const pointAt = (card) => table.mark("guide", card ? { [card]: { text: _("This one"), kind: "good" } } : {});

  /** @param {string} tried A card or a move, as the content files write it. */
  function correct(tried) {
    const { wrong, otherwise, play, find } = beats[0];
    say(table, wrong[tried] ?? otherwise ?? beats[0].say, { kind: "again" });
    pointAt(find ?? play[0]);
  }

  table.on("render", (state) => {
    fill($("#progress"), h("span", null, title), " ", h("small", null, step || $("#progress span")?.textContent));
    if (state === link.state && !state.view.over) speak();
  });

  table.on("select", ([card]) => {
    if (!card || !beats[0].find) return;
    if (card === beats[0].find) nextBeat();
    else correct(card);
  });

  table.on("beforeMove", (move) => {
    const { play } = beats[0];
    if (play.length && String(move) !== String(play)) correct(move.join(" "));
    return String(move) === String(play);
  });

  table.on("gameEnd", (actions) => {
    fill(table.panel("guide"));
    fill(actions, h("p.closing", null, beats[0].say), checkButton());
    document.body.dataset.beatsLeft = "0";
  });

  table.options.badges = true;
  document.body.classList.add("in-lesson");
  document.body.classList.toggle("unaided", !step);
  fill($("#progress"), h("span", null, title), " ", h("small", null, step));
  fill($("#table-menu-title"), title);
  table.tool(h("a.button.small", { href: exit }, _("Leave")));
  setUpQuestions();
  link.move = async () => nextBeat();
  if (invite) offerDeal();
  else deal("");
}

startTable({
  transport(_code, { onState }) {
    show = onState;
    return link;
  },
  plugins: [teach],
});
