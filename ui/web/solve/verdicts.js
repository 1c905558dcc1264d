/** What the server says of a puzzle's clues and of the player's marks. It is never stored, and belongs to just the state that it was asked about. */

/** @import {Seen} from "../core/puzzle-state.js" */
/** @import {Cell, Content, Patch, Wall} from "../core/types.js" */
import { codeOf } from "../core/link.js";
import { marksKey } from "../core/puzzle-state.js";
import { ask, pause, Task } from "../core/requests.js";
import { language } from "../core/words.js";

/**
 * @typedef {object} Answer about the clues
 * @property {string} status
 * @property {string} message
 * @property {string} clues_text the message, for a card whose title gives the status
 * @property {string} clues_advice which clues to check, or where one may be missing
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
 * @typedef {object} Judgement of the player's marks
 * @property {"wrong" | "unsure" | "done" | "right-so-far" | "untouched" | null} work
 * @property {string} work_title
 * @property {string} work_text
 * @property {Patch[]} mistakes
 * @property {Patch[]} unfinished
 * @property {Wall[]} stray_walls
 */

const TYPING_PAUSE = 60; // milliseconds: a run of keys makes one request
const MOST_KEPT = 300;

/** @template T @param {Map<string, T>} map @param {string} key @param {T} value */
function put(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > MOST_KEPT) map.delete([...map.keys()][0]);
}

export class Verdicts {
  /** @type {Task<void>} */
  task = new Task();
  /** The codes of typed boards that are said to have all their clues. @type {Set<string>} */
  whole = new Set();
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {Map<string, Judgement>} */
  #judgements = new Map();

  /** @param {Seen} work @returns {Answer | null} */
  answer(work) {
    return this.#answers.get(this.#cluesKey(work)) ?? null;
  }

  /** @param {Seen} work @returns {Judgement | null} */
  judgement(work) {
    return this.#judgements.get(this.#key(work)) ?? null;
  }

  /** @param {Seen} work @returns {object} as the handlers take it, with its verdict, so that they need not solve it again */
  request(work) {
    const { puzzle, played, walls, unread, doubts } = work;
    const { status, patches, other_patches } = this.answer(work) ?? {};
    return { puzzle, played, walls, unread_marks: unread, doubts, known: { status, patches, other_patches } };
  }

  /** @param {Seen} work @param {Answer & Judgement} reply about it */
  note(work, reply) {
    put(this.#answers, this.#cluesKey(work), reply);
    put(this.#judgements, this.#key(work), reply);
  }

  /** Asks about this work, if need be, and drops a request about any other. @param {Seen} work @param {boolean} typing */
  follow(work, typing) {
    const known = this.answer(work);
    const needed = work.puzzle.clues.length && (!known || (known.patches.length && !this.judgement(work)));
    this.task.follow(needed ? this.#key(work) : "", async (signal) => {
      if (typing) await pause(TYPING_PAUSE);
      signal.throwIfAborted();
      const reply = await ask("solve", { ...this.request(work), seen: work.shot?.seen, whole: this.#isWhole(work) }, signal);
      if (known) put(this.#judgements, this.#key(work), reply);
      else this.note(work, reply);
    });
  }

  /** @param {Seen} work @returns {boolean} */
  #isWhole({ shot, puzzle }) {
    return Boolean(shot) || this.whole.has(codeOf(puzzle));
  }

  /** A reading's message asks for a check for as long as there are doubts. @param {Seen} work @returns {string} */
  #cluesKey(work) {
    return `${language} ${codeOf(work.puzzle)} ${work.doubts.length > 0} ${this.#isWhole(work)}`;
  }

  /** @param {Seen} work @returns {string} */
  #key(work) {
    return `${this.#cluesKey(work)} ${marksKey(work)}`;
  }
}
