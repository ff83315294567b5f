/** The list of games: when each was played, in the reader's own time zone, and taking one off the list. */

import { post } from "../../core/scripts/api.js";
import { $, $$, ask, toast } from "../../core/scripts/dom.js";
import "../../core/scripts/downloads.js";
import { _ } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
for (const button of $$(".unlist")) button.addEventListener("click", () => unlist(button));

// Whose turn it is may have changed while the list was out of sight.
const refresh = () => !document.hidden && $("[data-in-company]") && !$("dialog[open]") && navigator.onLine && location.reload();
document.addEventListener("visibilitychange", refresh);

/** @param {HTMLElement} button */
async function unlist(button) {
  const { code } = button.dataset;
  const shared = button.closest("#unfinished")
    ? _("You leave the table, and the game leaves this list. Its link brings you back.")
    : _("The game leaves this list. The other players keep it, and its link still works.");
  const body = oneDevice ? _("The game leaves this list.") : shared;
  const choices = [{ label: _("Remove"), value: true, primary: true }, { label: _("Cancel"), value: false }];
  if (!(await ask({ title: _("Remove game {code}", { code }), body, choices }))) return;
  post(`/api/tables/${code}/unlist`).then(() => location.reload(), (error) => toast(error.message, "bad"));
}
