/** The Solve page's state: the work with its history, the selection, and the server's answer to just this puzzle. */

/** @import {Cell, Content, Doubt, Patch, Puzzle, Step} from "../shared/types.js" */
import { History } from "../shared/history.js";
import { ask } from "../shared/server.js";

/**
 * @typedef {{crop: string, rows: number, cols: number, seen: object}} Shot the screenshot, cropped to the board
 * @typedef {{puzzle: Puzzle, doubts: Doubt[], shot: Shot | null}} Work what undo restores and a reload keeps
 * @typedef {object} Answer
 * @property {string} status
 * @property {string} message
 * @property {Patch[]} patches
 * @property {Patch[]} other_patches
 * @property {{row: number, col: number, clue: Content | null}[]} fixes
 * @property {Cell[]} suspects
 * @property {Patch | null} region
 * @property {string[]} letters
 * @property {string[]} colours
 * @property {string} lettered
 * @property {string | null} puzzlink
 * @property {string | null} chart
 * @typedef {{difficulty: string | null, steps: Step[], cut_short: boolean}} Explanation
 */

const TYPING_PAUSE = 60; // milliseconds: a run of keys makes one request

/** @param {number} rows @param {number} cols @returns {Work} */
export function blank(rows, cols) {
  return { puzzle: { rule: "area", rows, cols, clues: [] }, doubts: [], shot: null };
}

export class Session {
  /** @type {Cell | null} */
  selected = null;
  /** @type {Answer | null} */
  answer = null;
  /** @type {Explanation | null} */
  explanation = null;
  /** Why there is no answer, if the server gave none. */
  failure = "";
  /** @type {(() => void)[]} */
  #watchers = [];
  #asking = new AbortController();

  /** @param {Work} work */
  constructor(work) {
    this.history = new History(work);
  }

  /** @returns {Work} */
  get work() {
    return this.history.now;
  }

  /** @param {() => void} watcher called after every change @returns {void} */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {void} */
  changed() {
    for (const watcher of this.#watchers) watcher();
  }

  /** One step that can be undone. @param {Partial<Work>} changes @param {number} [pause] @returns {void} */
  edit(changes, pause = TYPING_PAUSE) {
    this.#travel(() => this.history.push({ ...this.work, ...changes }), pause);
  }

  /** A whole new puzzle. @param {Work} work @returns {void} */
  load(work) {
    this.selected = null;
    this.edit(work, 0);
  }

  /** @param {"undo" | "redo"} direction @returns {void} */
  step(direction) {
    this.#travel(() => this.history[direction](), TYPING_PAUSE);
  }

  /** Drops the old answer at once, and asks for a new one. @param {number} [pause] @returns {Promise<void>} */
  async solve(pause = 0) {
    this.stop();
    const { signal } = (this.#asking = new AbortController());
    const { puzzle, shot } = this.work;
    [this.answer, this.explanation, this.failure] = [null, null, ""];
    this.changed();
    if (!puzzle.clues.length) return;
    await new Promise((resume) => setTimeout(resume, pause));
    try {
      const answer = await ask("solve", { puzzle, seen: shot?.seen }, signal);
      signal.throwIfAborted();
      this.answer = answer;
      this.changed();
      const explanation = await ask("steps", { puzzle }, signal);
      signal.throwIfAborted();
      this.explanation = explanation;
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    this.changed();
  }

  /** @returns {void} */
  stop() {
    this.#asking.abort();
  }

  /** @param {() => void} move @param {number} pause @returns {void} */
  #travel(move, pause) {
    const before = this.work.puzzle;
    move();
    const { puzzle } = this.work;
    if (this.selected && (this.selected[0] >= puzzle.rows || this.selected[1] >= puzzle.cols)) this.selected = null;
    if (puzzle === before) this.changed();
    else this.solve(pause);
  }
}
