/** The Solve page's state: the work with its history, what is in view, and the server's answer to just this puzzle. */

/** @import {Badges, Cell, Content, Doubt, Patch, Puzzle, Stage} from "../shared/types.js" */
import { History } from "../shared/history.js";
import { ask } from "../shared/server.js";
import { recall } from "../shared/settings.js";

/**
 * @typedef {object} Shot the screenshot, cropped to the board
 * @property {string} crop
 * @property {number} rows
 * @property {number} cols
 * @property {{badges: number[][], guesses: unknown[]}} seen
 * @property {number[][]} [corners] of the board in the whole picture
 * @property {string} [original] names the whole picture in originals.js
 *
 * @typedef {object} Lesson the coach's hint, and how far it has been shown
 * @property {string} state
 * @property {Stage[]} stages
 * @property {number} at
 * @property {Lesson | null} before the hint that led here
 *
 * @typedef {object} Work what undo restores and a reload keeps
 * @property {Puzzle} puzzle
 * @property {Badges} badges
 * @property {Doubt[]} doubts
 * @property {Shot | null} shot
 * @property {Patch[]} played
 * @property {Patch[]} peeked patches of the solution that were asked for by a tap on their clue
 * @property {Lesson | null} lesson
 *
 * @typedef {object} Answer
 * @property {string} status
 * @property {string} message
 * @property {Doubt[]} doubts of the reading that it came with
 * @property {number} unaccounted cells that a board still being typed has no clue for
 * @property {Patch[]} patches
 * @property {Patch[]} other_patches
 * @property {{row: number, col: number, clue: Content | null}[]} fixes
 * @property {Cell[]} suspects
 * @property {Patch | null} region
 * @property {string[]} letters
 * @property {string} lettered
 * @property {string | null} puzzlink
 * @property {string | null} chart
 *
 * @typedef {"coach" | "doubts" | "steps" | "clues" | "patches" | "size"} Tool
 */

const TYPING_PAUSE = 60; // milliseconds: a run of keys makes one request
export const EDITING = ["clues", "patches", "size"];

/** @param {Partial<Work> & {puzzle: Puzzle}} parts @returns {Work} */
export function workOf(parts) {
  return { badges: {}, doubts: [], shot: null, played: [], peeked: [], lesson: null, ...parts };
}

export class Session {
  /** @type {"start" | "boards" | "puzzle"} */
  screen = "start";
  /** @type {Tool} */
  tool = "coach";
  /** @type {Cell | null} */
  selected = null;
  /** The visitor's own choice, with which each new puzzle opens. */
  prefersHints = recall("mode") === "hints";
  hinting = this.prefersHints;
  onScreenshot = false;
  /** Counts the puzzles that were opened. */
  loads = 0;
  /** Why there is no answer, if the server gave none. */
  failure = "";
  /** @type {WeakMap<Puzzle, Answer>} */
  #answers = new WeakMap();
  /** @type {(() => void)[]} */
  #watchers = [];
  #asking = new AbortController();

  /** @param {History<Work>} history */
  constructor(history) {
    this.history = history;
  }

  /** @returns {Work} */
  get work() {
    return this.history.now;
  }

  /** @returns {Answer | null} */
  get answer() {
    return this.#answers.get(this.work.puzzle) ?? null;
  }

  /** @returns {object} the puzzle with its verdict, so that the server need not solve it again */
  get solved() {
    const { status, patches, other_patches } = this.answer ?? {};
    return { puzzle: this.work.puzzle, known: { status, patches, other_patches } };
  }

  /** @returns {boolean} whether there is nothing to lose, or to go back to */
  get untouched() {
    return !this.work.puzzle.clues.length && !this.history.past.length && !this.history.future.length;
  }

  /** @param {() => void} watcher called after every change @returns {void} */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {void} */
  changed() {
    for (const watcher of this.#watchers) watcher();
  }

  /** @param {Partial<Pick<Session, "screen" | "tool" | "selected" | "prefersHints" | "hinting" | "onScreenshot">>} changes @returns {void} */
  view(changes) {
    Object.assign(this, changes);
    if (this.tool !== "clues" && this.tool !== "patches") this.selected = null;
    this.changed();
  }

  /** One step that can be undone. A hint does not outlive it. @param {Partial<Work>} changes @returns {void} */
  edit(changes) {
    const peeked = changes.puzzle ? [] : this.work.peeked;
    this.#travel(() => this.history.push({ ...this.work, lesson: null, peeked, ...changes }));
  }

  /** A change that is no step of its own. @param {Partial<Work>} changes @returns {void} */
  amend(changes) {
    this.#travel(() => {
      this.history.now = { ...this.work, ...changes };
    });
  }

  /** A whole new puzzle. @param {Work} work @param {Answer | null} [answer] if it is known @returns {void} */
  load(work, answer = null) {
    if (answer) this.#answers.set(work.puzzle, answer);
    Object.assign(this, { screen: "puzzle", tool: "coach", selected: null, hinting: this.prefersHints, loads: this.loads + 1 });
    this.#travel(() => {
      if (this.untouched) this.history.now = work;
      else this.history.push(work);
    }, 0);
  }

  /** @param {"undo" | "redo"} direction @returns {void} */
  step(direction) {
    this.#travel(() => this.history[direction]());
  }

  /**
   * @param {number} [pause] @param {boolean} [whole] whether all clues are in, so that a lack of them is an error
   * @returns {Promise<void>}
   */
  async solve(pause = 0, whole = Boolean(this.work.shot)) {
    this.stop();
    const { signal } = this.#asking;
    const { puzzle, shot } = this.work;
    this.failure = "";
    if (whole && this.answer?.unaccounted) this.#answers.delete(puzzle);
    this.changed();
    if (!puzzle.clues.length || this.answer) return;
    await new Promise((resume) => setTimeout(resume, pause));
    try {
      this.#answers.set(puzzle, await ask("solve", { puzzle, seen: shot?.seen, whole }, signal));
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    this.changed();
  }

  /** @returns {void} */
  stop() {
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  /** @param {() => void} move @param {number} [pause] @returns {void} */
  #travel(move, pause = TYPING_PAUSE) {
    const before = this.work.puzzle;
    move();
    const { puzzle } = this.work;
    if (this.selected && (this.selected[0] >= puzzle.rows || this.selected[1] >= puzzle.cols)) this.selected = null;
    const outdated = this.answer?.doubts.length && !this.work.doubts.length; // its message still asks for a check
    if (outdated) this.#answers.delete(puzzle);
    if (puzzle === before && !outdated) this.changed();
    else this.solve(pause);
  }
}
