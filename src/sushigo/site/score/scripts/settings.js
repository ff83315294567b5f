/** Changing a game's names, edition or menu while keeping its cards. */

import { fill, h, popUp } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { rulesPicker } from "../../core/scripts/rules-picker.js";
import { namesField } from "./names.js";

/** @param {import("./link.js").Link} link @param {() => void} onSaved */
export function openSettings(link, onSaved) {
  const { names, players, rules } = link.state;
  const field = namesField({ names: names.slice(0, players) });
  const problem = h("p.notice.warn", { role: "status" });
  let rulesChanged = false;
  const picker = rulesPicker({ rules, players: false, onChange: (_rules, why) => fill(problem, why) });
  for (const type of ["change", "click"]) picker.element.addEventListener(type, () => (rulesChanged = true), true);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await link.call("PUT", "/setup", { names: field.names(), rules: rulesChanged ? picker.rules() : null });
      dialog.close();
      onSaved();
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
    }
  }

  const title = _("Change names or menu");
  const buttons = h("div.row", null, h("button.button.primary", null, _("Save")), h("button.button", { type: "button", onclick: () => dialog.close() }, _("Cancel")));
  const form = h("form.stack", { onsubmit }, h("h2", null, title), field.element, picker.element, h("div.stack.dialog-foot", null, problem, buttons));
  const dialog = popUp(h("dialog", { "aria-label": title }, form));
}
