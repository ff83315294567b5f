// @ts-check
/** Exporting everything to one file, and importing one. */

import { post } from "../../core/scripts/api.js";
import { $, ask, checkbox, fill, h } from "../../core/scripts/dom.js";
import { offerFile } from "../../core/scripts/downloads.js";
import { _ } from "../../core/scripts/i18n.js";
import { askAgain } from "../../players/scripts/current.js";
import { sync } from "../../study/scripts/practice/progress.js";
import { readAll, writeAll } from "./storage.js";
import { changesAnything, contents, findings } from "./words.js";

/** @import { Outcome } from "./words.js" */

const MOST_BYTES = Number($("#data").dataset.mostBytes);
const picker = /** @type {HTMLInputElement} */ ($("#file"));
const buttons = [$("#export"), $("#choose")];
const busy = () => buttons[0].ariaDisabled === "true";

/** @param {"info" | "good" | "bad"} kind @param {string} text */
const notice = (kind, text) => h(`p.notice.${kind}`, null, text);

/** One job at a time, which leaves its outcome or its failure in a place. @param {HTMLElement} place @param {() => Promise<any>} job */
async function work(place, job) {
  if (busy()) return;
  for (const button of buttons) button.ariaDisabled = "true";
  fill(place, notice("info", _("Working… A long history can take a few minutes.")));
  fill(place, await job().catch((error) => notice("bad", error.message)));
  for (const button of buttons) button.ariaDisabled = "false";
  place.scrollIntoView({ block: "nearest" });
}

async function exportAll() {
  await sync();
  const { file: data, holds, left_out: leftOut } = await post("/api/data/export", { here: readAll() });
  const name = `sushigo-${new Date().toLocaleDateString("sv")}.json`; // Swedish dates are ISO 8601
  const file = new File([JSON.stringify(data)], name, { type: "application/json" });
  const body = contents(holds, leftOut);
  fill($("#exported"));
  const dialog = { title: _("Your file is ready"), body, save: _("Save the file"), dismiss: _("Cancel") };
  return (await offerFile(file, dialog)) ? [notice("good", _("Exported as {name}.", { name })), body] : null;
}

/** @param {File} file */
async function importFile(file) {
  if (file.size > MOST_BYTES) throw new Error(_("That file is larger than {size} MB.", { size: MOST_BYTES / 1e6 }));
  const data = await new Response(file).json().catch(() => {
    throw new Error(_("{name} is not a whole file from this page. Nothing was imported.", { name: file.name }));
  });
  /** @param {string} query @returns {Promise<Outcome>} */
  const send = (query) => post(`/api/data/import?${query}`, { ...data, here: readAll() });
  const found = await send("preview=true");
  if (!changesAnything(found)) return [notice("info", _("There is nothing new in this file.")), findings(found)];

  let settings = true;
  const label = _("Use the file's names and settings");
  const body = [findings(found), found.other_settings && checkbox("settings", label, true, (on) => (settings = on))];
  const choices = [
    { label: _("Import"), value: true, primary: true },
    { label: _("Cancel"), value: false },
  ];
  if (!(await ask({ title: _("Check before importing"), body, choices })))
    return notice("info", _("Nothing was imported."));
  const outcome = await send(`settings=${settings}`);
  if (!writeAll(outcome.storage)) {
    throw new Error(
      _(
        "Games and pads were imported, but this browser would not store progress and settings. Make room, then import again.",
      ),
    );
  }
  await askAgain();
  const links = [
    h("a.button", { href: "/players" }, _("Players and leagues")),
    h("a.button", { href: "/games" }, _("Your games")),
    h("a.button", { href: "/score/history" }, _("Score pads")),
  ];
  return [notice("good", _("Imported.")), findings(outcome), h("div.row", null, links)];
}

$("#export").addEventListener("click", () => work($("#exported"), exportAll));
$("#choose").addEventListener("click", () => busy() || picker.click());
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) await work($("#imported"), () => importFile(file));
  picker.value = ""; // so that the same file can be chosen again
});
