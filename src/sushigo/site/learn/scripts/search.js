// @ts-check
/** One search of the questions, the cards and the rules, as one types. All of them are in the page. */

import { $, $$, fill } from "../../core/scripts/dom.js";
import { ngettext } from "../../core/scripts/i18n.js";
import { searcher } from "./ranking.js";

const OPENED = 2;

const form = /** @type {HTMLFormElement} */ ($("#search"));
const box = /** @type {HTMLInputElement} */ ($("[name=q]", form));
const results = $("#results");

const entries = $$(".answers > [data-keywords]").map((element) => ({
  element,
  home: /** @type {HTMLElement} */ (element.parentElement),
  title: element.dataset.title ?? "",
  isSubject: "subject" in element.dataset,
  keywords: element.dataset.keywords ?? "",
  text: $$("[data-text]", element)
    .map((part) => part.textContent)
    .join(" "),
}));
const best = searcher(entries);

function search() {
  const category = new FormData(form).get("category");
  const found = best(box.value);
  for (const { element, home } of entries) {
    element.removeAttribute("open");
    home.append(element);
  }
  for (const { element } of found ?? []) results.append(element);
  for (const answer of $$(`details:nth-child(-n + ${OPENED})`, results)) answer.setAttribute("open", "");
  for (const section of $$("[data-category]")) {
    section.hidden = Boolean(found || (category && category !== section.dataset.category));
  }
  $("#categories").hidden = Boolean(found);
  fill($("#found"), found && ngettext("{n} answer", "{n} answers", found.length));
  $("#nothing").hidden = found?.length !== 0;
}

/** Put the query in the address, so that Back finds it again. */
function remember() {
  const here = new URL(location.href);
  here.searchParams.set("q", box.value);
  history.replaceState(null, "", here);
}

function openLinked() {
  entries.find(({ element }) => element.id && location.hash === `#${element.id}`)?.element.setAttribute("open", "");
}

box.value ||= new URLSearchParams(location.search).get("q") ?? "";
form.addEventListener("input", search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  remember();
  box.blur(); // a phone's keyboard would cover the results
});
results.addEventListener("click", remember);
addEventListener("hashchange", openLinked);
search();
openLinked();
