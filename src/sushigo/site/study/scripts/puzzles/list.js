// @ts-check
/** The puzzles' front page, which the site draws afresh whenever a filter, the player or their progress changes. */

import { answerTo } from "../../../core/scripts/api.js";
import { $, $$, announce, toast } from "../../../core/scripts/dom.js";
import { address } from "../../../core/scripts/site.js";
import { onPlayer } from "../../../players/scripts/current.js";
import { broughtChanges } from "../practice/progress.js";

const LOOK_AGAIN_MS = 2500;

const form = /** @type {HTMLFormElement} */ ($("#filters"));
const query = new URLSearchParams(location.search);
let asked = 0;

/** Only the parts that differ are replaced, so that the keyboard stays where it is. */
async function refresh() {
  const [turn, path] = [++asked, `/puzzles?${query}`.replace(/\?$/, "")];
  const page = new DOMParser().parseFromString(await (await answerTo(path)).text(), "text/html");
  if (turn !== asked) return;
  for (const part of $$("[data-fresh]")) {
    const fresh = $(`#${part.id}`, page);
    if (!fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  history.replaceState(null, "", address(path));
  awaitReviews();
}

const refreshOrTell = () => refresh().catch((error) => toast(error.message, "bad"));

function awaitReviews() {
  const turn = asked;
  if ($("#reviewing")) setTimeout(() => turn === asked && refreshOrTell(), LOOK_AGAIN_MS);
}

form.addEventListener("change", async () => {
  for (const [name, value] of new FormData(form)) {
    if (value) query.set(name, String(value));
    else query.delete(name);
  }
  await refreshOrTell();
  announce($("#count").textContent ?? "");
});
onPlayer(() => {
  query.delete("player");
  refreshOrTell();
});
addEventListener("pageshow", (event) => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (event.persisted || visit?.type === "back_forward") refreshOrTell();
});
broughtChanges.then((any) => (any ? refreshOrTell() : undefined));
awaitReviews();
