/** All that is true of one puzzle. Every screen, list, link and print reads this, and every action makes a new one from it. */

/** @import {PuzzleState} from "./puzzle-state.js" */
import { corrected, marksKey, reread, stateKey } from "./puzzle-state.js";

/**
 * @typedef {object} Doc
 * @property {string} id
 * @property {number} touched when it was last opened or changed, in milliseconds since 1970
 * @property {boolean} hints whether its solution must stay hidden
 * @property {{id: string, at: number[], name: string, title?: string} | null} list of the boards that were read with it, and its file, page and place there
 * @property {PuzzleState} now
 * @property {PuzzleState[]} past for Undo, the nearest last
 * @property {PuzzleState[]} future for Redo, the nearest last
 */

const DEPTH = 1000;

/** @param {string} id @param {PuzzleState} now @returns {Doc} */
export function docOf(id, now) {
  return { id, touched: 0, hints: false, list: null, now, past: [], future: [] };
}

/** @param {Doc} doc @param {PuzzleState} now @returns {Doc} one step on, which can be undone */
export function advanced(doc, now) {
  return { ...doc, now, past: [...doc.past.slice(-DEPTH), doc.now], future: [] };
}

/** @param {Doc} doc @param {Partial<PuzzleState> | null} changes by the user @returns {Doc} */
export function edited(doc, changes) {
  return changes ? advanced(doc, corrected(doc.now, changes)) : doc;
}

/** @param {Doc} doc @param {Partial<PuzzleState>} changes that are no step of their own @returns {Doc} */
export function amended(doc, changes) {
  return { ...doc, now: { ...doc.now, ...changes } };
}

/** @param {Doc} doc @param {"undo" | "redo"} direction @returns {Doc} */
export function stepped(doc, direction) {
  const [from, to] = direction === "undo" ? /** @type {const} */ (["past", "future"]) : /** @type {const} */ (["future", "past"]);
  const now = doc[from].at(-1);
  return now ? { ...doc, now, [from]: doc[from].slice(0, -1), [to]: [...doc[to], doc.now] } : doc;
}

/** A new view of the board as it stands. Only one that changes something is a step. @param {Doc} doc @param {PuzzleState} fresh @returns {Doc} */
export function refreshed(doc, fresh) {
  return settled(doc, reread(doc.now, fresh));
}

/**
 * The puzzle is opened once more. If the player has played on meanwhile, their new marks replace those that were drawn
 * here; the clues keep their corrections.
 * @param {Doc} doc @param {PuzzleState} fresh @returns {Doc}
 */
export function reopened(doc, fresh) {
  const { now } = doc;
  if (marksKey(now.read) === marksKey(fresh)) return refreshed(doc, fresh);
  return settled(doc, reread({ ...now, own: { ...now.own, drawn: [], dropped: [] } }, fresh));
}

/** @param {Doc} doc @param {PuzzleState} now @returns {Doc} */
function settled(doc, now) {
  return stateKey(now) === stateKey(doc.now) ? { ...doc, now } : advanced(doc, now);
}

/** @param {Doc} doc @returns {boolean} whether it holds anything that opening its file or link again would not bring back */
export function worked({ now: { own, lesson }, past, future }) {
  return [past, future, own.settled, own.drawn, own.dropped].some((list) => list.length) || Boolean(lesson?.at);
}

/** @param {Doc} doc @returns {boolean} whether there is nothing to lose, or to go back to */
export function blank(doc) {
  return !doc.now.puzzle.clues.length && !doc.now.shot && !worked(doc);
}
