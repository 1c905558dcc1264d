/** Puzzles as earlier releases stored them, in today's layers. docs/api.md describes each version. */

/** @import {Doc} from "../core/document.js" */
/** @import {PuzzleState, Seen} from "../core/puzzle-state.js" */
/** @import {Clue, Puzzle} from "../core/types.js" */
import { badgesOf } from "../core/badges.js";
import { docOf } from "../core/document.js";
import { decode } from "../core/link.js";
import { clueAt, without } from "../core/puzzle.js";
import { saying, seenOf, stateOf, withClue, withFrame, withMarks, workOf } from "../core/puzzle-state.js";

/** @param {Puzzle} one @param {Puzzle} other @returns {Clue[][]} for each, those that only it has */
const differences = (one, other) => [without(one.clues, other.clues, JSON.stringify), without(other.clues, one.clues, JSON.stringify)];

/** @param {Seen} seen @param {Seen} wanted @returns {PuzzleState} with the corrections that lead from one to the other */
function correctedTo(seen, { puzzle, puzzle: { rule, rows, cols }, played, walls, unread }) {
  let state = stateOf(seen);
  if (rule !== seen.puzzle.rule || rows !== seen.puzzle.rows || cols !== seen.puzzle.cols) state = withFrame(state, { rule, rows, cols });
  const work = workOf(state);
  for (const { row, col } of differences(work.puzzle, puzzle).flat()) state = withClue(state, [row, col], clueAt(puzzle, [row, col]));
  const redrawn = JSON.stringify([work.played, work.walls, work.unread]) !== JSON.stringify([played, walls, unread]);
  return redrawn ? withMarks(state, { played, walls, unread }) : state;
}

/** Version 3 held the board as corrected, with the reading beside it. @param {any} stored @returns {PuzzleState} */
export function fromVersion3({ puzzle, read, own, lesson, ...parts }) {
  const wanted = seenOf({ ...parts, puzzle: decode(puzzle) });
  const state = correctedTo(seenOf({ ...parts, ...read, puzzle: decode(read.code) }), wanted);
  return { ...(own.settled.length ? saying(state, { settled: own.settled }) : state), lesson };
}

/** @param {Seen} one @param {Seen} next @returns {boolean} whether one move can have led from one to the next */
function oneMove(one, next) {
  return one.shot === next.shot && (one.shot !== null || differences(one.puzzle, next.puzzle).every(({ length }) => length <= 1));
}

/**
 * Versions 1 and 2 kept one line of steps through all of a tab's puzzles. Throws if the text is damaged.
 * @param {string} text @returns {{docs: Doc[], shown: Doc} | null} a document for each puzzle
 */
export function fromOneLine(text) {
  const stored = JSON.parse(text);
  const { shot } = stored;
  const first = stored.version === 1 && { ...stored, shot: shot && 0, badges: badgesOf(shot), played: [], peeked: [], lesson: null };
  if (!first && stored.version !== 2) return null;
  const { now, past, future, shots } = first ? { now: first, past: [], future: [], shots: [shot] } : stored;
  const name = [...text].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) >>> 0, 0).toString(36);
  /** @type {Doc[]} */
  const docs = [];
  let shown = /** @type {Doc | null} */ (null);
  let last = /** @type {Seen | null} */ (null);
  for (const step of [...past, now, ...future.toReversed()]) {
    const wanted = seenOf({ ...step, puzzle: decode(step.code), shot: step.shot === null ? null : shots[step.shot] });
    const begins = !last || !oneMove(last, wanted);
    if (begins) docs.push(docOf(`${name}-${docs.length}`, wanted));
    const doc = docs[docs.length - 1];
    const seen = { ...doc.now.seen, doubts: wanted.doubts };
    const state = { ...correctedTo(seen, wanted), tried: { placed: step.peeked, removed: [] }, lesson: step.lesson };
    if (shown && !begins) doc.future.unshift(state);
    else Object.assign(doc, { past: begins ? [] : [...doc.past, doc.now], now: state });
    doc.hints ||= Boolean(step.peeked.length || step.lesson);
    if (step === now) shown = doc;
    last = wanted;
  }
  return shown && { docs, shown };
}
