/** The page before one of the children's games. */

import { get } from "../../core/scripts/api.js";
import { $, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { startTable } from "../../play/scripts/setup/start.js";
import { ownerOf } from "../../study/scripts/practice/progress.js";
import { kidsSettings } from "./saved.js";
import { listenButton, narrate, watchVoices } from "./voice.js";

const button = $("#play");
const words = $("#say").textContent ?? "";
let read = false;

async function play() {
  const { opponent, headStart } = kidsSettings();
  const deal = await get(`/learn/kids/${button.dataset.rung}/deal`).catch((error) => toast(error.message, "bad"));
  const company = opponent === "person" ? { guests: [_("Grown-up")] } : { bots: [opponent] };
  if (deal)
    startTable(button, {
      ...deal,
      ...company,
      name: ownerOf(true).who || _("Chef"),
      help: false,
      helpers: [0],
      head_start: { 0: headStart },
    });
}

$("#say").after(listenButton(() => words));
button.addEventListener("click", play);
watchVoices((available) => {
  if (available && !read) narrate(words);
  read ||= available;
});
