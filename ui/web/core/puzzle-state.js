/**
 * One state of a puzzle, in three layers that never write over each other: what was seen, what the user said, and what hints
 * tried. The person's own work is the first two. Nothing is changed in place.
 */

/** @import {Badged, Cell, Content, Doubt, Patch, Puzzle, Wall} from "./types.js" */
/** @import {Lesson} from "./walker.js" */
import { codeOf, contentCode, contentOf } from "./link.js";
import { across, clearOf, clueAt, contains, holds, onBoard, without } from "./puzzle.js";
import { applied } from "./walker.js";

/**
 * @typedef {object} Shot the picture, cropped to the board
 * @property {string} crop its name in storage/pictures.js
 * @property {number} rows
 * @property {number} cols
 * @property {{badges: number[][], guesses: unknown[]}} seen
 * @property {number[][]} [corners] of the board in the whole picture
 * @property {string} [original] the whole picture's name
 *
 * @typedef {{played: Patch[], walls: Wall[], unread: Cell[]}} Marks what a player drew, and where it could not be read
 * @typedef {Marks & Badged & {doubts: Doubt[], shot: Shot | null, source: string, language: string}} Seen
 *   `source` tells files apart, and `language` is that of the doubts
 *
 * @typedef {object} Said
 * @property {Record<string, [said: string, read: string]>} clues by cell, as content codes. A doubted reading ends in "?"
 * @property {Partial<Puzzle>} frame the rule and the size
 * @property {string[]} settled the topics of doubts about the whole board
 * @property {Patch[]} drawn
 * @property {string[]} dropped marks that were taken off
 *
 * @typedef {object} PuzzleState
 * @property {Seen} seen only the reader changes it
 * @property {Record<string, Said>} said by the size of the grid that it was said of, so that another grid loses none of it
 * @property {{placed: Patch[], removed: string[]}} tried
 * @property {Lesson | null} lesson
 *
 * @typedef {Seen & {checks: Doubt[]}} Work what was seen, under what was said. `doubts` are those of the `checks` that are still open
 */

export const MARKS = /** @type {const} */ (["played", "walls", "unread"]);
export const NO_MARKS = { played: [], walls: [], unread: [] };
/** @type {Said} */
const SILENCE = { clues: {}, frame: {}, settled: [], drawn: [], dropped: [] };
const UNTRIED = { placed: [], removed: [] };

/** @type {WeakMap<Seen, WeakMap<object, Work>>} */
const works = new WeakMap();

/** @param {Partial<Seen> & {puzzle: Puzzle}} parts @returns {Seen} */
export function seenOf(parts) {
  const { puzzle, badges = {}, doubts = [], shot = null, played = [], walls = [], unread = [], source = "", language = "en" } = parts;
  return { puzzle, badges, doubts, shot, played, walls, unread, source, language };
}

/** @param {Seen} seen @returns {PuzzleState} */
export function stateOf(seen) {
  return { seen, said: {}, tried: UNTRIED, lesson: null };
}

/** @param {Marks} marks @returns {string} the same for the same marks, in any order */
export function marksKey(marks) {
  return MARKS.map((kind) => marks[kind].map(String).sort().join(" ")).join("|");
}

/** @param {Marks} marks @returns {boolean} */
export function hasMarks(marks) {
  return MARKS.some((kind) => marks[kind].length);
}

/** @param {Seen} work @returns {string} */
const cluesAndMarks = (work) => `${codeOf(work.puzzle)} ${marksKey(work)}`;

/** @param {Seen} work @returns {string} all that a verdict or a hint rests on */
export const workKey = (work) => `${cluesAndMarks(work)} ${work.doubts.map(topic)}`;

/** @param {Pick<Doubt, "row" | "col"> & Partial<Doubt>} place @returns {string} what a clue or a doubt is about: its cell, or else its message as data */
export function topic({ row, col, data, message = "" }) {
  if (row !== null) return `${row},${col}`;
  return data ? JSON.stringify(data) : message;
}

/** @param {Doubt} doubt @returns {Cell | null} null if it is about the whole board */
export const cellOf = ({ row, col }) => (row === null || col === null ? null : [row, col]);

/** @param {Seen} work @param {Cell | null} cell @returns {Doubt | undefined} */
export const doubtAt = ({ doubts }, cell) => doubts.find((doubt) => topic(doubt) === String(cell));

