/** The one board: it draws a scene and reports pointers by cell. Editing, viewing and playing all use it. */

/** @import {Cell, Clue, Patch, Puzzle} from "./types.js" */
import { html, svg } from "./dom.js";
import { stepped } from "./puzzle.js";

/**
 * @typedef {{patch: Patch, colour?: string, label?: string, kind?: string}} Piece `kind` is a CSS class
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {Piece[]} [patches] under the clues
 * @property {Piece[]} [marks] over them: doubt, suspect, rival, region, draft, and a hint's
 * @property {Cell | null} [cursor]
 */

const CELL = 100; // the drawing's units
const RIM = 4;
const ZOOM_FROM = 14; // cells on a side, beyond which a finger needs the board enlarged
const ZOOMED_PIXELS = 38;
/** @type {Record<string, number[]>} */
const SHAPE_SIDES = { square: [50, 50], wide: [70, 42], tall: [38, 58] };
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Patch} patch @param {number} inset @returns {Record<string, number>} */
function box([top, left, height, width], inset) {
  const [x, y] = [left * CELL + inset, top * CELL + inset];
  return { x, y, width: width * CELL - 2 * inset, height: height * CELL - 2 * inset, rx: 11 };
}

/** @param {Piece} piece @returns {SVGElement} */
function drawPiece({ patch, colour, label, kind = "patch" }) {
  const [x, y] = [patch[1] * CELL + 10, patch[0] * CELL + 23];
  const squeezed = label && patch[3] === 1 && label.length > 6 ? { textLength: 80, lengthAdjust: "spacingAndGlyphs" } : {};
  const outline = svg("rect", box(patch, kind === "rival" ? 10 : 3.5));
  return svg("g", { class: kind, style: colour && `--own:${colour}` }, outline, label && svg("text", { x, y, ...squeezed }, label));
}

/** @param {Clue} clue @returns {SVGElement} */
function drawClue({ row, col, number, shape }) {
  const [width, height] = SHAPE_SIDES[shape] ?? [84, 0];
  const text = number === null ? (shape === "any" ? "?" : "") : String(number);
  const size = Math.min(shape === "any" ? 46 : 36, (1.45 * width) / Math.max(1, text.length));
  return svg(
    "g",
    { class: "clue", transform: `translate(${(col + 0.5) * CELL} ${(row + 0.5) * CELL})` },
    svg("g", {},
      height > 0 && svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 }),
      svg("text", { dy: ".35em", "font-size": size }, text)),
  );
}

/** @param {Puzzle} puzzle @returns {SVGElement[]} */
function drawGrid({ rows, cols }) {
  let lines = "";
  for (let row = 1; row < rows; row++) lines += `M0 ${row * CELL}H${cols * CELL}`;
  for (let col = 1; col < cols; col++) lines += `M${col * CELL} 0V${rows * CELL}`;
  return [svg("rect", { class: "paper", ...box([0, 0, rows, cols], 0) }), svg("path", { class: "lines", d: lines })];
}

export class Board {
  /** @type {Map<SVGElement, string>} what each layer shows, so that a cursor move redraws only the cursor */
  #shown = new Map();
  #layers = [0, 1, 2, 3, 4].map(() => svg("g", { "aria-hidden": "true" }));

  /** @param {HTMLElement} host @param {string} [label] for a screen reader; without it the board is only a picture */
  constructor(host, label = undefined) {
    const role = label ? { role: "application", tabindex: 0, "aria-label": label } : { "aria-hidden": "true" };
    this.surface = svg("svg", { class: "board", ...role }, ...this.#layers);
    this.frame = html("div", { class: "board-frame" }, this.surface);
    this.voice = html("p", { class: "unseen", "aria-live": "polite" });
    this.zoom = html("button", { class: "quiet zoom", hidden: "", click: () => this.#setZoom(!this.zoomed) });
    /** @type {Puzzle} */
    this.puzzle = { rule: "area", rows: 1, cols: 1, clues: [] };
    this.#setZoom(false);
    host.replaceChildren(this.frame, ...(label ? [this.zoom, this.voice] : []));
  }

  /** @param {Scene} scene @returns {void} */
  draw({ puzzle, patches = [], marks = [], cursor = null }) {
    const { rows, cols, clues } = (this.puzzle = puzzle);
    const [grid, under, clueLayer, over, cursorLayer] = this.#layers;
    this.#fill(grid, [rows, cols], () => {
      this.surface.setAttribute("viewBox", `${-RIM} ${-RIM} ${cols * CELL + 2 * RIM} ${rows * CELL + 2 * RIM}`);
      this.frame.style.cssText = `--rows:${rows};--cols:${cols};--zoomed:${cols * ZOOMED_PIXELS}px`;
      this.zoom.hidden = Math.max(rows, cols) <= ZOOM_FROM;
      this.#setZoom(false);
      return drawGrid(puzzle);
    });
    this.#fill(under, patches, () => patches.map(drawPiece));
    this.#fill(clueLayer, clues, () => clues.map(drawClue));
    this.#fill(over, marks, () => marks.map(drawPiece));
    this.#fill(cursorLayer, cursor, () => (cursor ? [drawPiece({ patch: [...cursor, 1, 1], kind: "cursor" })] : []));
  }

  /** The cell under a pointer, or the nearest if it is off the board. @param {MouseEvent} event @returns {Cell} */
  cellAt({ clientX, clientY }) {
    const matrix = /** @type {SVGSVGElement} */ (this.surface).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return stepped(this.puzzle, [Math.floor(y / CELL), Math.floor(x / CELL)], [0, 0]);
  }

  /** @returns {void} */
  focus() {
    this.surface.focus({ preventScroll: true });
  }

  /** Scrolls the cursor into view, clear of a phone's keypad. @returns {void} */
  showCursor() {
    this.surface.querySelector(".cursor rect")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string} text for a screen reader @returns {void} */
  say(text) {
    if (this.voice.textContent !== text) this.voice.textContent = text;
  }

  /** @param {boolean} zoomed @returns {void} */
  #setZoom(zoomed) {
    this.zoomed = zoomed;
    this.frame.classList.toggle("zoomed", zoomed);
    this.zoom.textContent = zoomed ? "Show the whole board" : "Enlarge the board";
  }

  /** @param {SVGElement} layer @param {unknown} data @param {() => SVGElement[]} build @returns {void} */
  #fill(layer, data, build) {
    const key = JSON.stringify(data);
    if (this.#shown.get(layer) !== key) layer.replaceChildren(...build());
    this.#shown.set(layer, key);
  }
}
