/** Endless counting practice. */

import { get } from "../../core/scripts/api.js";
import { $, $$, fill, h } from "../../core/scripts/dom.js";
import { _, ngettext } from "../../core/scripts/i18n.js";
import { countTogether } from "./counting.js";
import { changeKidsSettings, drillsDone, finishDrill, kidsSettings, onProgress } from "./saved.js";

const levels = /** @type {HTMLInputElement[]} */ ($$("#levels input"));

function drawStars() {
  const done = drillsDone();
  fill(
    $("#stars"),
    done > 0 && [h("span", { "aria-hidden": "true" }, "★ "), ngettext("{n} table counted", "{n} tables counted", done)],
  );
}

function addStar() {
  finishDrill();
  drawStars();
}

/** A change of level starts another run, which takes this one's place on the page. */
async function practise() {
  const level = levels.find((one) => one.checked)?.value;
  const place = h("div.counting");
  fill($("#drill"), place);
  while (place.isConnected) {
    const count = await get(`/learn/kids/${level}/drill`).catch((error) => offerRetry(place, error));
    if (!count || !place.isConnected) return;
    await countTogether(place, count, _("Another!"), addStar);
  }
}

/** @param {HTMLElement} place @param {Error} error */
function offerRetry(place, error) {
  fill(place, h("p.notice.warn", null, error.message), h("button.button", { onclick: practise }, _("Try again")));
}

for (const level of levels) {
  if (level.value === kidsSettings().drill) level.checked = true;
  level.addEventListener("change", () => {
    changeKidsSettings({ drill: level.value });
    practise();
  });
}
drawStars();
onProgress(drawStars);
practise();
