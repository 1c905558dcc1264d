/** One game. Mouse, touch, keys and controller all make these moves; nothing here knows the page or the server. */

/** @import {Cell, Patch, Puzzle, Stage} from "../shared/types.js" */
import { History } from "../shared/history.js";
import { between, holds, onBoard, overlap, same, solves, stepped } from "../shared/puzzle.js";
import { applied } from "../shared/stages.js";

export class Game {
  /** @type {Cell} */
  cursor = [0, 0];
  /** The first corner of a draft. @type {Cell | null} */
  anchor = null;

  /** @param {Puzzle} puzzle @param {Patch[]} patches from an earlier visit */
  constructor(puzzle, patches) {
    this.puzzle = puzzle;
    /** @type {History<Patch[]>} */
    this.history = new History(patches.filter((patch) => onBoard(puzzle, patch)));
  }

  /** @returns {Patch[]} */
  get patches() {
    return this.history.now;
  }

  /** @returns {Patch | null} */
  get draft() {
    return this.anchor && between(this.anchor, this.cursor);
  }

  /** @returns {Patch | undefined} the rectangle under the cursor */
  get selected() {
    return this.patches.find((patch) => holds(patch, this.cursor));
  }

  /** @returns {boolean} */
  get solved() {
    return solves(this.puzzle, this.patches);
  }

  /** @param {number[]} step @returns {void} */
  move(step) {
    this.cursor = stepped(this.puzzle, this.cursor, step);
  }

  /** The cursor's cell becomes the first corner, or the second. @returns {void} */
  choose() {
    if (this.draft) this.draw(this.draft);
    else this.anchor = this.cursor;
  }

  /** Replaces whatever lies under it, in one undo. @param {Patch} patch @returns {void} */
  draw(patch) {
    this.anchor = null;
    if (this.patches.some((other) => same(other, patch))) return;
    this.history.push([...this.patches.filter((other) => !overlap(other, patch)), patch]);
  }

  /** Takes over the board that another tab has saved. @param {Patch[]} saved @returns {boolean} whether it differed */
  adopt(saved) {
    const patches = saved.filter((patch) => onBoard(this.puzzle, patch));
    if (String(patches) === String(this.patches)) return false;
    this.history.push(patches);
    return true;
  }

  /** Does what a hint's stage says, in one undo. @param {Stage} stage @returns {void} */
  follow(stage) {
    const patches = applied(this.patches, stage);
    if (patches !== this.patches) this.history.push(patches);
  }

  /** Erases all that the draft touches, or the selected rectangle. @param {Patch | null} [area] @returns {void} */
  erase(area = null) {
    const kept = this.patches.filter((patch) => !overlap(patch, area ?? [...this.cursor, 1, 1]));
    this.anchor = null;
    if (kept.length < this.patches.length) this.history.push(kept);
  }

  /** @returns {void} */
  restart() {
    this.erase([0, 0, this.puzzle.rows, this.puzzle.cols]);
  }

  /** @param {"undo" | "redo"} direction @returns {void} */
  step(direction) {
    this.anchor = null;
    this.history[direction]();
  }
}
