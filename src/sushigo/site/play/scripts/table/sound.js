// @ts-check
/** Small sounds, made on the spot from a few notes. They are on for a child, and offered once to anyone else. */

/** @import { Table } from "./table.js" */
import { fill, h } from "../../../core/scripts/dom.js";
import { _ } from "../../../core/scripts/i18n.js";
import { changeSetting, setting } from "./saved.js";

/** Each tune's notes, in semitones above the A at 440 Hz. */
const TUNES = {
  tap: [7],
  pick: [3, 10],
  reveal: [3, 7, 10, 15],
  pass: [-2, -5],
  set: [15, 19, 22, 27, 22, 27],
  call: [22, 22, 27],
  tick: [19],
  turn: [10, 15],
  fanfare: [3, 7, 10, 15, 10, 15, 19, 22, 27],
};
const BEAT = 0.085;
/** An offer that nobody answers goes away for good after this many steps. */
const OFFERED_STEPS = 3;

/** @typedef {keyof typeof TUNES} Tune */

/** @type {AudioContext | undefined} */
let audio;
let childPlays = false;
/** When the last tune ends, by the audio's clock. */
let busyUntil = 0;

export const soundIsOn = () => setting("sound") || (childPlays && !setting("soundChosen"));

/** @param {boolean} on */
export function chooseSound(on) {
  changeSetting("sound", on);
  changeSetting("soundChosen", true);
  wake();
  play("pick");
}

/** An iPhone starts sound only from within a tap, and stops it whenever the page is put away. */
function wake() {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {Tune} tune */
export function play(tune) {
  if (!audio || !soundIsOn()) return;
  // One tune may wait for another; more would pile up while the sound is stopped.
  const start = Math.max(audio.currentTime, busyUntil);
  if (start > audio.currentTime + 6 * BEAT) return;
  for (const [beat, semitones] of TUNES[tune].entries()) pluck(audio, 440 * 2 ** (semitones / 12), start + beat * BEAT);
  busyUntil = start + TUNES[tune].length * BEAT;
}

/** @param {AudioContext} context @param {number} frequency @param {number} start */
function pluck(context, frequency, start) {
  const string = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.12, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
  string.connect(volume).connect(context.destination);
  string.start(start);
  string.stop(start + 0.3);
}

/** The offer lies above the hand, and holds nothing up. @param {Table} table */
export function offerSound(table) {
  const panel = table.panel("sound");
  /** @type {number | undefined} */
  let since;

  /** @param {boolean} on @param {string} label */
  function answer(on, label) {
    const onclick = () => {
      chooseSound(on);
      fill(panel);
    };
    return h("button.button.small", { id: on ? "sound-on" : "sound-off", class: !on && "quiet", onclick }, label);
  }

  const speaker = h("img", { src: "/static/icons/speaker.svg", alt: "", width: 22, height: 22 });
  const offer = h(
    "div.sound-offer",
    null,
    speaker,
    _("Play with sound?"),
    answer(true, _("Yes")),
    answer(false, _("No")),
  );

  table.on("render", ({ view, table: { mine, seats } }) => {
    childPlays = mine.some((seat) => seats[seat].helpers);
    since ??= view.step;
    if (offer.isConnected && view.step >= since + OFFERED_STEPS) changeSetting("soundOffered", true);
    const settled = soundIsOn() || setting("soundChosen") || setting("soundOffered");
    if (settled || view.over) fill(panel);
    else if (!offer.isConnected) fill(panel, offer);
  });
}

for (const type of ["click", "touchend", "keydown"]) addEventListener(type, wake, true);
