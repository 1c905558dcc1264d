/** The rules, and small operations on puzzles. A puzzle is never changed in place. */

/** @import {Cell, Clue, Content, Patch, Puzzle, Rule, Wall} from "./types.js" */

export const MAX_SIDE = 100;
export const MAX_NUMBER = 99_999;
export const SHAPES = /** @type {const} */ (["square", "wide", "tall", "any"]);

/** @param {Patch} patch @param {Cell} cell @returns {boolean} */
export function holds([top, left, height, width], [row, col]) {
  return row >= top && row < top + height && col >= left && col < left + width;
}

/** @param {Patch} a @param {Patch} b @returns {boolean} */
export function overlap(a, b) {
  return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
}

/** @param {Patch} outer @param {Patch} inner @returns {boolean} */
export function contains(outer, [top, left, height, width]) {
  return holds(outer, [top, left]) && holds(outer, [top + height - 1, left + width - 1]);
}

/** @param {Wall} wall @returns {Patch} the two cells that it parts */
export function across([row, col, side]) {
  return side === "right" ? [row, col, 1, 2] : [row, col, 2, 1];
}

/** The patch with these opposite corners. @param {Cell} a @param {Cell} b @returns {Patch} */
export function between(a, b) {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.abs(a[0] - b[0]) + 1, Math.abs(a[1] - b[1]) + 1];
}

/** @param {unknown} a @param {unknown} b @returns {boolean} whether two cells, marks or lists of them are equal */
export function same(a, b) {
  return String(a) === String(b);
}

/** @template T @param {T[]} list of cells or marks @param {T} item @returns {boolean} */
export function among(list, item) {
  return list.some((other) => same(other, item));
}

/** @template T @param {T[]} some @param {unknown[]} others @param {(item: any) => string} [key] @returns {T[]} those that are not among the others */
export function without(some, others, key = String) {
  const known = new Set(others.map(key));
  return some.filter((item) => !known.has(key(item)));
}

/** @param {Patch[]} patches @param {Patch[]} others @returns {Patch[]} those that overlap none of the others */
export const clearOf = (patches, others) => patches.filter((patch) => !others.some((other) => overlap(patch, other)));

/** @param {Patch[]} patches @returns {Patch[]} without those that an earlier one overlaps */
export const apart = (patches) => patches.filter((patch, index) => !patches.slice(0, index).some((other) => overlap(patch, other)));

/** @param {Cell} cell @returns {Patch} */
export const single = (cell) => [...cell, 1, 1];

/** @param {Patch} patch @returns {Cell[]} */
export function cellsOf([top, left, height, width]) {
  return Array.from({ length: height * width }, (_, at) => [top + Math.floor(at / width), left + (at % width)]);
}

/** @param {Rule} rule @param {number} height @param {number} width @returns {number} */
export function measure(rule, height, width) {
  return rule === "area" ? height * width : Math.abs(height - width);
}

/** @param {Rule} rule @param {Content} clue @param {number} height @param {number} width @returns {string | null} */
function misfit(rule, { number, shape }, height, width) {
  if (number !== null && number !== measure(rule, height, width)) return "size";
  return { any: true, square: height === width, wide: width > height, tall: height > width }[shape] ? null : "shape";
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {Clue[]} */
export function cluesIn(puzzle, patch) {
  const [top, left, height, width] = patch;
  return puzzle.clues.filter(({ row, col }) => row >= top && row < top + height && col >= left && col < left + width);
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string | null} no-clue, two-clues, size, shape or null */
export function brokenRule(puzzle, patch) {
  const held = cluesIn(puzzle, patch);
  if (held.length !== 1) return held.length ? "two-clues" : "no-clue";
  return misfit(puzzle.rule, held[0], patch[2], patch[3]);
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {boolean} */
export function onBoard({ rows, cols }, [top, left, height, width]) {
  return top >= 0 && left >= 0 && height > 0 && width > 0 && top + height <= rows && left + width <= cols;
}

/** @param {Puzzle} puzzle @param {Patch[]} patches @returns {boolean} */
export function solves(puzzle, patches) {
  const area = patches.reduce((sum, patch) => sum + patch[2] * patch[3], 0);
  if (area !== puzzle.rows * puzzle.cols) return false;
  return apart(patches).filter((patch) => onBoard(puzzle, patch) && !brokenRule(puzzle, patch)).length === patches.length;
}

/** @param {Puzzle} puzzle @param {Content} clue @returns {number[][]} each height and width that it allows here */
export function sizesOf(puzzle, clue) {
  const sizes = [];
  for (let height = 1; height <= puzzle.rows; height++) {
    for (let width = 1; width <= puzzle.cols; width++) {
      if (!misfit(puzzle.rule, clue, height, width)) sizes.push([height, width]);
    }
  }
  return sizes;
}

/** @param {Puzzle} puzzle @param {Cell} cell @returns {Clue | null} */
export function clueAt(puzzle, [row, col]) {
  return puzzle.clues.find((clue) => clue.row === row && clue.col === col) ?? null;
}

/** @param {Puzzle} puzzle @param {Cell | null} cell @param {number[]} step @returns {Cell} the next cell within the board; after none, the first */
export function nextCell({ rows, cols }, cell, [down, across]) {
  if (!cell) return [0, 0];
  const [row, col] = cell;
  return [Math.max(0, Math.min(rows - 1, row + down)), Math.max(0, Math.min(cols - 1, col + across))];
}

/** @param {Puzzle} puzzle @param {Cell | null} cell @param {number} way 1 or -1 @returns {Cell} the next clue in reading order, round and round */
export function clueBeyond({ cols, clues }, cell, way) {
  const places = clues.map(({ row, col }) => row * cols + col).sort((a, b) => (a - b) * way);
  const here = cell ? cell[0] * cols + cell[1] : -way * Infinity;
  const place = places.find((other) => (other - here) * way > 0) ?? places[0];
  return place === undefined ? (cell ?? [0, 0]) : [Math.floor(place / cols), place % cols];
}

/**
 * Whether a rectangle breaks a rule only by being too small. No size is too small for a difference.
 * @param {Puzzle} puzzle @param {Patch} patch @returns {boolean}
 */
export function unfinished(puzzle, patch) {
  const fault = brokenRule(puzzle, patch);
  if (fault === "no-clue") return true;
  if (!fault || fault === "two-clues" || puzzle.rule !== "area") return false;
  return sizesOf(puzzle, cluesIn(puzzle, patch)[0]).some(([height, width]) => height >= patch[2] && width >= patch[3]);
}
