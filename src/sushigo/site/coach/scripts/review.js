// @ts-check
/** The review page: gets a record, has the server judge one seat's picks, and shows the report. */

import { answerTo } from "../../core/scripts/api.js";
import { $, fill, h, pause } from "../../core/scripts/dom.js";
import { _, language } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { drawReport } from "./report.js";
import { forgetStudy, Study, savedStudy } from "./study.js";

/** @typedef {Partial<import("./study.js").Saved>} Place */

const TRIES = 3;

const root = $("#review");
const seatChoice = /** @type {HTMLSelectElement} */ ($("#review-seat"));
const status = $("#review-status");

/** @type {any} */
let record = JSON.parse(root.dataset.record ?? "null");
let running = new AbortController();

/** @param {string} action @param {BodyInit} body @param {AbortSignal} [signal] */
const send = (action, body, signal) =>
  answerTo(`/review/upload/${action}`, { method: "POST", headers: { Accept: "application/json" }, body, signal });

/** The events of a stream, until it ends or breaks. @param {Response} response */
async function* events(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(() => null);
  let rest = "";
  for (let chunk = await read(); chunk && !chunk.done; chunk = await read()) {
    const parts = (rest + chunk.value).split("\n\n");
    rest = parts.pop() ?? "";
    for (const part of parts) yield JSON.parse(part.replace(/^data: /, ""));
  }
}

/** A phone may lose its connection or stop a worker part of the way, so ask again. @param {AbortSignal} signal */
async function* reviewEvents(signal) {
  for (let tried = 0; tried < TRIES; tried++) {
    if (tried) await pause(1000);
    yield* events(await send(`run?seat=${seatChoice.value}`, JSON.stringify(record), signal));
  }
}

/** @param {unknown} error */
const complain = (error) => fill(status, h("p.notice.bad", { role: "alert" }, /** @type {Error} */ (error).message));

/** Take away the last review, finished or not. */
function startAfresh() {
  running.abort();
  running = new AbortController();
  fill(status);
  fill($("#report"));
  return running.signal;
}

/** @param {Place} place Where to open the review, which it may already hold. */
async function review(place) {
  if (place.review && place.language === language) {
    return drawReport($("#report"), new Study(record, place.review, place));
  }
  const signal = startAfresh();
  const bar = h("progress", { "aria-label": _("Reviewing") });
  const wait = oneDevice
    ? _("Getting ready…")
    : _("Getting ready. The first review on a new install takes up to a minute.");
  const words = h("p", null, wait);
  fill(status, h("div.panel.stack", null, words, bar));
  try {
    for await (const event of reviewEvents(signal)) {
      if (event.error) throw new Error(event.error);
      if (event.review) {
        fill(status);
        return drawReport($("#report"), new Study(record, event.review, place));
      }
      if (!event.done) continue;
      fill(words, _("Looking at pick {done} of {of}…", { done: event.done + 1, of: event.of }));
      Object.assign(bar, { value: event.done, max: event.of });
    }
    throw new Error(_("The review was cut short. Reload the page to try again."));
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

/** @param {number} seat @param {Place} [place] */
function open(seat, place = {}) {
  fill(
    seatChoice,
    record.names.map((/** @type {string} */ name, /** @type {number} */ value) => h("option", { value }, name)),
  );
  seatChoice.value = String(seat);
  $("#review-who").hidden = false;
  review(place);
}

seatChoice.addEventListener("change", () => review({}));
$("#review-file")?.addEventListener("change", async (/** @type {any} */ { target }) => {
  if (!target.files.length) return;
  const signal = startAfresh();
  forgetStudy();
  $("#review-who").hidden = true;
  try {
    record = await (await send("check", target.files[0], signal)).json();
    open(0);
  } catch (error) {
    if (signal.aborted) return;
    complain(new Error(`${target.files[0].name}: ${/** @type {Error} */ (error).message}`));
    target.value = ""; // so that the same file, once mended, counts as a change
  }
});

const saved = savedStudy();
if (saved) {
  record = saved.record;
  open(saved.review.seat, saved);
} else if (record) {
  const [seat, pick] = ["seat", "pick"].map((name) => new URLSearchParams(location.search).get(name));
  open(Number(seat && seat in record.names ? seat : root.dataset.seat), pick ? { at: Number(pick) } : {});
}
