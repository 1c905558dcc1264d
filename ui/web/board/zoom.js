/** Enlarges a large board within its frame. The browser's own scrolling pans it. */

/** @import {Patch, Puzzle} from "../core/types.js" */
import { changed } from "../core/changes.js";

const LARGE = 11; // cells on a side, beyond which a finger needs the board enlarged
/** Pixels to a cell. */
const [TINY, READABLE, TAPPABLE, LARGEST] = [16, 28, 40, 80];

/** @param {Puzzle} puzzle @returns {boolean} */
export const isLarge = ({ rows, cols }) => Math.max(rows, cols) > LARGE;

export class Zoom {
  scale = 1;
  /** What was last revealed, as shares of the board's width and height. The button enlarges around it. */
  #focus = [0.5, 0.5];
  #spread = 0;

  /** @param {HTMLElement} frame of a large board @param {Puzzle} puzzle */
  constructor(frame, puzzle) {
    this.frame = frame;
    this.surface = /** @type {Element} */ (frame.querySelector(".board"));
    this.size = puzzle;
    for (const type of /** @type {const} */ (["touchstart", "touchmove"]))
      frame.addEventListener(type, (event) => this.#pinch(event), { passive: false });
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  toggle() {
    this.#set(this.scale > 1 ? 1 : Math.max(1.5, TAPPABLE / this.#fitted));
    this.#pin(this.#focus, this.#middle);
  }

  /** @param {TouchEvent} event */
  #pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [one, two] = event.touches;
    const spread = Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
    const middle = [(one.clientX + two.clientX) / 2, (one.clientY + two.clientY) / 2];
    if (event.type === "touchmove" && this.#spread) this.#set((this.scale * spread) / this.#spread, middle);
    this.#spread = spread;
  }

  /** With Ctrl, which is also what a touchpad's pinch sends. @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.#set(this.scale * Math.exp(-event.deltaY / 200), [event.clientX, event.clientY]);
  }

  /** Brings these into view, and enlarges cells that are too small to make out. @param {Patch[]} patches */
  reveal(patches) {
    if (!patches.length) return;
    const [top, left] = [0, 1].map((axis) => Math.min(...patches.map((patch) => patch[axis])));
    const [bottom, right] = [0, 1].map((axis) => Math.max(...patches.map((patch) => patch[axis] + patch[axis + 2])));
    const view = this.frame.getBoundingClientRect();
    const most = Math.min(view.width / (right - left + 2), view.height / (bottom - top + 2));
    const now = this.#fitted * this.scale;
    this.#set(Math.min(most, now < TINY ? READABLE : now) / this.#fitted);
    this.#focus = [(left + right) / 2 / this.size.cols, (top + bottom) / 2 / this.size.rows];
    this.#pin(this.#focus, this.#middle);
  }

  /** @returns {number} pixels to a cell when the whole board shows */
  get #fitted() {
    return this.surface.getBoundingClientRect().width / this.size.cols / this.scale;
  }

  /** @returns {number[]} of the frame, in the window */
  get #middle() {
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** @param {number} scale @param {number[]} [point] in the window, which stays where it is */
  #set(scale, point = this.#middle) {
    const { x, y, width, height } = this.surface.getBoundingClientRect();
    this.scale = Math.max(1, Math.min(scale, Math.max(1.5, LARGEST / this.#fitted)));
    this.frame.style.setProperty("--scale", String(this.scale));
    this.frame.classList.toggle("zoomed", this.scale > 1);
    changed();
    this.#pin([(point[0] - x) / width, (point[1] - y) / height], point);
  }

  /** @param {number[]} shares of the board's width and height @param {number[]} point where they go */
  #pin([across, down], point) {
    const { x, y, width, height } = this.surface.getBoundingClientRect();
    this.frame.scrollBy(x + across * width - point[0], y + down * height - point[1]);
  }
}
