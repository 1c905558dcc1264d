/** All that is kept of one puzzle. Every screen, list, link and print reads this, and every action makes a new one from it. */

/** @import {PuzzleState, Seen} from "./puzzle-state.js" */
import { hasTried, marksKey, reread, saidOf, saying, stateOf, workKey, workOf } from "./puzzle-state.js";
import { advanced } from "./undo.js";

/**
 * @typedef {object} Place in a list of boards that were read together
 * @property {string} id of the list
 * @property {number[]} at its file, page and place on the page
 * @property {string} name empty for a sheet of the camera, which goes by its number
 * @property {string} [title] for printing
 * @property {string} [origin] the list's first file
 * @property {string} [pupil] a name that the teacher gave
 * @property {string} [verdict] one that the teacher gave
 *
 * @typedef {object} Facts
 * @property {string} id
 * @property {number} touched when it was last opened or changed, in milliseconds since 1970
 * @property {boolean} hints whether its solution must stay hidden
 * @property {boolean} [quiet] a watched game, whose mistakes wait until they are asked for
 * @property {boolean} [kept] no file could bring it back, so it is never swept
 * @property {Place | null} list
 *
 * @typedef {Facts & import("./undo.js").Steps<PuzzleState>} Doc
 */

/** @returns {string} unlike any other. A name begins with the time at which it was given */
export function newName() {
  return `${Date.now()}.${Math.random().toString(36).slice(2, 10)}`;
}

/** @param {string} id @param {Seen} seen @returns {Doc} */
export function docOf(id, seen) {
  return { id, touched: 0, hints: false, list: null, now: stateOf(seen), past: [], future: [] };
}

/** A new view of the board. Only one that changes the work is a step. @param {Doc} doc @param {PuzzleState} now @returns {Doc} */
export function refreshed(doc, now) {
  return workKey(workOf(now)) === workKey(workOf(doc.now)) ? { ...doc, now } : advanced(doc, now);
}

/** If the player has played on, their new marks replace those that were drawn here. @param {PuzzleState} state @param {Seen} fresh @returns {PuzzleState} */
export function reopened(state, fresh) {
  const { drawn, dropped } = saidOf(state);
  const stale = drawn.length + dropped.length > 0 && marksKey(state.seen) !== marksKey(fresh);
  return reread(stale ? saying(state, { drawn: [], dropped: [] }) : state, fresh);
}

/** @param {Doc} doc @returns {boolean} whether it holds anything that opening its file or link again would not bring back */
export function worked({ now, past, future, list }) {
  const changes = past.length + future.length + Object.keys(now.said).length;
  return Boolean(changes || hasTried(now) || now.lesson?.at || list?.pupil || list?.verdict);
}

/** @param {Doc} doc @returns {boolean} whether there is nothing to lose, or to go back to */
export function blank(doc) {
  return !doc.now.seen.puzzle.clues.length && !doc.now.seen.shot && !worked(doc);
}
