/** How a player's rectangles and times are shown and described. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Badges, Content, Patch, Puzzle} from "../shared/types.js" */
import { badgeColours, coloursOf } from "../shared/badges.js";
import { brokenRule, cluesIn, measure } from "../shared/puzzle.js";
import { unfinished } from "./game.js";

/** @param {Puzzle} puzzle @param {Patch[]} patches @param {Badges} [badges] @returns {Piece[]} */
export function pieces(puzzle, patches, badges = {}) {
  const colours = coloursOf(puzzle, badges, patches);
  return patches.map((patch, index) => {
    const label = `${patch[2]}×${patch[3]}`;
    if (unfinished(puzzle, patch)) return { patch, kind: "broken growing", colour: cluesIn(puzzle, patch).length ? colours[index] : "var(--soft)", label };
    return brokenRule(puzzle, patch) ? { patch, kind: "broken", label: `✕ ${label}` } : { patch, colour: colours[index], label };
  });
}

/** @param {Puzzle} puzzle @param {Patch[]} patches @returns {string} such as "2 of 9 drawn", of those that keep the rules */
export function drawnText(puzzle, patches) {
  return `${patches.filter((patch) => !brokenRule(puzzle, patch)).length} of ${puzzle.clues.length} drawn`;
}

/** In Patches it takes its clue's colour as soon as it holds one. @param {Puzzle} puzzle @param {Patch} patch @param {Badges} badges @returns {Piece} */
export function draftPiece(puzzle, patch, badges) {
  const [clue, ...others] = cluesIn(puzzle, patch);
  const colours = badgeColours(puzzle, badges);
  const own = clue && !others.length ? colours?.[`${clue.row},${clue.col}`] : colours && "var(--soft)";
  return { patch, kind: "draft", colour: own ?? undefined, label: `${patch[2]}×${patch[3]}` };
}

/** @param {Puzzle} puzzle @param {Content} clue @returns {string} what it asks for, as a sentence */
export function clueText({ rule }, { number, shape }) {
  const thing = { any: "rectangle", square: "square", wide: "wide rectangle", tall: "tall rectangle" }[shape];
  const sized = rule === "area" ? `of ${number} ${number === 1 ? "cell" : "cells"}` : number ? `whose sides differ by ${number}` : "with equal sides";
  return `This clue asks for a ${thing} ${number === null ? "of any size" : sized}.`;
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} such as "2 × 3, difference 1" */
export function sizeText({ rule }, [, , height, width]) {
  return `${height} × ${width}, ${rule} ${measure(rule, height, width)}`;
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} what is amiss with it, or nothing */
export function faultText(puzzle, patch) {
  const held = cluesIn(puzzle, patch);
  if (unfinished(puzzle, patch)) return `${held.length ? "Not finished" : "No clue yet"}: drag from it to grow it, or tap it to remove it.`;
  /** @type {Record<string, string>} */
  const texts = {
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