/** @param {Seen} seen @returns {string} */
const gridOf = ({ puzzle }) => `${puzzle.rows}x${puzzle.cols}`;

/** @param {PuzzleState} state @returns {Said} of the grid that is seen now */
export const saidOf = ({ seen, said }) => said[gridOf(seen)] ?? SILENCE;

/** @param {Seen} seen @param {Cell} cell @returns {string} */
function readingAt(seen, cell) {
  return contentCode(clueAt(seen.puzzle, cell)) + (doubtAt(seen, cell) ? "?" : "");
}

/**
 * A correction is asked about again where a clear reading differs from it, and is not the one that it overruled. One that
 * was made on a grid of another size is offered where the same reading has come back.
 * @param {PuzzleState} state @returns {Doubt[]} with no message
 */
function disputes(state) {
  const { seen } = state;
  const own = saidOf(state);
  return Object.values(state.said).flatMap((said) =>
    Object.entries(said.clues).flatMap(([place, [mine, overruled]]) => {
      const [row, col] = place.split(",").map(Number);
      const read = readingAt(seen, [row, col]);
      if (read.replace("?", "") === mine) return [];
      const disputed = said === own ? read !== overruled && !read.endsWith("?") : read === overruled && !(place in own.clues);
      const other = contentOf(said === own ? read : mine);
      return disputed ? [{ row, col, message: "", alternatives: [other] }] : [];
    }),
  );
}

/** @param {Marks} marks @param {Patch[]} added @param {string[]} removed @returns {Marks} */
function overlaid(marks, added, removed) {
  const [played, walls, unread] = MARKS.map((kind) => without(/** @type {any[]} */ (marks[kind]), removed));
  return { played: [...clearOf(played, added), ...added], walls, unread };
}

/** @param {PuzzleState} state @returns {Work} the person's own: a class's row and a live verdict rest on this alone */
export function workOf(state) {
  const { seen, said } = state;
  const known = works.get(seen) ?? new WeakMap();
  works.set(seen, known);
  const work = known.get(said) ?? corrected(state);
  known.set(said, work);
  return work;
}

/** @param {PuzzleState} state @returns {Work} */
function corrected(state) {
  const { seen } = state;
  const said = saidOf(state);
  const frame = { ...seen.puzzle, ...said.frame };
  /** @type {(place: Pick<Doubt, "row" | "col">) => boolean} */
  const fits = ({ row, col }) => (row ?? 0) < frame.rows && (col ?? 0) < frame.cols;
  const typed = Object.entries(said.clues).flatMap(([place, [code]]) => {
    const [row, col] = place.split(",").map(Number);
    const content = contentOf(code);
    return content ? [{ row, col, ...content }] : [];
  });
  const clues = [...seen.puzzle.clues.filter((clue) => !(topic(clue) in said.clues)), ...typed].filter(fits);
  const disputed = disputes(state).filter(fits);
  const checks = [...without(seen.doubts.filter(fits), disputed, topic), ...disputed];
  // Version 3 noted a doubt about the whole board by its words.
  const answered = new Set([...Object.keys(said.clues), ...said.settled]);
  const { played, walls, unread } = overlaid(seen, said.drawn, said.dropped);
  return {
    ...seen,
    puzzle: { ...frame, clues: clues.sort((a, b) => a.row - b.row || a.col - b.col) },
    checks,
    doubts: checks.filter((doubt) => disputed.includes(doubt) || !(answered.has(topic(doubt)) || answered.has(doubt.message))),
    played: played.filter((patch) => onBoard(frame, patch)),
    walls: walls.filter((wall) => onBoard(frame, across(wall))),
    unread: unread.filter(([row, col]) => fits({ row, col })),
  };
}

/** @param {PuzzleState} state @returns {boolean} whether hints have changed the board */
export const hasTried = ({ tried }) => tried.placed.length + tried.removed.length > 0;

/** @param {PuzzleState} state @returns {Work} the work, under what hints have placed and taken off. The next hint goes on from it */
export function triedOf(state) {
  const { placed, removed } = state.tried;
  return hasTried(state) ? { ...workOf(state), ...overlaid(workOf(state), placed, removed) } : workOf(state);
}

