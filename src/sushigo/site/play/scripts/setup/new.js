// @ts-check
/** The options page: the rules, and who sits in each seat. */

/** @import { Character } from "../../../core/scripts/characters.js" */
import { characterOf } from "../../../core/scripts/characters.js";
import { $, fill, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { rulesPicker } from "../../../core/scripts/rules-picker.js";
import { oneDevice } from "../../../core/scripts/site.js";
import { stored } from "../../../core/scripts/store.js";
import { faceOf, onPlayer, playerName, whoIsHere } from "../../../players/scripts/current.js";
import { LEVELS, MATCH, matched, suggested } from "./levels.js";
import { describe, PERSON, pickOpponent } from "./picker.js";
import { startTable } from "./start.js";

const saved = stored("setup", 1, {
  rules: { edition: "base", players: 3 },
  company: "bots",
  levels: /** @type {string[]} */ ([]),
});
const last = saved.get();
const query = new URLSearchParams(location.search);
const form = /** @type {HTMLFormElement} */ ($("#new-game"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** The other seats: each one's bot, whether a person takes it on a shared device, and that person's name. */
const seats = Array.from({ length: 7 }, (_unused, index) => ({
  level: last.levels[index] in LEVELS ? last.levels[index] : MATCH,
  person: true,
  name: "",
}));
/** @type {Character | undefined} */
let match;
/** @type {import("../../../players/scripts/current.js").Player[]} */
let household = [];

const picker = rulesPicker({
  rules: { ...last.rules, edition: query.get("edition") ?? last.rules.edition },
  onChange: refresh,
});
const others = () => seats.slice(0, picker.rules().players - 1);
const isShared = () => field("company").value === "shared";
const choiceAt = (/** @type {typeof seats[0]} */ seat) => (isShared() && seat.person ? PERSON : seat.level);

function refresh() {
  const friends = field("company").value === "friends";
  fill($("#seats"), !friends && others().map(seatField));
  drawChoices();
  fill($("#problem"), picker.problem());
  fill($("#start"), friends ? _("Open the table") : _("Start the game")).ariaDisabled = String(
    picker.problem() !== null,
  );
}

/** Inside the seats' buttons, so that neither the focus nor a name being typed is disturbed. */
function drawChoices() {
  const choices = others().map(choiceAt);
  const playing = match ? matched(choices, match) : [];
  for (const [index, choice] of choices.entries()) {
    const button = $(`#seat-${index}`);
    if (!button) return;
    fill(button, describe(choice, characterOf(playing[index]))).setAttribute("value", choice);
    $(`#guest-${index}`).hidden = choice !== PERSON;
    const known = household.filter(({ named, name }) => named && name !== field("name").value.trim());
    fill(
      $(`#known-${index}`),
      known.map((player) => nameButton(player, index)),
    ).hidden = choice !== PERSON || !known.length;
  }
}

/** A game counts for the player of that very name, so a tap is safer than typing. @param {typeof household[0]} player @param {number} index */
function nameButton(player, index) {
  const onclick = () => {
    seats[index].name = player.name;
    /** @type {HTMLInputElement} */ ($(`#guest-${index}`)).value = player.name;
  };
  return h("button.button.small", { type: "button", onclick }, faceOf(player), h("bdi", null, player.name));
}

/** @param {typeof seats[0]} seat @param {number} index */
function seatField(seat, index) {
  const choose = (/** @type {string} */ choice) => {
    if (isShared()) seat.person = choice === PERSON;
    if (choice !== PERSON) seat.level = choice;
    drawChoices();
  };
  const button = h("button.opponent", {
    type: "button",
    id: `seat-${index}`,
    "aria-haspopup": "dialog",
    "aria-labelledby": `label-${index} seat-${index}`,
    onclick: () => pickOpponent({ current: choiceAt(seat), match, people: isShared(), choose }),
  });
  const name = h("input", {
    id: `guest-${index}`,
    "aria-label": _("Name for seat {seat}", { seat: index + 2 }),
    placeholder: _("Name"),
    maxlength: 20,
    value: seat.name,
    oninput: (/** @type {any} */ event) => {
      seat.name = event.target.value;
    },
  });
  const label = h("span", { id: `label-${index}` }, _("Seat {seat}", { seat: index + 2 }));
  return h("div.field", null, label, button, name, h("div.row.known-names", { id: `known-${index}` }));
}

/** If the site does not answer, "Match me" shows no face, and the start asks again. */
async function findMatch() {
  match = await suggested().catch(() => undefined);
  if (match) household = (await whoIsHere()).players;
  drawChoices();
}

/** @param {SubmitEvent} event */
function start(event) {
  event.preventDefault();
  const [rules, company, name] = [picker.rules(), field("company").value, field("name").value.trim()];
  if (picker.problem() === null) saved.set({ rules, company, levels: seats.map((seat) => seat.level) });
  const guests = others().flatMap((seat, index) =>
    choiceAt(seat) === PERSON ? [seat.name.trim() || _("Player {seat}", { seat: index + 2 })] : [],
  );
  const bots = others()
    .map(choiceAt)
    .filter((choice) => choice !== PERSON);
  startTable($("#start"), company === "friends" ? { rules, lobby: true } : { rules, bots, guests }, name);
}

field("name").value = playerName();
onPlayer(() => {
  if (document.activeElement !== field("name")) field("name").value = playerName() || field("name").value;
  findMatch();
});
const company = query.get("with") === "friends" ? "friends" : last.company;
field("company").value = oneDevice && company === "friends" ? "shared" : company;
if (query.has("with")) form.prepend($("#company")); // on a phone it would be out of sight below the rules
form.addEventListener(
  "change",
  (event) => /** @type {HTMLInputElement} */ (event.target).name === "company" && refresh(),
);
field("name").addEventListener("input", drawChoices);
form.addEventListener("submit", start);
fill($("#rules"), picker.element);
refresh();
findMatch();
