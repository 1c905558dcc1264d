/** Enlarges a large board within its frame. The browser's own scrolling pans it. */

/** @import {Patch, Puzzle} from "./types.js" */
import { html, svg } from "./dom.js";

const LARGE = 11; // cells on a side, beyond which a finger needs the board enlarged
/** Pixels to a cell. */
const [TINY, READABLE, TAPPABLE, LARGEST] = [16, 28, 40, 80];
const LENS = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20M8 10.5h5";

export class Zoom {
  #scale = 1;
  #size = { rows: 1, cols: 1 };
  /** What was last revealed, as shares of the board's width and height. The button enlarges around it. */
  #focus = [0.5, 0.5];

  /** @param {HTMLElement} frame @param {SVGElement} surface */
  constructor(frame, surface) {
    this.frame = frame;
    this.surface = surface;
    const toggle = () => {
      this.#set(this.#scale > 1 ? 1 : Math.max(1.5, TAPPABLE / this.#fitted));
      this.#pin(this.#focus, this.#middle);
    };
    this.button = html("button", { class: "quiet zoom", hidden: "", click: toggle });
  }

  /** @param {Puzzle} puzzle of a new size @returns {void} */
  reset({ rows, cols }) {
    [this.#size, this.#focus] = [{ rows, cols }, [0.5, 0.5]];
    this.button.hidden = Math.max(rows, cols) <= LARGE;
    this.frame.classList.toggle("roomy", !this.button.hidden);
    this.#apply(1);
  }

  /** Two fingers, or Ctrl and the wheel, which is also what a touchpad's pinch sends. @returns {void} */
  followGestures() {
    let spread = 0;
    /** @type {(event: TouchEvent) => void} */
    const pinch = (event) => {
      if (event.touches.length !== 2 || this.button.hidden) return;
      if (event.cancelable) event.preventDefault();
      const [one, two] = event.touches;
      const now = Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
      const middle = [(one.clientX + two.clientX) / 2, (one.clientY + two.clientY) / 2];
      if (event.type === "touchmove" && spread) this.#set((this.#scale * now) / spread, middle);
      spread = now;
    };
    this.frame.addEventListener("touchstart", pinch, { passive: false });
    this.frame.addEventListener("touchmove", pinch, { passive: false });
    this.frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey || this.button.hidden) return;
      event.preventDefault();
      this.#set(this.#scale * Math.exp(-event.deltaY / 200), [event.clientX, event.clientY]);
    }, { passive: false });
  }

  /** Brings these into view, and enlarges cells that are too small to make out. @param {Patch[]} patches @returns {void} */
  reveal(patches) {
    if (!patches.length || this.button.hidden) return;
    const [top, left] = [0, 1].map((axis) => Math.min(...patches.map((patch) => patch[axis])));
    const [bottom, right] = [0, 1].map((axis) => Math.max(...patches.map((patch) => patch[axis] + patch[axis + 2])));
    const view = this.frame.getBoundingClientRect();
    const most = Math.min(view.width / (right - left + 2), view.height / (bottom - top + 2));
    const now = this.#fitted * this.#scale;
    this.#set(Math.min(most, now < TINY ? READABLE : now) / this.#fitted);
    this.#focus = [(left + right) / 2 / this.#size.cols, (top + bottom) / 2 / this.#size.rows];
    this.#pin(this.#focus, this.#middle);
  }

  /** @returns {number} pixels to a cell when the whole board shows */
  get #fitted() {
    return this.surface.getBoundingClientRect().width / this.#size.cols / this.#scale;
  }

  /** @returns {number[]} of the frame, in the window */
  get #middle() {
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** @param {number} scale @param {number[]} [point] in the window, which stays where it is @returns {void} */
  #set(scale, point = this.#middle) {
    const { x, y, width, height } = this.surface.getBoundingClientRect();
    this.#apply(Math.max(1, Math.min(scale, Math.max(1.5, LARGEST / this.#fitted))));
    this.#pin([(point[0] - x) / width, (point[1] - y) / height], point);
  }

  /** @param {number[]} shares of the board's width and height @param {number[]} point where they go @returns {void} */
  #pin([across, down], point) {
    const { x, y, width, height } = this.surface.getBoundingClientRect();
    this.frame.scrollBy(x + across * width - point[0], y + down * height - point[1]);
  }

  /** @param {number} scale @returns {void} */
  #apply(scale) {
    this.#scale = scale;
    const label = scale > 1 ? "Show the whole board" : "Enlarge the board";
    this.frame.style.setProperty("--scale", String(scale));
    this.frame.classList.toggle("zoomed", scale > 1);
    this.button.ariaLabel = label;
    const lens = svg("path", { d: scale > 1 ? LENS : `${LENS}M10.5 8v5` });
    this.button.replaceChildren(svg("svg", { class: "icon", viewBox: "0 0 24 24" }, lens), html("span", {}, label));
  }
}
