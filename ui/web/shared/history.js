/** Undo and redo over states that are never changed in place. */

const DEPTH = 1000;

/** @template State */
export class History {
  /** @param {State} now */
  constructor(now) {
    this.now = now;
    /** @type {State[]} */
    this.past = [];
    /** @type {State[]} */
    this.future = [];
  }

  /** @param {State} state @returns {void} */
  push(state) {
    this.past = [...this.past.slice(-DEPTH), this.now];
    this.future = [];
    this.now = state;
  }

  /** @returns {void} */
  undo() {
    this.#move(this.past, this.future);
  }

  /** @returns {void} */
  redo() {
    this.#move(this.future, this.past);
  }

  /** @param {State[]} from @param {State[]} to @returns {void} */
  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = /** @type {State} */ (from.pop());
  }
}
