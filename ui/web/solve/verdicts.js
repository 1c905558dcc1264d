/** What the server says of a puzzle's clues and of the player's marks. It is never stored, and belongs to just the state that it was asked about. */

/** @import {Cell, Content, Patch, Wall} from "../shared/types.js" */
/** @import {PuzzleState} from "./puzzle-state.js" */
import { codeOf, stateKey } from "./puzzle-state.js";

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
 * @property {Wall[]} stray_walls
 *
 * @typedef {(name: string, body: object, signal: AbortSignal) => Promise<Answer & Judgement>} Ask
 */

const TYPING_PAUSE = 60; // milliseconds: a run of keys makes one request
const MOST_KEPT = 300;

/** @template T @param {Map<string, T>} map @param {string} key @param {T} value @returns {void} */
function put(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > MOST_KEPT) map.delete([...map.keys()][0]);
}

export class Verdicts {
  /** Why there is none of the state that is followed, if the server gave none. */
  failure = "";
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {Map<string, Judgement>} */
  #judgements = new Map();
  /** @type {WeakMap<PuzzleState, string>} */
  #keys = new WeakMap();
  /** The codes of typed boards that are said to have all their clues. @type {Set<string>} */
  #whole = new Set();
  /** @type {PuzzleState | null} */
  #followed = null;
  #asking = new AbortController();

  /** @param {Ask} ask @param {() => void} arrived */
  constructor(ask, arrived) {
    this.ask = ask;
    this.arrived = arrived;
  }

  /** @param {PuzzleState} work @returns {Answer | null} */
  answer(work) {
    return this.#answers.get(this.#cluesKey(work)) ?? null;
  }

  /** @param {PuzzleState} work @returns {Judgement | null} */
  judgement(work) {
    return this.#judgements.get(this.#key(work)) ?? null;
  }

  /** @param {PuzzleState} work @returns {object} as the handlers take it, with its verdict, so that they need not solve it again */
  request(work) {
    const { puzzle, played, walls, unread, doubts } = work;
    const { status, patches, other_patches } = this.answer(work) ?? {};
    return { puzzle, played, walls, unread_marks: unread, doubts, known: { status, patches, other_patches } };
  }

  /** @param {PuzzleState} work @param {Answer & Judgement} reply about it @returns {void} */
  note(work, reply) {
    put(this.#answers, this.#cluesKey(work), reply);
    put(this.#judgements, this.#key(work), reply);
  }

  /** Asks about this state, if need be, and drops a request about any other. @param {PuzzleState} work @returns {void} */
  follow(work) {
    const last = this.#followed;
    if (last && this.#key(last) === this.#key(work) && this.#cluesKey(last) === this.#cluesKey(work)) return;
    this.stop();
    this.#followed = work;
    const answer = this.answer(work);
    if (!work.puzzle.clues.length || (answer && (!answer.patches.length || this.judgement(work)))) return;
    this.#ask(work, last && !answer ? TYPING_PAUSE : 0);
  }

  /** The next `follow` asks afresh. @param {PuzzleState} [whole] a typed board whose lack of clues is now an error @returns {void} */
  stop(whole = undefined) {
    if (whole) this.#whole.add(codeOf(whole));
    this.#asking.abort();
    [this.#asking, this.#followed, this.failure] = [new AbortController(), null, ""];
  }

  /** @param {PuzzleState} work @param {number} pause @returns {Promise<void>} */
  async #ask(work, pause) {
    const { signal } = this.#asking;
    const known = this.answer(work);
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    try {
      signal.throwIfAborted();
      const reply = await this.ask("solve", { ...this.request(work), seen: work.shot?.seen, whole: this.#isWhole(work) }, signal);
      if (known) put(this.#judgements, this.#key(work), reply);
      else this.note(work, reply);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    this.arrived();
  }

  /** @param {PuzzleState} work @returns {boolean} */
  #isWhole(work) {
    return Boolean(work.shot) || this.#whole.has(codeOf(work));
  }

  /** A reading's message asks for a check for as long as there are doubts. @param {PuzzleState} work @returns {string} */
  #cluesKey(work) {
    return `${codeOf(work)} ${work.doubts.length > 0} ${this.#isWhole(work)}`;
  }

  /** @param {PuzzleState} work @returns {string} */
  #key(work) {
    const key = this.#keys.get(work) ?? stateKey(work);
    this.#keys.set(work, key);
    return key;
  }
}
