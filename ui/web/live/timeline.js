/** A watched game's moves, kept for its review. Only time with the board in view counts. */

/** @import {Doc} from "../core/document.js" */
/** @import {Move} from "../storage/progress.js" */
import { codeOf } from "../core/link.js";
import { solves } from "../core/puzzle.js";
import { workOf } from "../core/puzzle-state.js";
import { boardAfter, keepWatched, logged, movesOf } from "../storage/game-log.js";
import { progressOf } from "../storage/progress.js";

export class Timeline {
  /** The query of its review on the Play page; empty until a move was made. */
  review = "";
  #id = "";
  /** @type {Move[]} */
  #moves = [];
  #played = 0;
  /** When the board was last seen, if it still is. @type {number | null} */
  #seen = null;

  /** @param {Doc | null} doc null while its board is out of view @param {number} now */
  note(doc, now) {
    if (doc && this.#seen !== null) this.#played += Math.max(0, now - this.#seen);
    this.#seen = doc && Math.max(now, this.#seen ?? 0);
    if (!doc) return;
    const work = workOf(doc.now);
    const { played } = doc.now.seen;
    if (doc.id !== this.#id) {
      const earlier = movesOf(progressOf(codeOf(work.puzzle)).watched);
      this.#moves = played.length && !solves(work.puzzle, boardAfter(earlier)) ? earlier : [];
      this.#id = doc.id;
      this.#played = this.#moves.at(-1)?.[0] ?? 0;
      this.review = "";
    }
    const moves = logged(this.#moves, this.#played, played);
    if (moves !== this.#moves && moves.length > 1) this.review = keepWatched(work, moves);
    this.#moves = moves;
  }
}
