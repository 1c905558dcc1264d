/** What the board shows, from the page's state. */

/** @import {Piece, Scene} from "../shared/board.js" */
/** @import {Cell, Patch} from "../shared/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Session} from "./session.js" */
import { coloursOf } from "../shared/badges.js";
import { across, among, contains } from "../shared/puzzle.js";
import { marksOf } from "../shared/stages.js";
import { cropOf } from "./picture-store.js";
import { takenOff } from "./puzzle-state.js";

const MOST_SUSPECTS = 3;

/** @param {Session} session @returns {string} the screenshot's crop, if it still has the board's size */
export function photoOf(session) {
  const { puzzle, shot } = session.work;
  return shot?.rows === puzzle.rows && shot.cols === puzzle.cols ? cropOf(shot, () => session.changed()) : "";
}

/** @param {Patch} patch @returns {string} */
function size([, , height, width]) {
  return `${height}×${width}`;
}

/** @param {string} kind @returns {(patch: Patch) => Piece} */
const marked = (kind) => (patch) => ({ patch, kind });
/** @param {Cell} cell @returns {Patch} */
const single = (cell) => [...cell, 1, 1];

/** What the player's own marks come to, where nothing is held back. @param {Session} session @returns {Piece[]} */
function judged({ answer, judgement, work: { played } }) {
  if (!judgement?.work) return [];
  const fine = new Set([...(answer?.patches ?? []), ...judgement.mistakes].map(String));
  return [
    ...played.filter((patch) => !fine.has(String(patch))).map(marked("hint-unfinished")),
    ...judgement.mistakes.map(marked("hint-mistake")),
    ...judgement.stray_walls.map(across).map(marked("hint-wall")),
  ];
}

/** The picture still shows them. One that has only grown needs no mark. @param {Session} session @returns {Piece[]} */
function gone({ work }) {
  const { played, walls } = takenOff(work);
  const removed = played.filter((patch) => !work.played.some((other) => contains(other, patch)));
  return [...removed.map((patch) => ({ patch, kind: "gone", label: patch[3] > 1 ? "taken off" : "off" })), ...walls.map(across).map(marked("gone wall"))];
}

/** @param {Session} session @param {Coach} coach @param {Piece[]} lit a step's marks @param {Patch | null} draft @returns {Scene} */
export function sceneOf(session, coach, lit, draft) {
  const { answer, hinting, tool, selected, work: { puzzle, badges, doubts, played, walls, unread } } = session;
  const solution = hinting || tool === "patches" || !answer?.patches.length ? null : answer;
  const patches = solution?.patches ?? played;
  const colours = coloursOf(puzzle, badges, patches);
  const own = new Set(played.map(String));
  /** @type {(patch: Patch, index: number) => string} */
  const label = (patch, index) => (solution ? `${solution.letters[index]} ${own.has(String(patch)) ? "✓" : size(patch)}` : size(patch));

  const photo = session.onScreenshot && tool !== "clues" ? photoOf(session) : "";
  const doubted = doubts.flatMap(({ row, col }) => (row === null || col === null ? [] : [[row, col]]));
  const suspects = (answer?.suspects ?? []).slice(0, MOST_SUSPECTS).filter((cell) => !among(doubted, cell));
  const coached = hinting ? marksOf(coach.stage).filter(({ kind }) => kind !== "hint-unread") : judged(session);
  const found = new Set(solution?.patches.map(String));
  const marks = [
    ...(solution ? [] : walls.map(across).map(marked("wall"))),
    ...unread.map(single).map(marked("hint-unread")),
    ...(solution?.other_patches ?? []).filter((patch) => !found.has(String(patch))).map(marked("rival")),
    ...(tool === "steps" ? lit : coached),
    ...(answer?.region ? [answer.region] : []).map(marked("region")),
    ...suspects.map(single).map(marked("suspect")),
    ...doubted.map(single).map(marked("doubt")),
    ...(draft ? [{ patch: draft, kind: "draft", label: size(draft) }] : []),
  ];
  return {
    puzzle,
    badges,
    photo,
    patches: [...(photo ? gone(session) : []), ...patches.map((patch, index) => ({ patch, colour: colours[index], label: label(patch, index) }))],
    marks,
    cursor: selected,
  };
}
