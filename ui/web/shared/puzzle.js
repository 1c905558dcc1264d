/** The rules, and small operations on puzzles. A puzzle is never changed in place. */

/** @import {Cell, Clue, Content, Patch, Puzzle, Rule, Shape, Wall} from "./types.js" */

export const MAX_SIDE = 100;
export const MAX_NUMBER = 99_999;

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

/** @param {number[] | null} a @param {number[] | null} b @returns {boolean} whether two cells or patches are equal */
export function same(a, b) {
  return String(a) === String(b);
}

/** @param {number[][]} list of cells or patches @param {number[]} item @returns {boolean} */
export function among(list, item) {
  return list.some((other) => same(other, item));
}

/** @param {Rule} rule @param {number} height @param {number} width @returns {number} */
export function measure(rule, height, width) {
  return rule === "area" ? height * width : Math.abs(height - width);
}

/** @param {Rule} rule @param {Content} clue @param {number} height @param {number} width @returns {string | null} */
function misfit(rule, { number, shape }, height, width) {
  if (number !== null && number !== measure(rule, height, width)) return "size";
  return shape === "any" || shape === (height === width ? "square" : width > height ? "wide" : "tall") ? null : "shape";
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {Clue[]} */
export function cluesIn(puzzle, patch) {
  return puzzle.clues.filter(({ row, col }) => holds(patch, [row, col]));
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
  /** @type {(patch: Patch, index: number) => boolean} */
  const fine = (patch, index) =>
    onBoard(puzzle, patch) && !brokenRule(puzzle, patch) && !patches.slice(0, index).some((p) => overlap(p, patch));
  return area === puzzle.rows * puzzle.cols && patches.every(fine);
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

/** @param {Puzzle} puzzle @param {Cell} cell @param {Content | null} content @returns {Puzzle} */
export function withCell(puzzle, [row, col], content) {
  const clues = puzzle.clues.filter((clue) => clue.row !== row || clue.col !== col);
  if (content) clues.push({ row, col, number: content.number, shape: content.shape });
  return { ...puzzle, clues: clues.sort((a, b) => a.row - b.row || a.col - b.col) };
}

/** @param {Puzzle} puzzle @param {Cell} cell @param {number[]} step @returns {Cell} the next cell, within the board */
export function stepped({ rows, cols }, [row, col], [down, across]) {
  return [Math.max(0, Math.min(rows - 1, row + down)), Math.max(0, Math.min(cols - 1, col + across))];
}

/** @param {Puzzle} puzzle @param {Cell | null} cell @param {number} way 1 or -1 @returns {Cell} the next clue in reading order, round and round */
export function clueBeyond({ cols, clues }, cell, way) {
  const places = clues.map(({ row, col }) => row * cols + col).sort((a, b) => (a - b) * way);
  const here = cell ? cell[0] * cols + cell[1] : -way * Infinity;
  const place = places.find((other) => (other - here) * way > 0) ?? places[0];
  return place === undefined ? (cell ?? [0, 0]) : [Math.floor(place / cols), place % cols];
}

/** @param {Patch} patch @returns {string} such as "rows 2–3, column 4" */
export function blockName([top, left, height, width]) {
  /** @type {(word: string, start: number, length: number) => string} */
  const span = (word, start, length) => (length === 1 ? `${word} ${start + 1}` : `${word}s ${start + 1}–${start + length}`);
  return `${span("row", top, height)}, ${span("column", left, width)}`;
}

/** @param {Cell} cell @returns {string} */
export function cellName([row, col]) {
  return `row ${row + 1}, column ${col + 1}`;
}

/** @param {Content | null} content @returns {string} such as "tall 4" */
export function contentName(content) {
  if (!content) return "empty cell";
  const { number, shape } = content;
  if (number === null) return shape === "any" ? "clue with no number" : `${shape} clue`;
  return shape === "any" ? String(number) : `${shape} ${number}`;
}
