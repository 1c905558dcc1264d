/** How a player's rectangles and times are shown and described. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Patch, Puzzle} from "../shared/types.js" */
import { brokenRule, cluesIn, measure, overlap } from "../shared/puzzle.js";

const COLOURS = ["#3b74f0", "#f0883b", "#22a879", "#b45cf0", "#e0b422", "#1fb2d6", "#e0569a", "#7fb52e"];

/** A rectangle keeps its colour, as it only looks at those drawn before it. @param {Puzzle} puzzle @param {Patch[]} patches @returns {Piece[]} */
export function pieces(puzzle, patches) {
  /** @type {Piece[]} */
  const drawn = [];
  for (const patch of patches) {
    const [top, left, height, width] = patch;
    const around = [top - 1, left - 1, height + 2, width + 2];
    const taken = drawn.filter((piece) => overlap(piece.patch, around)).map((piece) => piece.colour);
    const turn = COLOURS.map((_, step) => COLOURS[(3 * top + 5 * left + step) % COLOURS.length]);
    const colour = turn.find((option) => !taken.includes(option)) ?? turn[0];
    const label = `${height}×${width}`;
    drawn.push(brokenRule(puzzle, patch) ? { patch, kind: "broken", label: `✕ ${label}` } : { patch, colour, label });
  }
  return drawn;
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} such as "2 × 3, difference 1" */
export function sizeText({ rule }, [, , height, width]) {
  return `${height} × ${width}, ${rule} ${measure(rule, height, width)}`;
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} the rule that it breaks, or nothing */
export function faultText(puzzle, patch) {
  const held = cluesIn(puzzle, patch);
  /** @type {Record<string, string>} */
  const texts = {
    "no-clue": "No clue: every rectangle holds exactly one.",
    "two-clues": `${held.length === 2 ? "Two" : held.length} clues: every rectangle holds exactly one.`,
    size: `Wrong size: the clue asks for ${puzzle.rule} ${held[0]?.number}.`,
    shape: `Wrong shape: the clue asks for a ${held[0]?.shape} one.`,
  };
  return texts[brokenRule(puzzle, patch) ?? ""] ?? "";
}

/** @param {number} milliseconds @returns {string} such as "1:05" or "2:01:05" */
export function timeText(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
