// @ts-check
/** The player's side of the counter: the hand on its belt, and the answers to a prompt. */

/** @import { Table } from "./table.js" */
import { art, card, cardFace, signed, tone, useFaces } from "../../../core/scripts/cards.js";
import { $, $$, announce, fill, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { Draft } from "./draft.js";
import { signalMore } from "./more.js";
import { confirmLabel, draftWords, waitingWords } from "./prompt.js";
import { setting } from "./saved.js";
import { play } from "./sound.js";

/** @param {Table} table */
export function setUpHand(table) {
  /** @type {Draft | null} */
  let draft = null;
  /** @type {string[] | null} The move that is on its way, or that the server holds. */
  let sent = null;
  /** @type {string | undefined} The pick that the server last said it holds. */
  let held;
  let locked = true;
  let inFlight = 0;

  const withPoints = () => table.options.previews && setting("points");

  /** Ignore taps while the table moves on. @param {boolean} hide Whether these are no longer the cards of whoever is looking. */
  function lock(hide) {
    locked = true;
    document.body.dataset.awaiting = "nothing";
    if (hide) fill($("#hand"));
  }

  /** Lay out a new position. @param {State} state */
  function draw({ view, display }) {
    const { decision } = display;
    useFaces(display.faces);
    draft = decision && new Draft(decision, view.legal);
    sent = null;
    held = undefined;
    locked = false;
    const cards = decision?.cards ?? display.hand.map((id) => ({ id }));
    const buttons = cards.map(({ id }, position) =>
      card(id, { edition: view.rules.edition, tag: "button", attrs: { onclick: () => tapCard(position) } }),
    );
    for (const leaving of $("#hand").getAnimations()) leaving.cancel();
    fill($("#hand"), buttons);
    $("#hand").classList.toggle("glance", draft?.roles.length === 0);
    fill($("#extras"), decision?.extras.map(extraButton));
    const choices = decision?.choices ?? [];
    const finer = h("div.finer", null, choices.filter((choice) => choice.within).map(choiceButton));
    fill($("#choices"), choices.filter((choice) => !choice.within).map(choiceButton), finer);
    if (decision && view.phase !== "pick") play("turn");
    if (view.legal.length === 1) draft?.restore(view.legal[0]);
  }

  /** @param {Answer} extra */
  function extraButton({ token, card: id, label }) {
    const onclick = () => change((changing) => changing.toggleExtra(token));
    return h("button.button.small.extra", { "data-token": token, onclick }, art(id), label);
  }

  /** @param {Answer} choice */
  function choiceButton({ token, card: id, label }) {
    return h(
      "button.button.small.answer",
      { "data-token": token, onclick: () => tapChoice(token) },
      art(id),
      label,
      h("b.gain"),
    );
  }

  /** Bring the marks, the words and the buttons up to date. @param {State} state */
  function refresh(state) {
    if (locked) return;
    followServer(state.table.pick);
    const deciding = draft !== null && !draft.is(sent);
    const words = draft && deciding ? draftWords(state, draft, withPoints()) : waitingWords(state, sent !== null);
    fill($("#prompt-title"), words.title);
    fill($("#prompt-help"), words.help);
    for (const [position, button] of $$("#hand .card").entries()) refreshCard(state, button, position);
    for (const button of $$("#extras button")) button.ariaPressed = String(draft?.extra === button.dataset.token);
    $("#choices").hidden = !draft?.choices.length;
    for (const button of $$("#choices button")) refreshChoice(button);
    const confirm = $("#confirm");
    confirm.hidden = !(deciding && draft?.move);
    $("#put-back").hidden = !(draft?.picks.length && draft.picks.length < draft.roles.length);
    if (draft) fill(confirm, confirmLabel(draft, withPoints()));
    document.body.dataset.awaiting = state.view.over ? "nothing" : draft && !sent ? "move" : "others";
  }

  /** A pick may come from before a reload, or from another tab. @param {string[] | null} pick */
  function followServer(pick) {
    if (inFlight || String(pick) === held) return;
    held = String(pick);
    if (pick && String(sent) !== held) draft?.restore(pick);
    sent = pick;
  }

  /** @param {State} state @param {HTMLElement} button @param {number} position */
  function refreshCard(state, button, position) {
    const id = button.dataset.card ?? "";
    const offered = draft?.decision.cards[position];
    const order = draft?.picks.indexOf(position) ?? -1;
    const points = withPoints() ? preview(position) : undefined;
    const labels = [...table.marks.values()].map((byCard) => byCard[id]).filter(Boolean);
    if (offered?.warning) labels.unshift({ text: offered.warning, kind: "warn" });
    const standing = sent && !draft?.is(sent) && $(`#hand [data-card="${sent[0]}"]`) === button;
    const role = standing ? _("Picked") : order < 0 ? "" : pickLabel(order);
    for (const old of $$(".card-badge, .card-marks", button)) old.remove();
    if (offered && points !== undefined) button.append(badge(points, offered));
    button.append(
      h(
        "span.card-marks",
        null,
        role && h("span.chip.role", null, role),
        labels.map(({ text, kind }) => h(`span.chip.${kind ?? "info"}`, null, text)),
      ),
    );
    const { name, short } = cardFace(id, state.view.rules.edition);
    const worth = points && _("scores {points} now", { points: signed(points) });
    const note = withPoints() && offered?.note;
    button.ariaLabel = [name, short, note, worth, role, ...labels.map(({ text }) => text)].filter(Boolean).join(", ");
    button.ariaPressed = String(order >= 0);
    button.ariaDisabled = String(!offered?.token);
    button.classList.toggle("barred", Boolean(draft?.roles.length) && !offered?.token);
  }

  /** Points that others can still take away get a question mark; a set shows how far along it would be. @param {number} points @param {OfferedCard} offered */
  function badge(points, { sure, instead }) {
    if (points) return h(`span.card-badge.${tone(points)}`, { class: !sure && "unsure" }, signed(points), !sure && "?");
    return instead && draft?.extra !== "double" ? h("span.card-badge.towards", null, instead) : "";
  }

  /** What this card would add, after the first of two if one is chosen. @param {number} position */
  function preview(position) {
    const token = draft?.decision.cards[position].token;
    if (!draft || !token) return undefined;
    const [first] = draft.picks;
    if (first === undefined || first === position || draft.roles.length === 1) return draft.points([token]);
    if (draft.extra !== "double") return undefined;
    const both = draft.points([draft.cards[0], token]);
    return both === undefined ? undefined : both - (draft.points([draft.cards[0]]) ?? 0);
  }

  /** @param {number} order */
  function pickLabel(order) {
    if (draft?.roles[order] === "dummy") return _("Dummy");
    if (draft?.extra === "double") return order ? _("Second") : _("First");
    if (draft?.is(sent)) return _("Picked");
    return draft?.decision.dummy ? _("Mine") : "";
  }

  /** @param {HTMLElement} button */
  function refreshChoice(button) {
    const token = button.dataset.token ?? "";
    const points = draft && withPoints() ? draft.points([...draft.cards, token]) : undefined;
    button.hidden = !draft?.choices.some((choice) => choice.token === token);
    button.ariaPressed = String(draft?.chosen.includes(token));
    fill($(".gain", button), points ? signed(points) : "");
  }

  /** @param {(draft: Draft) => void} edit */
  function change(edit) {
    if (locked || !draft || !table.state) return;
    edit(draft);
    play("tap");
    refresh(table.state);
    announce(`${$("#prompt-title").textContent}. ${$("#prompt-help").textContent}`);
    table.emit("select", draft.cards, table.state);
  }

  /** @param {number} position */
  function tapCard(position) {
    if (!draft?.decision.cards[position].token) return;
    // A second tap keeps a card: it plays the move, or leaves the card chosen while another is wanted.
    if (draft.picks.at(-1) === position && (draft.move || draft.roles.length > 1)) return void confirm();
    change((changing) => changing.toggleCard(position));
    if (setting("oneTap")) confirm();
  }

  /** @param {string} token */
  function tapChoice(token) {
    if (!draft?.decision.several && draft?.chosen.includes(token)) return void confirm();
    change((changing) => changing.toggleChoice(token));
  }

  async function confirm() {
    const move = draft?.move;
    if (locked || !move || !table.state || draft?.is(sent)) return;
    const [before, mine] = [sent, draft];
    if (document.activeElement === $("#confirm")) $("#prompt-title").focus({ preventScroll: true });
    sent = move;
    inFlight += 1;
    play("pick");
    refresh(table.state);
    const accepted = await table.send(move);
    inFlight -= 1;
    if (accepted || draft !== mine || sent !== move) return;
    sent = before;
    refresh(table.state);
  }

  /** Unchoose everything, back to the pick that was sent if there is one. */
  const putBack = () => change((changing) => (sent ? changing.restore(sent) : changing.clear()));

  signalMore($("#choices"));
  $("#confirm").addEventListener("click", confirm);
  $("#put-back").addEventListener("click", putBack);
  return { lock, draw, refresh, putBack };
}
