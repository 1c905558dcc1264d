/** The solution as a picture: drawn by Python, or just as it shows on the user's own picture. */

/** @import {App} from "./page.js" */
import { badgeColours } from "../core/badges.js";
import { channels } from "../core/colours.js";
import { ask } from "../core/requests.js";
import { say } from "../core/words.js";
import { decoded, scaled } from "../shell/files.js";

const PIXELS = 900; // along the longer side of a snapshot
const PNG_SCALE = 1.5;
const LONGEST_PNG = 3600;
const STYLES = [
  "display",
  "opacity",
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "paint-order",
  "vector-effect",
];

/** Few programs but browsers know the notation in which a mixed colour is computed. @param {string} value @returns {string} */
function portable(value) {
  return value.replace(
    /color\(srgb ([^ ]+) ([^ ]+) ([^ )]+).*\)/,
    (_, ...parts) => `rgb(${parts.slice(0, 3).map((part) => Math.round(255 * part))})`,
  );
}

/** @param {Element} board @returns {Blob} an SVG that needs no style sheet */
function snapshot(board) {
  const copy = /** @type {SVGSVGElement} */ (board.cloneNode(true));
  const copies = [...copy.querySelectorAll("*")];
  for (const [index, part] of [...board.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(part);
    copies[index].setAttribute("style", STYLES.map((name) => `${name}:${portable(style.getPropertyValue(name))}`).join(";"));
  }
  const { width, height } = copy.viewBox.baseVal;
  for (const name of ["class", "role", "tabindex", "aria-label"]) copy.removeAttribute(name);
  for (const [name, side] of Object.entries({ width, height }))
    copy.setAttribute(name, String(Math.round((PIXELS * side) / Math.max(width, height))));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** The browser makes the PNG, as the app on the device has no library that could. @param {Blob} drawing an SVG that states its size @returns {Promise<Blob>} */
async function asPng(drawing) {
  const image = await decoded(`data:image/svg+xml,${encodeURIComponent(await drawing.text())}`);
  const scale = Math.min(PNG_SCALE, LONGEST_PNG / Math.max(image.width, image.height));
  const png = await new Promise((resolve) => scaled(image, image.width * scale, image.height * scale).toBlob(resolve));
  if (!png) throw new Error(say("share.png-failed"));
  return png;
}

/** @param {App} app @param {string} kind "png" or "svg" @returns {Promise<Blob>} */
export async function solutionPicture({ shell, session }, kind) {
  const { answer, work } = session;
  const badges = Object.entries(badgeColours(work) ?? {}).map(([cell, colour]) => [...cell.split(",").map(Number), ...channels(colour)]);
  const onPicture = shell.find("#board .photo");
  const drawing = onPicture
    ? snapshot(onPicture)
    : await ask("picture", { puzzle: work.puzzle, patches: answer?.patches, seen: { badges, guesses: [] } });
  return kind === "png" ? asPng(drawing) : drawing;
}
