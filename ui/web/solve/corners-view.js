/** The dialog in which the user marks the board's corners on the picture. It stays open until a board is read. */

/** @import {Task} from "../core/requests.js" */
/** @import {View} from "../shell/view.js" */
/** @import {Grid} from "./marking.js" */
import { ARROWS } from "../board/gesture.js";
import { changed } from "../core/changes.js";
import { MAX_SIDE } from "../core/puzzle.js";
import { say } from "../core/words.js";
import { field, form } from "../shell/controls.js";
import { h } from "../shell/view.js";

const UNKNOWN = [
  [0.15, 0.15],
  [0.85, 0.15],
  [0.85, 0.85],
  [0.15, 0.85],
];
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
  const needed = (corners) =>
    APART /
    Math.min(
      ...corners.flatMap(([x, y], index) => corners.slice(index + 1).map(([u, v]) => Math.hypot((x - u) * width, (y - v) * height))),
    );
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
      "aria-label": name,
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
  const side = (name) =>
    h(`input#corners-${name}`, {
      name,
      type: "number",
      min: 1,
      max: MAX_SIDE,
      inputmode: "numeric",
      required: true,
      value: marked[name],
      input: (/** @type {any} */ { target }) => moved({ corners, [name]: Number(target.value) || null }),
    });
  return () =>
    form(
      "#corners-form.stack",
      ({ rows, cols }) => read({ corners, rows: Number(rows), cols: Number(cols) }),
      {},
      h(
        "div#corners-view.corners-view",
        { mounted },
        h(
          "div#corners-area.corners",
          h("img", { src: picture.src, alt: say("solve.picture"), draggable: "false" }),
          h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, h("polygon", { points: corners.join(" ") })),
          [say("corners.top-left"), say("corners.top-right"), say("corners.bottom-right"), say("corners.bottom-left")].map(dot),
        ),
      ),
      h(
        "p#corners-note",
        { role: "status", class: task.failure && "fault" },
        task.failure || (task.waiting ? say("page.reading") : say("corners.advice")),
      ),
      h(
        "div.row",
        field(say("page.rows"), side("rows")),
        field(say("page.columns"), side("cols")),
        h("button.primary.grow", say("corners.read")),
      ),
    );
}
