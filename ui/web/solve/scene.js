/** What the board shows, from the page's state. */

/** @import {Piece, Scene} from "../shared/board.js" */
/** @import {Cell, Patch} from "../shared/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Session} from "./session.js" */
import { coloursOf } from "../shared/badges.js";
import { among } from "../shared/puzzle.js";
import { marksOf } from "../shared/stages.js";

const MOST_SUSPECTS = 3;

/** @param {Session} session @returns {string} the screenshot's crop, if it still has the board's size */
export function cropOf({ work: { puzzle, shot } }) {
  return shot && shot.rows === puzzle.rows && shot.cols === puzzle.cols ? shot.crop : "";
}

/** @param {Patch} patch @returns {string} */
function size([, , height, width]) {
  return `${height}×${width}`;
}

/** @param {Session} session @param {Coach} coach @param {Piece[]} lit a step's marks @param {Patch | null} draft @returns {Scene} */
export function sceneOf(session, coach, lit, draft) {
  const { answer, hinting, tool, selected, work: { puzzle, badges, doubts, played, peeked } } = session;
  const solution = hinting || tool === "patches" || !answer?.patches.length ? null : answer;
  const patches = solution?.patches ?? [...played, ...(tool === "patches" ? [] : peeked.filter((patch) => !among(played, patch)))];
  const colours = coloursOf(puzzle, badges, patches);
  const own = new Set(played.map(String));
  /** @type {(patch: Patch, index: number) => string} */
  const label = (patch, index) => (solution ? `${solution.letters[index]} ${own.has(String(patch)) ? "✓" : size(patch)}` : size(patch));

  /** @type {(kind: string) => (patch: Patch) => Piece} */
  const marked = (kind) => (patch) => ({ patch, kind });
  /** @type {(cell: Cell) => Patch} */
  const single = (cell) => [...cell, 1, 1];
  const doubted = doubts.flatMap(({ row, col }) => (row === null || col === null ? [] : [[row, col]]));
  const suspects = (answer?.suspects ?? []).slice(0, MOST_SUSPECTS).filter((cell) => !among(doubted, cell));
  const coached = marksOf(hinting ? coach.stage : coach.alarm?.stages[1]);
  const found = new Set(solution?.patches.map(String));
  const astray = solution && !coach.waiting ? played.filter((patch) => !found.has(String(patch)) && !among(coached.map((mark) => mark.patch), patch)) : [];
  const marks = [
    ...(solution?.other_patches ?? []).filter((patch) => !found.has(String(patch))).map(marked("rival")),
    ...(tool === "steps" ? lit : [...astray.map(marked("hint-unfinished")), ...coached]),
    ...(answer?.region ? [answer.region] : []).map(marked("region")),
    ...suspects.map(single).map(marked("suspect")),
    ...doubted.map(single).map(marked("doubt")),
    ...(draft ? [{ patch: draft, kind: "draft", label: size(draft) }] : []),
  ];
  return {
    puzzle,
    badges,
    photo: session.onScreenshot && tool !== "clues" ? cropOf(session) : "",
    patches: patches.map((patch, index) => ({ patch, colour: colours[index], label: label(patch, index) })),
    marks,
    cursor: selected,
  };
}
