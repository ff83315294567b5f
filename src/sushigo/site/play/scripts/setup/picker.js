// @ts-check
/** Choosing who sits in a seat: a button that shows the choice, and a dialog with the ladder. */

/** @import { Character } from "../../../core/scripts/characters.js" */
import { CHARACTERS, characterOf, faceOf, nearestTo } from "../../../core/scripts/characters.js";
import { h, popUp } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { MATCH, PLAIN } from "./levels.js";

export const PERSON = "person";

/** @param {string} src */
const portrait = (src) => h("img", { src, alt: "", width: 120, height: 120, draggable: "false" });

/** The level in words, and as a row of ten plates. @param {number} level */
const rung = (level) =>
  h(
    "span.rung",
    null,
    _("Level {level}", { level }),
    h(
      "span.plates",
      { "aria-hidden": "true" },
      CHARACTERS.map((one) => h("i", { class: one.level <= level && "full" })),
    ),
  );

/**
 * A face and a few words for a choice.
 * @param {string} choice A bot, `MATCH` or `PERSON`.
 * @param {Character} [match] Whom `MATCH` stands for, once that is known.
 */
export function describe(choice, match) {
  /** @param {string} src @param {import("../../../core/scripts/dom.js").Child[]} title @param {number | undefined} level @param {string} about */
  const parts = (src, title, level, about) => [
    portrait(src),
    h("span.words", null, h("b", null, title), level && rung(level), h("small", null, about)),
  ];
  const character = characterOf(choice);
  if (character) {
    const title = [character.name, " ", h("span.muted", null, character.creature)];
    return parts(faceOf(character), title, character.level, character.habit);
  }
  if (choice === PERSON)
    return parts("/static/icons/diner-0.svg", [_("A person")], undefined, _("Shares this device."));
  if (choice === MATCH) {
    const about = match ? _("{name} is your size today.", match) : _("An opponent of your own size.");
    return parts(
      match ? faceOf(match, "happy") : "/static/icons/diner-dummy.svg",
      [_("Match me")],
      match?.level,
      about,
    );
  }
  return parts(
    "/static/icons/diner-dummy.svg",
    [PLAIN[choice]],
    undefined,
    _("Plays about as well as {name}.", nearestTo(choice)),
  );
}

/**
 * @param {{current: string, match?: Character, people: boolean, choose: (choice: string) => void}} asked
 *   `people`: whether a person may take the seat.
 */
export function pickOpponent({ current, match, people, choose }) {
  const option = (/** @type {string} */ choice) => {
    const onclick = () => {
      dialog.close();
      choose(choice);
    };
    const chosen = choice === current;
    const attributes = { type: "button", value: choice, "aria-pressed": chosen, autofocus: chosen, onclick };
    return h("button.opponent", attributes, describe(choice, match));
  };
  const options = (/** @type {string[]} */ choices) => h("div.opponents", null, choices.map(option));
  const dialog = h(
    "dialog.ladder",
    { "aria-labelledby": "ladder-title" },
    h(
      "form.row.spread",
      { method: "dialog" },
      h("h2", { id: "ladder-title" }, _("Who sits here?")),
      h("button.button.small", null, _("Close")),
    ),
    options(people ? [PERSON, MATCH] : [MATCH]),
    options(CHARACTERS.map(({ id }) => id)),
    h("details", { open: current in PLAIN }, h("summary", null, _("Bots with no habits")), options(Object.keys(PLAIN))),
  );
  popUp(dialog);
}
