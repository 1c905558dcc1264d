/** The dialog in which the user marks the board's corners on the screenshot. */

/** @import {Shell} from "../shared/shell.js" */
import { ARROWS } from "../shared/board.js";
import { html, svg } from "../shared/dom.js";

/** @typedef {{preview: string, corners: number[][] | null}} Whole the whole image; corners are shares of its sides */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const UNKNOWN = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
const KEY_STEP = 0.005;

/**
 * @param {Shell} shell @param {Whole} whole @param {{rows: number, cols: number}} size a first guess
 * @param {(size: string, corners: number[][]) => void} onMarked @returns {void}
 */
export function markCorners(shell, whole, { rows, cols }, onMarked) {
  const area = shell.find("corners-area");
  const corners = [...(whole.corners ?? UNKNOWN)];
  const outline = svg("polygon");
  const handles = NAMES.map((name) => html("button", { type: "button", "aria-label": `${name} corner` }));

  /** @type {(index: number, point: number[]) => void} */
  const place = (index, point) => {
    const [x, y] = (corners[index] = point.map((share) => Math.max(0, Math.min(1, share))));
    handles[index].style.cssText = `left:${100 * x}%;top:${100 * y}%`;
    outline.setAttribute("points", corners.join(" "));
  };
  handles.forEach((handle, index) => {
    place(index, corners[index]);
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      const { left, top, width, height } = area.getBoundingClientRect();
      if (handle.hasPointerCapture(pointerId)) place(index, [(clientX - left) / width, (clientY - top) / height]);
    };
    handle.addEventListener("nudge", (event) => {
      const [down, across] = ARROWS[/** @type {CustomEvent} */ (event).detail];
      place(index, [corners[index][0] + across * KEY_STEP, corners[index][1] + down * KEY_STEP]);
    });
  });
  const picture = html("img", { src: whole.preview, alt: "Your screenshot", draggable: "false" });
  area.replaceChildren(picture, svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, outline), ...handles);

  const sides = [shell.find("corners-rows"), shell.find("corners-cols")];
  [sides[0].value, sides[1].value] = [rows, cols];
  shell.find("corners-form").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    shell.dialog?.close();
    onMarked(sides.map((input) => Number(input.value)).join("x"), corners);
  };
  shell.open("corners");
}

/** Arrow keys move the focused corner. @param {Shell} shell @param {string} key @returns {boolean} whether it was used */
export function nudgeCorner(shell, key) {
  const handle = shell.root.activeElement?.closest("#corners-area button");
  return key in ARROWS && Boolean(handle?.dispatchEvent(new CustomEvent("nudge", { detail: key })));
}
