/** What taps, drags and keys on a board come to. It knows nothing of the screen, and is the same for editing, playing and drills. */

/** @import {Cell, Patch, Puzzle} from "../core/types.js" */
import { changed } from "../core/changes.js";
import { between, brokenRule, clueAt, clueBeyond, holds, nextCell, onBoard, same, single, unfinished } from "../core/puzzle.js";

/**
 * @typedef {object} Hand what the board's user may do now. With no `draw`, it only picks cells
 * @property {Puzzle} puzzle
 * @property {Patch[]} patches that a drag may grow, and a tap removes
 * @property {boolean} [sweeps] whether a drag from a clue may go to both sides of it, as players of Patches expect
 * @property {boolean} [erasing]
 * @property {(patch: Patch) => void} [draw]
 * @property {(area: Patch) => void} [erase] all that it touches
 * @property {(point: number[]) => boolean} [rub] removes a loose wall there, if there is one
 * @property {(cell: Cell, tapped: boolean) => void} [pick] by a tap or Enter, or else by moving the cursor there
 */

/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, number>} */
const JUMPS = { "next-clue": 1, "previous-clue": -1 };
/** @type {Record<string, string>} */
const KEYS = {
  enter: "choose",
  " ": "choose",
  delete: "erase",
  backspace: "erase",
  escape: "cancel",
  z: "undo",
  y: "redo",
  h: "hint",
  n: "next-clue",
  p: "previous-clue",
  c: "cases",
};

/** @param {KeyboardEvent} event @returns {string | undefined} the name by which a controller gives the same command */
export function commandOf({ key = "", ctrlKey, metaKey, shiftKey, altKey }) {
  const command = key in ARROWS ? key : KEYS[key.toLowerCase()];
  if (altKey || ((ctrlKey || metaKey) && command !== "undo" && command !== "redo")) return undefined;
  return command === "undo" && shiftKey ? "redo" : command;
}

/** @param {Cell[]} path of a drag @param {Cell} cell @returns {Cell} its first corner, if it may sweep to both sides of its start */
function sweptCorner(path, cell) {
  return path[0].map((start, axis) => {
    const behind = path.map((passed) => passed[axis]).filter((place) => (place - start) * (cell[axis] - start) < 0);
    return cell[axis] > start ? Math.min(start, ...behind) : Math.max(start, ...behind);
  });
}

export class Gesture {
  /** @type {Cell | null} */
  cursor = null;
  /** The first corner of a draft. @type {Cell | null} */
  anchor = null;
  /** Whether keys or a controller moved it last, which have no pointer of their own. */
  steered = false;
  /** Counts the taps that removed something. */
  removals = 0;
  /** A drag's cells, and the corners as it found them. @type {{path: Cell[], anchor: Cell | null, cursor: Cell | null} | null} */
  #press = null;

  /** @param {() => Hand} hand */
  constructor(hand) {
    this.hand = hand;
  }

  /** @returns {Patch | null} from the first corner to the cursor; or, if that breaks a rule, the patch where it began, grown to the cursor if it can be */
  get draft() {
    const { anchor, cursor } = this;
    if (!anchor || !cursor) return null;
    const { puzzle, patches, erasing } = this.hand();
    const span = between(anchor, cursor);
    const begun = patches.find((patch) => holds(patch, anchor));
    if (erasing || !begun || !brokenRule(puzzle, span)) return span;
    const [top, left, height, width] = begun;
    const [row, col] = cursor;
    const grown = between([Math.min(top, row), Math.min(left, col)], [Math.max(top + height - 1, row), Math.max(left + width - 1, col)]);
    return !brokenRule(puzzle, grown) || unfinished(puzzle, grown) ? grown : span;
  }

  /** @returns {boolean} */
  get pressed() {
    return this.#press !== null;
  }

  /** @returns {Patch | undefined} the one under the cursor */
  get selected() {
    const { cursor } = this;
    return this.hand().patches.find((patch) => cursor && holds(patch, cursor));
  }

  /** @param {Cell | null} cursor @param {Cell | null} [anchor] */
  place(cursor, anchor = null) {
    this.cursor = cursor;
    this.anchor = anchor;
    changed();
  }

  /** Drops the corners that the board no longer has. */
  settle() {
    const { puzzle, draw } = this.hand();
    if (this.cursor && !onBoard(puzzle, single(this.cursor))) this.place(null);
    if (this.anchor && !draw) this.place(this.cursor);
  }

  /** @param {Cell} cell */
  down(cell) {
    this.steered = false;
    if (!this.hand().draw) return;
    this.#press = { path: [cell], anchor: this.anchor, cursor: this.cursor };
    this.place(cell, this.anchor ?? cell);
  }

  /** A drag is a rectangle of its own, even if a stray tap has left a first corner elsewhere. @param {Cell} cell */
  move(cell) {
    if (!this.anchor || same(cell, this.cursor)) return;
    const { puzzle, sweeps } = this.hand();
    const path = this.#press?.path;
    if (!path) return this.place(cell, this.anchor);
    this.place(cell, sweeps && clueAt(puzzle, path[0]) ? sweptCorner(path, cell) : path[0]);
    path.push(cell);
  }

  /** @param {number[]} point how many cells down and across it is */
  up(point) {
    const press = this.#press;
    const { erasing, rub } = this.hand();
    this.#press = null;
    if (!press || !this.anchor) return;
    const dragged = press.path.length > 1;
    if (!erasing && dragged && same(press.path[0], this.cursor)) this.place(this.cursor);
    else if (erasing || dragged || press.anchor) this.#finish();
    else if (rub?.(point)) this.erase(null);
    else if (this.selected) this.erase(this.selected);
  }

  /** A press that turns out to be a pan or a pinch leaves the corners as it found them. */
  takeBack() {
    if (this.#press) this.place(this.#press.cursor, this.#press.anchor);
    this.#press = null;
  }

  /** @param {Patch | null} area */
  erase(area) {
    this.removals++;
    if (area) this.hand().erase?.(area);
    this.place(this.cursor);
  }

  /** @param {string} command @returns {boolean} whether it was for the board */
  run(command) {
    const { puzzle, draw, pick, erasing } = this.hand();
    const { cursor } = this;
    if (command in ARROWS || command in JUMPS) {
      const cell = command in JUMPS ? clueBeyond(puzzle, cursor, JUMPS[command]) : nextCell(puzzle, cursor, ARROWS[command]);
      this.place(cell, this.anchor);
      pick?.(cell, false);
    } else if (command === "cancel" && this.anchor) this.place(cursor);
    else if (!cursor || (command !== "choose" && (command !== "erase" || !draw))) return false;
    else if (!draw) pick?.(cursor, true);
    else if (command === "erase" || erasing) this.erase(single(cursor));
    else if (this.anchor) this.#finish();
    else this.place(cursor, cursor);
    this.steered = true;
    return true;
  }

  #finish() {
    const { draft } = this;
    const { draw, erase, erasing } = this.hand();
    this.place(this.cursor);
    if (draft) (erasing ? erase : draw)?.(draft);
  }
}
