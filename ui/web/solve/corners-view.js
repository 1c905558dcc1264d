/** The dialog in which the user marks the board's corners on the picture. It stays open until a board is read. */

import { CORNERS } from "../board/figures.js";
/** @import {Task} from "../core/requests.js" */
/** @import {Values} from "../shell/controls.js" */
/** @import {View} from "../shell/view.js" */
/** @import {Grid} from "./marking.js" */
import { ARROWS } from "../board/gesture.js";
import { changed } from "../core/changes.js";
import { say } from "../core/words.js";
import { field, form, SIDE_INPUT, whileSlow } from "../shell/controls.js";
import { h } from "../shell/view.js";

const UNKNOWN = CORNERS.map((corner) => corner.map((end) => (end ? 0.85 : 0.15)));
const NAMES = ["top-left", "top-right", "bottom-right", "bottom-left"];
const KEY_STEP = 0.005;
const MARGIN = 50; // pixels around the picture, both sides together, so that a dot on its edge shows whole
const APART = 60; // pixels between dots, which a finger needs to tell them apart
const MOST_ENLARGED = 4;

/** @param {number[]} point @returns {number[]} */
const clamped = (point) => point.map((share) => Math.max(0, Math.min(1, share)));

/**
 * Fits the picture into the dialog, or enlarges it around a board that is too small for four fingertips.
 * @param {HTMLElement} view @param {HTMLImageElement} picture @param {number[][]} guess @returns {number[][]} the corners to start from
 */
function layOut(view, picture, guess) {
  const fit = Math.min((view.offsetWidth - MARGIN) / picture.width, (view.offsetHeight - MARGIN) / picture.height);
  const [width, height] = [fit * picture.width, fit * picture.height];
  /** @type {(corners: number[][]) => number} */
  const needed = (corners) => {
    const gaps = corners.flatMap(([x, y], index) =>
      corners.slice(index + 1).map(([u, v]) => Math.hypot((x - u) * width, (y - v) * height)),
    );
    return APART / Math.min(...gaps);
  };
  const corners = needed(guess) > MOST_ENLARGED ? UNKNOWN : guess;
  const scale = Math.max(1, Math.min(MOST_ENLARGED, needed(corners)));
  view.style.cssText = `--width:${scale * width}px;--height:${scale * height}px`;
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  view.scrollTo(x * scale * width + (MARGIN - view.clientWidth) / 2, y * scale * height + (MARGIN - view.clientHeight) / 2);
  return corners;
}

/**
 * @param {HTMLImageElement} picture @param {Grid} marked so far
 * @param {{moved: (changes: Grid) => void, read: (changes: Grid) => void, task: Task<void>}} marker @returns {() => View}
 */
export function cornersView(picture, marked, { moved, read, task }) {
  let corners = (marked.corners ?? UNKNOWN).map(clamped);
  // The dialog has its size only once it is open, and another when the phone is turned.
  const mounted = (/** @type {HTMLElement} */ view) =>
    new ResizeObserver(() => {
      if (!view.offsetWidth) return;
      corners = layOut(view, picture, corners);
      changed();
    }).observe(view, { box: "border-box" });
  /** @type {(name: string, index: number) => View} */
  const dot = (name, index) => {
    const move = (/** @type {number[]} */ point) => {
      corners = corners.with(index, clamped(point));
      moved({ corners });
    };
    return h("button", {
      type: "button",
      "aria-label": say(`corners.${name}`),
      style: `left:${100 * corners[index][0]}%;top:${100 * corners[index][1]}%`,
      pointerdown: (/** @type {any} */ { target, pointerId }) => target.setPointerCapture(pointerId),
      pointermove: (/** @type {any} */ { target, pointerId, clientX, clientY }) => {
        const { left, top, width, height } = target.parentNode.firstChild.getBoundingClientRect();
        if (target.hasPointerCapture(pointerId)) move([(clientX - left) / width, (clientY - top) / height]);
      },
      keydown: (/** @type {KeyboardEvent} */ event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        move(corners[index].map((share, axis) => share + ARROWS[event.key][1 - axis] * KEY_STEP));
      },
    });
  };
  /** @type {(name: "rows" | "cols") => View} */
  const side = (name) => field(say(`page.${name}`), { ...SIDE_INPUT, id: `corners-${name}`, name, required: true, value: marked[name] });
  /** @type {(values: Values) => Grid} */
  const grid = ({ rows, cols }) => ({ corners, rows: Number(rows) || null, cols: Number(cols) || null });
  return () =>
    form(
      "#corners-form.stack",
      { submit: (values) => read(grid(values)), input: (values) => moved(grid(values)) },
      h(
        "div.corners-view",
        { mounted },
        h(
          "div#corners-area.corners",
          h("img", { src: picture.src, alt: say("solve.picture"), draggable: "false" }),
          h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("polygon", { points: corners.join(" ") })),
          NAMES.map(dot),
        ),
      ),
      h(
        "div#corners-note",
        { role: "status", class: task.failure && "fault" },
        task.failure || whileSlow(task) || (task.waiting ? say("page.reading") : say("corners.advice")),
      ),
      h("div.row", side("rows"), side("cols"), h("button.primary.grow", say("corners.read"))),
    );
}
