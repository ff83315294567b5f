// @ts-check
/** Dialogs that stay open until the site has agreed. */

import { fill, h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { faceOf } from "./current.js";

/** @import { Child } from "../../core/scripts/dom.js" */

const NAME_LENGTH = 24;

/** A modal dialog that is removed as it closes. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog.sheet-of-players", { "aria-label": title }, h("h2", null, title), content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @template T
 * @param {{title: string, body: Child, label: string, danger?: boolean, extra?: Child}} question
 * @param {(fields: Record<string, string>) => Promise<T>} act Its failure is shown in the dialog.
 * @returns {Promise<T | undefined>} Nothing if the dialog was dismissed.
 */
export function askAndAct({ title, body, label, danger, extra }, act) {
  return new Promise((resolve) => {
    const problem = h("p.notice.bad", { role: "alert" });
    const submit = h("button.button", { class: danger ? "danger" : "primary" }, label);
    const leave = { type: "button", autofocus: danger, onclick: () => dialog.close() };
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (submit.ariaDisabled === "true") return;
      submit.ariaDisabled = "true";
      try {
        resolve(await act(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)))));
        dialog.close();
      } catch (error) {
        fill(problem, /** @type {Error} */ (error).message);
        submit.ariaDisabled = "false";
      }
    };
    const buttons = h("div.row", null, submit, h("button.button", leave, _("Cancel")));
    const form = /** @type {HTMLFormElement} */ (h("form.stack", { onsubmit }, body, problem, buttons, extra));
    const dialog = openDialog(title, form);
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/** @param {string} label @param {string} value */
export function nameField(label, value) {
  const typing = { maxlength: NAME_LENGTH, pattern: ".*\\S.*", autocomplete: "off", autocapitalize: "words" };
  return h("label.field", null, label, h("input", { name: "name", value, required: true, ...typing }));
}

/** @param {string} name @param {string} value @param {boolean} checked @param {Child[]} content */
export const option = (name, value, checked, ...content) =>
  h("label.choice", null, h("input", { type: "radio", name, value, checked, required: true }), h("span", null, content));

/** @param {Record<string, string>} faces Their names. @param {{name: string, face: string}} look */
export function lookFields(faces, { name, face: worn }) {
  const options = Object.entries(faces).map(([face, label]) =>
    option("face", face, face === worn, faceOf({ face }), h("span.sr-only", null, label)),
  );
  return [
    nameField(_("Name"), name),
    h("fieldset", null, h("legend", null, _("Face")), h("div.face-choices", null, options)),
  ];
}
