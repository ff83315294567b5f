// @ts-check
/**
 * Saves files. Once a page imports this, its `download` links to the site are fetched and saved from memory:
 * left to itself, a browser may go round a service worker for them, and it saves a refusal as if it were the file.
 */

import { answerTo } from "./api.js";
import { ask, h, toast } from "./dom.js";
import { _ } from "./i18n.js";
import { address } from "./site.js";

const KEPT_MS = 600_000; // Safari reads the file only once the person has agreed to save it

/** @param {Blob} content @param {string} name */
function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * Ask whether to share or save a file that is ready: Safari shares only straight after a tap.
 * @param {File} file
 * @param {{title: string, body: import("./dom.js").Child, save: string, dismiss: string}} dialog The last two are labels.
 * @returns {Promise<boolean>} Whether it was shared or saved.
 */
export async function offerFile(file, { title, body, save, dismiss }) {
  const files = [file];
  const canShare = navigator.canShare?.({ files });
  const choices = [
    ...(canShare ? [{ label: _("Share"), value: "share", primary: true }] : []),
    { label: save, value: "save", primary: !canShare },
    { label: dismiss, value: "" },
  ];
  let choice = await ask({ title, body, choices });
  if (choice === "share") {
    // Some browsers offer to share any file, and then refuse all but a few types.
    choice = await navigator.share({ files }).then(
      () => "share",
      (error) => (error.name === "AbortError" ? "" : "save"),
    );
  }
  if (choice === "save") saveFile(file, file.name);
  return Boolean(choice);
}

addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest?.('a[download][href^="/"]');
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  try {
    const response = await answerTo((link.pathname + link.search).slice(address("/").length - 1));
    const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
    saveFile(await response.blob(), name ?? link.download);
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
  }
  link.removeAttribute("aria-busy");
});
