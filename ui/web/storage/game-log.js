/** A game's moves over time, for its review: one that was played on the Play page, or one that was watched. */

/** @import {Badged, Patch} from "../core/types.js" */
/** @import {Move} from "./progress.js" */
import { codeOf, queryOf } from "../core/link.js";
import { without } from "../core/puzzle.js";
import { isPatches, progressOf, updateProgress } from "./progress.js";

const VERSION = 1;
const MOST_MOVES = 5000; // that a review takes; later ones are not kept

/** @param {{version: number, moves: Move[]} | undefined} log @returns {Move[]} none if they are damaged, or of a newer version */
export function movesOf(log) {
  /** @type {(move: any) => boolean} */
  const whole = (move) => Array.isArray(move) && Number.isInteger(move[0]) && isPatches(move[1]) && isPatches(move[2]);
  return log?.version === VERSION && Array.isArray(log.moves) && log.moves.every(whole) ? log.moves : [];
}

/** @param {Move[]} moves @returns {Patch[]} the board that they end in */
export function boardAfter(moves) {
  /** @type {Map<string, Patch>} */
  const board = new Map();
  for (const [, removed, drawn] of moves) {
    for (const patch of removed) board.delete(String(patch));
    for (const patch of drawn) board.set(String(patch), patch);
  }
  return [...board.values()];
}

/**
 * @param {Move[]} moves @param {number} at milliseconds of play @param {Patch[]} patches the whole board
 * @returns {Move[]} with one more, to that board; the same list if they end in it
 */
export function logged(moves, at, patches) {
  const board = boardAfter(moves);
  const [removed, drawn] = [without(board, patches), without(patches, board)];
  if (moves.length >= MOST_MOVES || removed.length + drawn.length === 0) return moves;
  return [...moves, [Math.max(Math.round(at), moves.at(-1)?.[0] ?? 0), removed, drawn]];
}

/**
 * Replaces the puzzle's earlier watched game, and leaves its game on the Play page alone.
 * @param {Badged} game @param {Move[]} moves
 * @returns {string} the query with which the Play page opens its review
 */
export function keepWatched(game, moves) {
  const id = codeOf(game.puzzle);
  const newer = (progressOf(id).watched?.version ?? 0) > VERSION;
  if (moves.length && !newer) updateProgress(id, { watched: { version: VERSION, when: Date.now(), link: queryOf(game), moves } });
  return `review=${id}`;
}

/**
 * Notes a game on the Play page, until its first win. Its time is that on the screen, so time away is no pause. Time that
 * another window has counted is not counted again.
 * @param {string} id @param {number | null} since when this window has shown it @param {Patch[]} [patches] the board after a move
 */
export function logPlay(id, since, patches = undefined) {
  const { solved, log } = progressOf(id);
  if (solved || (log?.version ?? 0) > VERSION) return;
  const until = Date.now();
  const moves = movesOf(log);
  const seen = (Number(log?.seen) || 0) + Math.max(0, until - Math.max(since ?? until, Number(log?.until) || 0));
  updateProgress(id, { log: { version: VERSION, seen, until, moves: patches ? logged(moves, seen, patches) : moves } });
}