/** @param {PuzzleState} state @returns {boolean} whether the user has said anything that a reading did not */
export function hasCorrections(state) {
  return cluesAndMarks(workOf(state)) !== cluesAndMarks(state.seen);
}

/** What hints tried goes with the clues and the marks that it went on from. @param {PuzzleState} before @param {PuzzleState} after @returns {PuzzleState} */
function reconciled(before, after) {
  const [old, work] = [workOf(before), workOf(after)];
  if (workKey(old) === workKey(work)) return after;
  return { ...after, lesson: null, tried: cluesAndMarks(old) === cluesAndMarks(work) ? after.tried : UNTRIED };
}

/** @param {PuzzleState} state @param {Partial<Said>} changes @returns {PuzzleState} */
export function saying(state, changes) {
  return reconciled(state, { ...state, said: { ...state.said, [gridOf(state.seen)]: { ...saidOf(state), ...changes } } });
}

/** Rewrites a cell, which also answers its doubt. @param {PuzzleState} state @param {Cell} cell @param {Content | null} content @returns {PuzzleState} */
export function withClue(state, cell, content) {
  const work = workOf(state);
  const code = contentCode(content);
  if (code === contentCode(clueAt(work.puzzle, cell)) && !doubtAt(work, cell)) return state;
  return saying(state, { clues: { ...saidOf(state).clues, [String(cell)]: [code, readingAt(state.seen, cell)] } });
}

/** These are right as they stand. @param {PuzzleState} state @param {Doubt[]} doubts @returns {PuzzleState} */
export function confirmed(state, doubts) {
  return doubts.reduce((next, doubt) => {
    const cell = cellOf(doubt);
    if (cell) return withClue(next, cell, clueAt(workOf(next).puzzle, cell));
    return saying(next, { settled: [...saidOf(next).settled, topic(doubt)] });
  }, state);
}

/** What no longer fits is out of sight, and comes back with the size. @param {PuzzleState} state @param {Partial<Puzzle>} frame @returns {PuzzleState} */
export function withFrame(state, frame) {
  return saying(state, { frame: { ...saidOf(state).frame, ...frame } });
}

/** @param {PuzzleState} state @param {Partial<Marks>} changes @returns {PuzzleState} */
export function withMarks(state, changes) {
  const { seen } = state;
  const marks = { ...workOf(state), ...changes };
  const dropped = MARKS.flatMap((kind) => without(seen[kind].map(String), marks[kind]));
  return saying(state, { drawn: without(marks.played, seen.played), dropped });
}

/** A patch drawn by hand replaces all that lay under it. @param {PuzzleState} state @param {Patch} patch @returns {PuzzleState} */
export function withPatch(state, patch) {
  const { played, walls, unread } = overlaid(workOf(state), [patch], []);
  return withMarks(state, {
    played,
    walls: walls.filter((wall) => !contains(patch, across(wall))),
    unread: unread.filter((cell) => !holds(patch, cell)),
  });
}

/** @param {PuzzleState} state @param {Lesson} lesson at a stage that changes the board @returns {PuzzleState} */
export function following(state, lesson) {
  const stage = lesson.stages[lesson.at];
  const placed = applied(state.tried.placed, stage);
  return {
    ...state,
    lesson,
    tried: { placed, removed: [...state.tried.removed, ...[...stage.remove, ...(stage.erase ?? [])].map(String)] },
  };
}

/**
 * Another reading of the board. The clues keep their corrections, and so do the marks, unless the player has drawn there since.
 * @param {PuzzleState} state @param {Seen} fresh @returns {PuzzleState}
 */
export function reread(state, fresh) {
  if (gridOf(fresh) !== gridOf(state.seen)) return reconciled(state, { ...state, seen: fresh });
  const next = { ...state, seen: { ...fresh, badges: { ...state.seen.badges, ...fresh.badges } } };
  if (!state.said[gridOf(fresh)]) return reconciled(state, next);
  const { drawn, dropped } = saidOf(state);
  const added = without(fresh.played, state.seen.played);
  const still = new Set(MARKS.flatMap((kind) => fresh[kind].map(String)));
  const { said } = saying(next, { drawn: clearOf(drawn, added), dropped: dropped.filter((mark) => still.has(mark)) });
  return reconciled(state, { ...next, said });
}
