// @ts-check
/** What the player has done of the lessons, and the child of the little games. */

import { $, $$ } from "../../core/scripts/dom.js";
import { change, isDone, kids, newSitting, onProgress, sync, valuesOf } from "../../study/scripts/practice/progress.js";

export { isDone, onProgress };

const sitting = newSitting();

/** @param {string} name Such as "lesson:wasabi" or "kids:tempura". */
export function finish(name) {
  if (!isDone(name)) change([name], 1);
  showProgress();
}

export const drillsDone = () =>
  [...valuesOf(true)].reduce((sum, [name, count]) => sum + (name.startsWith("drills:") ? count : 0), 0);

export const finishDrill = () => change([sitting], (valuesOf(true).get(sitting) ?? 0) + 1);

/** The children's stars are kept: they are not a grown-up's to lose by accident. */
export function forgetLessons() {
  change([...valuesOf(false).keys()], 0);
  showProgress();
}

/** Tick whatever on the page is done, and mark the first thing that is not. */
export function showProgress() {
  const things = $$("[data-progress]");
  const next = things.find((thing) => !isDone(thing.dataset.progress ?? ""));
  for (const thing of things) {
    $(".tick", thing).hidden = !isDone(thing.dataset.progress ?? "");
    thing.classList.toggle("next", thing === next);
  }
}

export const kidsSettings = kids.get;

/** @param {Partial<ReturnType<typeof kidsSettings>>} changes */
export const changeKidsSettings = (changes) => kids.set({ ...kids.get(), ...changes });

onProgress(showProgress);
sync();
