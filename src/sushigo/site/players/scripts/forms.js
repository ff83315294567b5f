// @ts-check
/** Dialogs that stay open until the site has agreed. */

import { post } from "../../core/scripts/api.js";
import { fill, h, popUp, toast } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { address } from "../../core/scripts/site.js";
import { faceOf } from "./current.js";

/** @import { Child } from "../../core/scripts/dom.js" */
/** @import { Player } from "./current.js" */

const NAME_LENGTH = 24;

/** @param {string} title @param {Child[]} content */
export const openDialog = (title, ...content) =>
  popUp(h("dialog.sheet-of-players", { "aria-label": title }, h("h2", null, title), content));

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

/** From a page whose player or league is gone. It never ends, so the dialog stays over buttons that no longer work. */
export function leave() {
  location.replace(address("/players"));
  return new Promise(() => {});
}

/** @param {string} label @param {string} value */
export function nameField(label, value) {
  const typing = { maxlength: NAME_LENGTH, pattern: ".*\\S.*", autocomplete: "off", autocapitalize: "words" };
  return h("label.field", null, label, h("input", { name: "name", value, required: true, ...typing }));
}

/** @param {string} name @param {string} value @param {boolean} checked @param {Child[]} content */
export const option = (name, value, checked, ...content) =>
  h(
    "label.choice",
    null,
    h("input", { type: "radio", name, value, checked, required: true }),
    h("span", null, content),
  );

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

/** A tick for each player. @param {string} legend @param {Player[]} players @param {(player: Player) => boolean} ticked */
export function playerTicks(legend, players, ticked) {
  const tick = (/** @type {Player} */ player) =>
    h(
      "label.check",
      null,
      h("input", { type: "checkbox", name: `player ${player.id}`, checked: ticked(player) }),
      faceOf(player),
      player.name,
    );
  return h("fieldset", null, h("legend", null, legend), players.map(tick));
}

/** The ids of those ticked, of whom there must be one. @param {Record<string, string>} fields */
export function tickedIn(fields) {
  const ids = Object.keys(fields).flatMap((name) => name.match(/^player (.+)/)?.[1] ?? []);
  if (!ids.length) throw new Error(_("Tick at least one player."));
  return ids;
}

/** @param {Error} error */
export const complain = (error) => toast(error.message, "bad");

/** A button whose failure is told, and which takes one tap at a time. @param {string} id @param {string} label @param {() => Promise<unknown>} act */
export function actionButton(id, label, act, kind = "") {
  let busy = false;
  const onclick = async () => {
    if (busy) return;
    busy = true;
    await act().catch(complain);
    busy = false;
  };
  return h("button.button", { id, class: kind, type: "button", onclick }, label);
}

/** Make a code, and show it with its QR link. @param {string} path @param {string} title @param {string} warning */
export async function showInvitation(path, title, warning) {
  const { code, page, qr, minutes, unreachable } = await post(`${path}/invitation`);
  const dialog = openDialog(
    title,
    h(
      "div.stack",
      null,
      h("img.invitation-qr", { src: qr, alt: _("QR code of the link"), width: 200, height: 200 }),
      h("p", null, _("Scan this on the other device, or go to {address} there and type:", { address: page })),
      h("p.invitation-code", { translate: "no" }, `${code.slice(0, 4)} ${code.slice(4)}`),
      h("p.small.muted", null, _("The code lasts {n} minutes.", { n: minutes }), " ", warning),
      unreachable &&
        h(
          "p.notice.warn",
          null,
          _("Only this computer can reach the site. To let phones in, start the server again with --lan."),
        ),
      h("button.button", { onclick: () => dialog.close() }, _("Close")),
    ),
  );
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}
