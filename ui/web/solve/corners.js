/** The dialog in which the user marks the board's corners on the screenshot. It stays open until a board is read. */

/** @import {Shell} from "../shared/shell.js" */
import { ARROWS } from "../shared/board.js";
import { html, svg } from "../shared/dom.js";

/** @typedef {{corners?: number[][] | null, rows?: number | null, cols?: number | null}} Grid corners are shares of the picture's sides */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const UNKNOWN = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const KEY_STEP = 0.005;
const MARGIN = 50; // pixels around the picture, both sides together, so that a dot on its edge shows whole
const APART = 60; // pixels between dots, which a finger needs to tell them apart
const MOST_ENLARGED = 4;

/** The marks on the last picture, for when its dialog is opened again. @type {{preview: string, grid: Grid, marked: Grid} | null} */
let last = null;

/**
 * @param {Shell} shell @param {string} preview the whole picture @param {Grid} grid a first guess
 * @param {(size: string, corners: number[][], signal: AbortSignal) => Promise<string>} read gives what went wrong
 * @returns {Promise<void>}
 */
export async function markCorners(shell, preview, grid, read) {
  const picture = /** @type {HTMLImageElement} */ (html("img", { src: preview, alt: "Your screenshot", draggable: "false" }));
  await picture.decode();
  if (last?.preview !== preview || last.grid !== grid) last = { preview, grid, marked: { ...grid } };
  const { marked } = last;
  const sides = [shell.find("corners-rows"), shell.find("corners-cols")];
  [sides[0].value, sides[1].value] = [marked.rows ?? "", marked.cols ?? ""];
  /** @type {(text: string, fault?: boolean) => void} */
  const say = (text, fault = false) => Object.assign(shell.find("corners-note"), { textContent: text, className: fault ? "fault" : "" });
  const advise = () => say("Drag the four dots onto the board's corners, and give its size.");
  advise();
  shell.open("corners");
  const corners = layOut(shell, picture, marked.corners ?? UNKNOWN);
  marked.corners = corners;
  placeDots(shell.find("corners-area"), corners, advise);

  const closed = new AbortController();
  shell.find("corners").onclose = () => {
    [marked.rows, marked.cols] = sides.map((input) => input.value);
    closed.abort();
  };
  shell.find("corners-form").onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    say("Reading…");
    say(await read(sides.map((input) => Number(input.value)).join("x"), corners, closed.signal), true);
  };
}

/**
 * Fits the picture into the dialog, or enlarges it around a board that is too small for four fingertips.
 * @param {Shell} shell @param {HTMLImageElement} picture @param {number[][]} guess @returns {number[][]} the corners to start from
 */
function layOut(shell, picture, guess) {
  const [view, area] = [shell.find("corners-view"), shell.find("corners-area")];
  const fit = Math.min((view.offsetWidth - MARGIN) / picture.naturalWidth, (view.offsetHeight - MARGIN) / picture.naturalHeight);
  const [width, height] = [fit * picture.naturalWidth, fit * picture.naturalHeight];
  /** @type {(corners: number[][]) => number} */
  const needed = (corners) => APART / Math.min(...corners.flatMap(([x, y], index) =>
    corners.slice(index + 1).map(([u, v]) => Math.hypot((x - u) * width, (y - v) * height))));
  const inside = guess.map(clamped);
  const corners = needed(inside) > MOST_ENLARGED ? [...UNKNOWN] : inside;
  const scale = Math.max(1, Math.min(MOST_ENLARGED, needed(corners)));
  area.style.cssText = `width:${scale * width}px;height:${scale * height}px`;
  area.replaceChildren(picture);
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  view.scrollTo(x * scale * width + (MARGIN - view.clientWidth) / 2, y * scale * height + (MARGIN - view.clientHeight) / 2);
  return corners;
}

/** @param {number[]} point @returns {number[]} */
function clamped(point) {
  return point.map((share) => Math.max(0, Math.min(1, share)));
}

/** @param {HTMLElement} area @param {number[][]} corners which it changes @param {() => void} onMoved @returns {void} */
function placeDots(area, corners, onMoved) {
  const outline = svg("polygon");
  const frame = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, outline);
  area.append(frame);
  for (const [index, name] of NAMES.entries()) {
    const dot = area.appendChild(html("button", { type: "button", "aria-label": `${name} corner` }));
    /** @type {(point: number[]) => void} */
    const place = (point) => {
      corners[index] = clamped(point);
      dot.style.cssText = `left:${100 * corners[index][0]}%;top:${100 * corners[index][1]}%`;
      outline.setAttribute("points", corners.join(" "));
      onMoved();
    };
    place(corners[index]);
    dot.onpointerdown = (event) => dot.setPointerCapture(event.pointerId);
    dot.onpointermove = ({ pointerId, clientX, clientY }) => {
      const { left, top, width, height } = frame.getBoundingClientRect();
      if (dot.hasPointerCapture(pointerId)) place([(clientX - left) / width, (clientY - top) / height]);
    };
    dot.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [down, across] = ARROWS[event.key];
      place([corners[index][0] + across * KEY_STEP, corners[index][1] + down * KEY_STEP]);
    };
  }
}
