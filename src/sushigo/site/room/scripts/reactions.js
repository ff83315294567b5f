// @ts-check
/** A few friendly things to say to people on other devices, and a nudge for whoever the table waits for. */

/** @import { Table } from "../../play/scripts/table/table.js" */
import { ApiError } from "../../core/scripts/api.js";
import { checkbox, fill, h, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { inCompany } from "../../play/scripts/table/people.js";
import { button, redraw, select } from "./controls.js";
import { awaitedElsewhere, namesOf, onOtherDevices } from "./others.js";
import { changeSetting, setting } from "./saved.js";

/** @type {Record<Exclude<ReactionId, "nudge">, [emoji: string, words: string]>} */
const PRESETS = {
  hello: ["👋", _("Hello!")],
  yum: ["😋", _("Yum!")],
  bravo: ["👏", _("Well played!")],
  wow: ["😮", _("Wow!")],
  oops: ["🙈", _("Oops!")],
  thinking: ["🤔", _("Let me think…")],
  thanks: ["💛", _("Thank you!")],
  "good-game": ["🤝", _("Good game!")],
};
const BELL = "🔔";

/** @param {string} symbol */
const emoji = (symbol) => h("span.emoji", { "aria-hidden": "true" }, symbol);

/** @param {Table} table */
export function reactions(table) {
  if (oneDevice) return;
  /** @type {number | null} Who speaks for a shared device: whoever last held it, unless they say otherwise. */
  let speaker = null;
  const who = h("div");
  const nudges = h("div.stack");
  const mutes = [h("div"), table.menuItem(h("div", { hidden: true }))];
  const presets = Object.entries(PRESETS).map(([id, [symbol, words]]) =>
    h("button.button", { "data-reaction": id, onclick: () => send(id) }, emoji(symbol), words),
  );
  const head = h(
    "form.row.spread",
    { method: "dialog" },
    h("h2", { id: "reactions-title" }, _("Say something")),
    h("button.button.small", null, _("Close")),
  );
  const sheet = h(
    "dialog.reactions",
    { "aria-labelledby": "reactions-title" },
    h("div.stack", null, head, who, h("div.presets", null, presets), nudges, mutes[0]),
  );
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  document.body.append(sheet);
  const opener = table.tool(
    h(
      "button.bar-button",
      { id: "react", hidden: true, "aria-label": _("Say something"), "aria-haspopup": "dialog", onclick: open },
      h("img", { src: "/static/icons/bubble.svg", alt: "", width: 26, height: 26 }),
    ),
  );
  for (const box of mutes) fill(box, checkbox("muted", _("Mute reactions and nudges"), setting("muted"), mute));

  table.on("hear", ({ table: about }) => {
    if (!sheet.open) speaker = about.seat ?? speaker;
    if (speaker === null || !about.mine.includes(speaker)) speaker = about.mine[0] ?? null;
    opener.hidden = speaker === null || !onOtherDevices(about);
    mutes[1].hidden = !(inCompany(about) && onOtherDevices(about));
    if (sheet.open) draw(about);
  });

  table.on("reaction", ({ seat, id, nudged }) => {
    const about = table.link.state?.table;
    if (!about || (setting("muted") && !about.mine.includes(seat))) return;
    const [symbol, words] =
      id === "nudge" ? [BELL, _("Your turn, {names}!", { names: namesOf(about, nudged) })] : PRESETS[id];
    const { name } = about.seats[seat];
    table.say(seat, [emoji(symbol), " ", words], `${name}: ${words}`);
    const forMe = nudged.some((at) => about.mine.includes(at));
    if (forMe) toast(_("{name} is waiting for you.", { name }));
    table.sound(forMe ? "turn" : "tap");
  });

  function open() {
    if (table.link.state) draw(table.link.state.table);
    sheet.showModal();
  }

  /** @param {About} about */
  function draw(about) {
    const awaited = awaitedElsewhere(about);
    const here = awaited.filter((seat) => about.seats[seat].online);
    const away = awaited.filter((seat) => !about.seats[seat].online);
    const nudge = _("Nudge {names}", { names: namesOf(about, here) });
    redraw(nudges, [nudge, here, away], () => [
      here.length > 0 && h("button.button", { id: "nudge", onclick: () => send("nudge") }, emoji(BELL), nudge),
      away.length > 0 && outOfReach(about, away),
    ]);
    /** @type {[number | null, string][]} */
    const sharers = about.mine.map((seat) => [seat, about.seats[seat].name]);
    const choose = (/** @type {number | null} */ seat) => {
      speaker = seat;
    };
    const label = _("Who says it");
    const picker = () => h("label.field", null, label, select("speaker", label, sharers, speaker, choose));
    redraw(who, [sharers, speaker], () => sharers.length > 1 && picker());
  }

  /** The same switch is here and in the table's menu. @param {boolean} on */
  function mute(on) {
    changeSetting("muted", on);
    for (const box of mutes) for (const input of box.querySelectorAll("input")) input.checked = on;
  }

  /** @param {string} reaction */
  async function send(reaction) {
    sheet.close();
    try {
      await table.link.post("reactions", { reaction, seat: speaker });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const patience = reaction === "nudge" ? _("They have just been nudged.") : _("That is a lot at once.");
      toast(error.status === 429 ? `${patience} ${_("Wait a moment.")}` : error.message, "warn");
    }
  }
}

/** A nudge reaches only an open page. For the rest, a grown-up can send the link by other means. @param {About} about @param {number[]} away */
function outOfReach(about, away) {
  const text = _("A nudge cannot reach {names}: the game is not open there.", { names: namesOf(about, away) });
  const reminder = { text: _("It is your turn in our game of Sushi Go!"), url: about.link };
  const mayShare = "share" in navigator && !about.mine.some((seat) => about.seats[seat].helpers);
  const share = () => navigator.share(reminder).catch(() => {}); // rejects when the person thinks better of it
  return [h("p.small.muted", null, text), mayShare && button(_("Send a reminder"), share)];
}
