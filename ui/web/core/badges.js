/** Which game a puzzle belongs to. In Patches each clue is a coloured badge, and its patch takes that colour. */

/** @import {Badged, Badges, Patch, Puzzle} from "./types.js" */
import { patchColours, toHex } from "./colours.js";
import { cluesIn } from "./puzzle.js";

/** For badges whose colour was not seen. White digits can be read on each. */
const PALETTE = [
  "#1f8fd6",
  "#c98a00",
  "#14a06b",
  "#8a5cf0",
  "#e0489a",
  "#0d9aa8",
  "#e2711d",
  "#4a63e0",
  "#6f9c1c",
  "#e0533d",
  "#b84fd0",
  "#5f7d95",
  "#a56a43",
];
const NO_CLUE = "#8a9099";

/** @param {Badged} badged @returns {string} */
export function gameName({ puzzle: { rule, clues }, badges }) {
  if (rule === "difference") return "Sashikaku";
  const shaped = clues.some(({ number, shape }) => number === null || shape !== "any");
  return shaped || Object.keys(badges).length ? "Patches" : "Shikaku";
}

/** @param {Badged} badged @returns {Badges | null} a colour for every clue, if the game is Patches */
export function badgeColours(badged) {
  return gameName(badged) === "Patches" ? allBadges(badged.puzzle, badged.badges) : null;
}

/** These make it Patches, even if no clue has a shape. @param {Puzzle} puzzle @param {Badges} [badges] @returns {Badges} */
export function allBadges(puzzle, badges = {}) {
  const cells = puzzle.clues.map(({ row, col }) => `${row},${col}`);
  return Object.fromEntries(cells.map((cell, index) => [cell, badges[cell] ?? PALETTE[index % PALETTE.length]]));
}

/** @param {Puzzle} puzzle that Patchlens made @param {string} game such as "patches" @returns {Badged} */
export const asGame = (puzzle, game) => ({ puzzle, badges: game === "patches" ? allBadges(puzzle) : {} });

/** @param {import("./puzzle-state.js").Shot | null} shot @returns {Badges} those that a picture showed */
export function badgesOf(shot) {
  return Object.fromEntries((shot?.seen.badges ?? []).map(([row, col, ...colour]) => [`${row},${col}`, toHex(colour)]));
}

/** @param {Badged} badged @param {Patch[]} patches @returns {string[]} */
export function coloursOf(badged, patches) {
  const colours = badgeColours(badged);
  if (!colours) return patchColours(patches);
  return patches.map((patch) => {
    const [clue] = cluesIn(badged.puzzle, patch);
    return clue ? colours[`${clue.row},${clue.col}`] : NO_CLUE;
  });
}
