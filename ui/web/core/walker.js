/** Walks through a hint, which comes in stages that the coach has worded and marked. Both pages use it. */

import { without } from "./puzzle.js";
/** @import {Patch, Stage} from "./types.js" */
import { Task } from "./requests.js";
import { language } from "./words.js";

/**
 * @typedef {{state: string, stages: Stage[], at: number, language?: string}} Lesson a hint, and how far it has been shown
 *
 * @typedef {object} Learner whoever gets the hints
 * @property {() => string} key names the position
 * @property {(signal: AbortSignal) => Promise<{state: string, stages: Stage[]}>} ask the coach about it
 * @property {() => Lesson | null} lesson the one that is open
 * @property {(lesson: Lesson | null) => void} show a stage that leaves the board as it is
 * @property {(lesson: Lesson) => void} follow a stage that changes the board
 */

/** @param {Stage} stage @returns {boolean} */
export function changesBoard({ place, remove, erase }) {
  return Boolean(place || remove.length || erase?.length);
}

/** @param {Patch[]} patches @param {Stage} stage @returns {Patch[]} after it */
export function applied(patches, { remove, place }) {
  return [...without(patches, remove), ...(place ? [place] : [])];
}

/** @param {Stage} stage @returns {Patch[]} those that it marks as wrong */
export const mistakesIn = ({ marks }) => marks.filter(({ kind }) => kind === "mistake").map(({ patch }) => patch);

export class Walker {
  /** @type {Task<void>} */
  task = new Task();
  /** The kinds of stage at which the coming hint opens. @type {string[]} */
  #wanted = [];

  /** @param {Learner} learner */
  constructor(learner) {
    this.learner = learner;
  }

  /** @returns {Lesson | null} unless it is in another language */
  get lesson() {
    const lesson = this.learner.lesson();
    return (lesson?.language ?? "en") === language ? lesson : null;
  }

  /** @returns {Stage | undefined} */
  get stage() {
    return this.lesson?.stages[this.lesson.at];
  }

  /** @returns {Stage | undefined} */
  get coming() {
    return this.lesson?.stages[this.lesson.at + 1];
  }

  /** Drops a request about an earlier position, and asks again for a hint that is open in another language. */
  settle() {
    const open = this.learner.lesson();
    if (this.task.key && this.task.key !== this.#key) this.task.cancel();
    if (open && !this.lesson && !this.task.key && !changesBoard(open.stages[open.at])) this.#ask(() => open.at);
  }

  /** @returns {string} */
  get #key() {
    return `${language} ${this.learner.key()}`;
  }

  next() {
    const { lesson, coming } = this;
    if (lesson && coming) this.#turnTo({ ...lesson, at: lesson.at + 1 });
    else this.fetch();
  }

  /** @param {string[]} kinds of stage: the first of them that the hint has is shown */
  skipTo(kinds) {
    const { lesson, stage } = this;
    if (lesson && stage && !changesBoard(stage)) this.#turnTo({ ...lesson, at: placeOf(lesson.stages, kinds) });
    else this.fetch(kinds);
  }

  /** Asks for the next hint. @param {string[]} [kinds] as for `skipTo` */
  fetch(kinds = []) {
    this.#wanted = kinds;
    if (!this.task.waiting || this.task.key !== this.#key) this.#ask((stages) => placeOf(stages, this.#wanted));
  }

  /** @param {(stages: Stage[]) => number} opening says at which stage it opens */
  #ask(opening) {
    const key = this.#key;
    this.task.run(async (signal) => {
      const { state, stages } = await this.learner.ask(signal);
      if (key === this.#key) this.#turnTo({ state, stages, language, at: Math.min(opening(stages), stages.length - 1) });
    }, key);
  }

  /** @param {Lesson} lesson */
  #turnTo(lesson) {
    if (changesBoard(lesson.stages[lesson.at])) this.learner.follow(lesson);
    else this.learner.show(lesson);
  }
}

/** @param {Stage[]} stages @param {string[]} kinds @returns {number} */
function placeOf(stages, kinds) {
  return kinds.map((wanted) => stages.findIndex(({ kind }) => kind === wanted)).find((place) => place >= 0) ?? 0;
}
