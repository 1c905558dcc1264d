/** A watched game's moves, kept for its review. Only time with the board in view counts. */

/** @import {Move} from "../shared/progress.js" */
/** @import {Doc} from "../solve/document.js" */
import { boardAfter, keepWatched, logged, movesOf } from "../shared/log.js";
import { Progress } from "../shared/progress.js";
import { solves } from "../shared/puzzle.js";
import { codeOf } from "../solve/puzzle-state.js";

const progress = new Progress(() => {}); // the Solve page says so itself if it cannot save

export class Timeline {
  /** The query of its review on the Play page; empty until a move was made. */
  review = "";
  #id = "";
  /** @type {Move[]} */
  #moves = [];
  #played = 0;
  /** When the board was last seen, if it still is. @type {number | null} */
  #seen = null;

  /** @param {Doc | null} doc null while its board is out of view @param {number} now @returns {void} */
  note(doc, now) {
    if (doc && this.#seen !== null) this.#played += Math.max(0, now - this.#seen);
    this.#seen = doc && Math.max(now, this.#seen ?? 0);
    if (!doc) return;
    const { puzzle, badges, read: { played } } = doc.now; // a hint's patch is no move
    if (doc.id !== this.#id) {
      const earlier = movesOf(progress.get(codeOf(doc.now)).watched);
      this.#moves = played.length && !solves(puzzle, boardAfter(earlier)) ? earlier : [];
      [this.#id, this.#played, this.review] = [doc.id, this.#moves.at(-1)?.[0] ?? 0, ""];
    }
    const moves = logged(this.#moves, this.#played, played);
    if (moves !== this.#moves && moves.length > 1) this.review = keepWatched(progress, puzzle, badges, moves);
    this.#moves = moves;
  }
}
