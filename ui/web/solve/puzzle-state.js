/** One state of a puzzle: its clues, the player's marks, and which of these the user has corrected. Nothing is changed in place. */

/** @import {Badges, Cell, Content, Doubt, Patch, Puzzle, Stage, Wall} from "../shared/types.js" */
import { encode } from "../shared/link.js";
import { across, among, clueAt, contains, contentName, holds, onBoard, overlap, withCell } from "../shared/puzzle.js";
import { applied } from "../shared/stages.js";

/**
 * @typedef {object} Shot the screenshot, cropped to the board
 * @property {string} crop its name in picture-store.js
 * @property {number} rows
 * @property {number} cols
 * @property {{badges: number[][], guesses: unknown[]}} seen
 * @property {number[][]} [corners] of the board in the whole picture
 * @property {string} [original] the whole picture's name in picture-store.js
 *
 * @typedef {object} Lesson the coach's hint, and how far it has been shown
 * @property {string} state
 * @property {Stage[]} stages
 * @property {number} at
 * @property {Lesson | null} before the hint that led here
 *
 * @typedef {object} Marks what the player has drawn
 * @property {Patch[]} played the latest last
 * @property {Wall[]} walls that close no rectangle
 * @property {Cell[]} unread where something is drawn that was not understood
 *
 * @typedef {Marks & {code: string, source: string}} Reading as it came, before any correction. `source` tells files apart
 *
 * @typedef {object} Corrections what the user has said, which another reading does not overrule
 * @property {string[]} settled cells as "row,col", "rule", and the topics of doubts about the whole board
 * @property {Patch[]} drawn
 * @property {string[]} dropped patches, walls and unread marks that were taken off
 *
 * @typedef {Marks & {puzzle: Puzzle, badges: Badges, doubts: Doubt[], shot: Shot | null, lesson: Lesson | null,
 *   read: Reading, own: Corrections}} PuzzleState
 */

const MARKS = /** @type {const} */ (["played", "walls", "unread"]);
const ALIKE = 2 / 3; // of the cells with a clue, which two readings of one board share

/** @type {WeakMap<Puzzle, string>} */
const codes = new WeakMap();

/** @param {PuzzleState} work @returns {string} */
export function codeOf({ puzzle }) {
  const code = codes.get(puzzle) ?? encode(puzzle);
  codes.set(puzzle, code);
  return code;
}

/** @param {Partial<PuzzleState> & {puzzle: Puzzle}} parts as they were read @param {string} [source] @returns {PuzzleState} */
export function workOf(parts, source = "") {
  const { puzzle, badges = {}, doubts = [], shot = null, played = [], walls = [], unread = [], lesson = null } = parts;
  const read = { code: encode(puzzle), source, played, walls, unread };
  return { puzzle, badges, doubts, shot, played, walls, unread, lesson, read, own: { settled: [], drawn: [], dropped: [] } };
}

/** @param {Marks} marks @returns {string} the same for the same marks, in any order */
export function marksKey(marks) {
  return MARKS.map((kind) => marks[kind].map(String).sort().join(" ")).join("|");
}

/** @param {Marks} marks @returns {boolean} */
export function hasMarks(marks) {
  return MARKS.some((kind) => marks[kind].length);
}

/** What a clue or a doubt is about: its cell, or else its message as data. @param {Pick<Doubt, "row" | "col"> & Partial<Doubt>} place @returns {string} */
export function topic({ row, col, data, message = "" }) {
  if (row !== null) return `${row},${col}`;
  return data ? JSON.stringify(data) : message;
}

/** @template T @param {T[]} some @param {T[]} others @param {(item: T) => string} [key] @returns {T[]} */
function without(some, others, key = String) {
  if (some === others) return [];
  const known = new Set(others.map(key));
  return some.filter((item) => !known.has(key(item)));
}

/** Applies a change and notes it as the user's own. Any open hint is dropped. @param {PuzzleState} work @param {Partial<PuzzleState>} changes @returns {PuzzleState} */
export function corrected(work, changes) {
  const next = { ...work, lesson: null, ...changes };
  const [before, after] = [work.puzzle.clues, next.puzzle.clues];
  const clues = [...without(before, after, JSON.stringify), ...without(after, before, JSON.stringify)];
  const settled = [...clues, ...without(work.doubts, next.doubts, topic)].map(topic);
  if (next.puzzle.rule !== work.puzzle.rule) settled.push("rule");
  const dropped = MARKS.flatMap((kind) => without(work[kind].map(String), next[kind].map(String)));
  const own = {
    settled: [...new Set([...work.own.settled, ...settled])],
    drawn: without(next.played, without(work.played, work.own.drawn)),
    dropped: [...new Set([...work.own.dropped, ...dropped])],
  };
  return { ...next, own };
}

