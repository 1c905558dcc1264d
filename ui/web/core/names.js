/** What cells, clues, sizes and times are called. The ids are those that solver/phrases.py uses. */

import { gameName } from "./badges.js";
/** @import {Badged, Cell, Content, Patch, Puzzle} from "./types.js" */
import { say } from "./words.js";

/** @param {Cell} cell @returns {string} */
export function cellName([row, col]) {
  return say("name.cell", { row: row + 1, col: col + 1 });
}

/** @param {Patch} patch @returns {string} such as "rows 2–3, column 4" */
export function blockName([top, left, height, width]) {
  const rows = say("name.rows", { first: top + 1, last: top + height, count: height });
  return say("name.block", { rows, cols: say("name.columns", { first: left + 1, last: left + width, count: width }) });
}

/** @param {Content | null} content @returns {string} such as "tall 4" */
export function contentName(content) {
  if (!content) return say("name.empty-cell");
  const { number, shape } = content;
  return number === null ? say(`name.numberless.${shape}`) : say(`name.numbered.${shape}`, { number });
}

/** @param {Patch} patch @returns {string} */
export const patchSize = ([, , height, width]) => `${height} × ${width}`;

/** @param {Puzzle} puzzle @returns {string} */
export const boardSize = ({ rows, cols }) => `${rows} × ${cols}`;

/** @param {Badged} badged @returns {string} such as "Shikaku 6 × 6" */
export const gameTitle = (badged) => `${gameName(badged)} ${boardSize(badged.puzzle)}`;

/** @param {number} drawn @param {Puzzle} puzzle @returns {string} */
export function drawnText(drawn, { clues }) {
  return say("page.drawn", { count: drawn, total: clues.length });
}

/** @param {number} milliseconds @returns {string} such as "1:05" or "2:01:05" */
export function timeText(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
