/** Files and the clipboard, in and out, in the ways that phones allow. */

/** @import {Shell} from "./shell.js" */
/** @import {View} from "./view.js" */
import { succeeds } from "../core/requests.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";
import { INSTALLED, IOS } from "./platform.js";
import { h } from "./view.js";

const LINK_MILLISECONDS = 60_000; // for which a download's address lasts

/** A hidden picker, which `pick` opens. @param {string} id @param {object} attributes @param {(files: File[]) => unknown} take @returns {View} */
export function fileInput(id, attributes, take) {
  const change = (/** @type {any} */ { target }) => {
    if (target.files.length) take([...target.files]);
    target.value = "";
  };
  return h("input", { id, type: "file", hidden: true, ...attributes, change });
}

/** @param {Shell} shell @param {string} id */
export function pick(shell, id) {
  shell.close();
  shell.find(`#${id}`)?.click();
}

/**
 * In a home-screen app on iOS a download saves nothing, or opens a preview with no way back (WebKit bug 236943). The
 * share sheet has Save to Files.
 * @param {Shell} shell @param {Blob} blob @param {string} name
 */
export function saveFile(shell, blob, name) {
  if (IOS && INSTALLED) {
    const file = new File([blob], name, { type: blob.type });
    // The sheet opens only just after a tap, and the file may have taken longer to make.
    share({ files: [file] }).catch(() => askForTap(shell, file));
    return;
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MILLISECONDS);
}

/** Closing the share sheet is no failure. @param {ShareData} data */
export async function share(data) {
  await navigator.share(data).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
}

/** @param {Shell} shell @param {File} file */
function askForTap(shell, file) {
  let note = say("save.ready", { name: file.name });
  const refused = () => {
    note = say("save.refused");
    shell.focus("#saving .primary");
  };
  const click = () => share({ files: [file] }).then(() => shell.close(), refused);
  const body = () => [h("p", { role: "status" }, note), button(".primary", say("save.button"), click, { autofocus: true })];
  shell.open({ id: "saving", title: () => say("save.title"), body });
}

/**
 * Must be called within a tap or click. Plain http has no `navigator.clipboard`, so the copy event goes first.
 * @param {Shell} shell @param {string} text @param {boolean} [monospaced] also for a rich field, where columns would drift
 * @returns {Promise<boolean>} whether it worked
 */
export async function copy(shell, text, monospaced = false) {
  const block = Object.assign(document.createElement("pre"), { textContent: text });
  block.style.fontFamily = 'ui-monospace, Menlo, Consolas, "Courier New", monospace';
  const focused = shell.root.activeElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.style.cssText = "position:fixed;top:0;opacity:0";
  area.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (monospaced) event.clipboardData?.setData("text/html", block.outerHTML);
  };
  (shell.find("dialog[open]") ?? document.body).append(area); // nothing behind a dialog can be selected
  area.select();
  area.setSelectionRange(0, text.length);
  const done = document.execCommand("copy");
  area.remove();
  /** @type {HTMLElement | null} */ (focused)?.focus({ preventScroll: true });
  return done || succeeds(() => navigator.clipboard.writeText(text));
}

/** @param {CanvasImageSource} image @param {number} width @param {number} height @returns {HTMLCanvasElement} with the image at that size */
export function scaled(image, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width), height: Math.ceil(height) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {string} src @returns {Promise<HTMLImageElement>} */
export async function decoded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** @param {string} address a JPEG's `data:` one @returns {Blob} */
export function blobAt(address) {
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type: "image/jpeg" });
}