/** @param {Puzzle} one @param {Puzzle} other @returns {boolean} whether they are one board, give or take a misreading */
export function alike(one, other) {
  const most = Math.max(one.clues.length, other.clues.length);
  const shared = one.clues.length - without(one.clues, other.clues, topic).length;
  return one.rows === other.rows && one.cols === other.cols && shared >= ALIKE * most;
}

/**
 * Another reading of the same board, under the user's corrections. The hint stays if nothing that it rests on has changed.
 * @param {PuzzleState} work @param {PuzzleState} fresh @returns {PuzzleState} `fresh` itself if it is another board
 */
export function reread(work, fresh) {
  if (!alike(work.puzzle, fresh.puzzle) && work.read.code !== fresh.read.code) return fresh;
  if (work.puzzle.rows !== fresh.puzzle.rows || work.puzzle.cols !== fresh.puzzle.cols) return fresh;
  const { own, own: { drawn } } = work;
  const [settled, dropped] = [new Set(own.settled), new Set(own.dropped)];
  const clues = [...fresh.puzzle.clues.filter((clue) => !settled.has(topic(clue))), ...work.puzzle.clues.filter((clue) => settled.has(topic(clue)))];
  /** @type {<T>(marks: T[]) => T[]} */
  const kept = (marks) => marks.filter((mark) => !dropped.has(String(mark)));
  const next = {
    ...fresh,
    own,
    puzzle: { ...fresh.puzzle, rule: (settled.has("rule") ? work : fresh).puzzle.rule, clues: clues.sort((a, b) => a.row - b.row || a.col - b.col) },
    badges: { ...work.badges, ...fresh.badges },
    // An earlier release noted a doubt about the whole board by its words.
    doubts: fresh.doubts.filter((doubt) => !settled.has(topic(doubt)) && !settled.has(doubt.message)),
    played: [...kept(fresh.played).filter((patch) => !drawn.some((other) => overlap(patch, other))), ...drawn],
    walls: kept(fresh.walls),
    unread: kept(fresh.unread),
  };
  return { ...next, lesson: stateKey(next) === stateKey(work) ? work.lesson : null };
}

/** @param {PuzzleState} work @returns {string} all that a verdict or a hint rests on */
export function stateKey(work) {
  return `${codeOf(work)} ${work.doubts.length > 0} ${marksKey(work)}`;
}

// Each of the following gives the changes that one of the user's moves makes.

/** Rewrites a cell, which also settles its doubt. @param {PuzzleState} work @param {Cell} cell @param {Content | null} content @returns {Partial<PuzzleState> | null} */
export function settingCell({ puzzle, doubts }, cell, content) {
  const left = doubts.filter((doubt) => topic(doubt) !== String(cell));
  if (contentName(content) !== contentName(clueAt(puzzle, cell))) return { puzzle: withCell(puzzle, cell, content), doubts: left };
  return left.length < doubts.length ? { doubts: left } : null;
}

/** The changes for a patch drawn by hand, which replaces the walls and unread marks in it. @param {PuzzleState} work @param {Patch} patch @returns {Partial<PuzzleState>} */
export function drawing({ played, walls, unread }, patch) {
  return {
    played: [...played.filter((other) => !overlap(other, patch)), patch],
    walls: walls.filter((wall) => !contains(patch, across(wall))),
    unread: unread.filter((cell) => !holds(patch, cell)),
  };
}

/** The changes for following a hint, which leaves the player's unread marks as they are. @param {PuzzleState} work @param {Lesson} lesson at a stage that changes the board @returns {Partial<PuzzleState>} */
export function following({ played, walls }, lesson) {
  const stage = lesson.stages[lesson.at];
  return { lesson, played: applied(played, stage), walls: without(walls, stage.erase ?? []) };
}

/** @param {PuzzleState} work @param {Partial<Puzzle>} changes of its size or rule @returns {Partial<PuzzleState>} with all that still fits */
export function reshaping(work, changes) {
  const puzzle = { ...work.puzzle, ...changes };
  /** @type {(place: {row: number | null, col: number | null}) => boolean} */
  const fits = ({ row, col }) => (row ?? 0) < puzzle.rows && (col ?? 0) < puzzle.cols;
  return {
    puzzle: { ...puzzle, clues: puzzle.clues.filter(fits) },
    doubts: work.doubts.filter(fits),
    played: work.played.filter((patch) => onBoard(puzzle, patch)),
    walls: work.walls.filter((wall) => onBoard(puzzle, across(wall))),
    unread: work.unread.filter(([row, col]) => fits({ row, col })),
  };
}

/** @param {PuzzleState} work @returns {{played: Patch[], walls: Wall[]}} what the picture still shows, though it was taken off */
export function takenOff({ read, played, walls }) {
  return { played: read.played.filter((patch) => !among(played, patch)), walls: without(read.walls, walls) };
}
