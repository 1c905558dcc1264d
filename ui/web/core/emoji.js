/** A solution as coloured squares, for a chat. Patches that touch never share a colour. */

/** @import {Patch, Puzzle} from "./types.js" */
import { channels, distance } from "./colours.js";
import { holds, overlap } from "./puzzle.js";

const SQUARES = Object.entries({
  "🟥": "#dd2e44",
  "🟧": "#f4900c",
  "🟨": "#e8c030",
  "🟩": "#40b060",
  "🟦": "#3a8ee6",
  "🟪": "#a060d6",
  "🟫": "#a1694f",
  "⬜": "#ffffff",
  "⬛": "#000000",
});
export const WIDEST = 25; // cells; a longer line is broken by any chat

/** @param {Patch} one @param {Patch} other @returns {boolean} whether they share part of a side */
function touch([top, left, height, width], other) {
  return overlap([top - 1, left, height + 2, width], other) || overlap([top, left - 1, height, width + 2], other);
}

/** @param {Puzzle} puzzle @param {Patch[]} patches @param {string[]} colours that they have on the page @returns {string} */
export function emojiGrid({ rows, cols }, patches, colours) {
  const neighbours = patches.map((patch) => patches.flatMap((other, index) => (other !== patch && touch(patch, other) ? [index] : [])));
  // A flat map always has a patch with at most five neighbours. Coloured last, it is sure to find a square.
  const left = new Set(patches.keys());
  const order = [];
  while (left.size) {
    const index = [...left].find((one) => neighbours[one].filter((other) => left.has(other)).length <= 5) ?? 0;
    left.delete(index);
    order.unshift(index);
  }
  /** @type {string[]} */
  const squares = [];
  for (const index of order) {
    const free = SQUARES.filter(([square]) => !neighbours[index].some((other) => squares[other] === square));
    const gaps = free.map(([, colour]) => distance(channels(colour), channels(colours[index])));
    squares[index] = free[gaps.indexOf(Math.min(...gaps))][0];
  }
  /** @type {(row: number) => string} */
  const line = (row) => Array.from({ length: cols }, (_, col) => squares[patches.findIndex((patch) => holds(patch, [row, col]))]).join("");
  return Array.from({ length: rows }, (_, row) => line(row)).join("\n");
}
