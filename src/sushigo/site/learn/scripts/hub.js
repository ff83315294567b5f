/** The list of lessons: where to carry on, and how to start afresh. */

import { $, $$, ask, fill } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { forgetLessons, isDone, onProgress } from "./saved.js";

function draw() {
  const lessons = $$("a[data-progress]");
  const left = lessons.filter((lesson) => !isDone(lesson.dataset.progress ?? ""));
  const done = lessons.length - left.length;
  const carryOn = $("#carry-on");
  const label = left.length ? _("Next: {title}", { title: $("b", left[0]).textContent }) : _("Play a game");
  carryOn.setAttribute("href", left[0]?.getAttribute("href") ?? address("/"));
  fill(carryOn, done ? label : _("Start playing")).classList.toggle("big", !done);
  // A player's page counts the lessons proper, without the first game and the other pages that earn a tick.
  const proper = lessons.filter((lesson) => lesson.dataset.progress?.startsWith("lesson:"));
  const tally = { done: proper.filter((lesson) => !left.includes(lesson)).length, all: proper.length };
  fill($("#tally"), _("{done} of {all} lessons done.", tally));
  $("#forget").hidden = !done;
}

async function startAfresh() {
  const choices = [
    { label: _("Start afresh"), value: true },
    { label: _("Keep my progress"), value: false, primary: true },
  ];
  if (
    await ask({ title: _("Start afresh?"), body: _("Your ticks will be cleared. The children's stars stay."), choices })
  )
    forgetLessons();
  draw();
}

draw();
addEventListener("pageshow", draw);
onProgress(draw);
$("#forget").addEventListener("click", startAfresh);
