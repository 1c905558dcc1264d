/** What the Solve page's boards show, from its state. */

/** @import {Piece, Scene} from "../board/scene.js" */
/** @import {Seen} from "../core/puzzle-state.js" */
/** @import {Patch, Stage, Wall} from "../core/types.js" */
/** @import {View} from "../shell/view.js" */
/** @import {Session} from "./session.js" */
import { coloured, marked, marksOf, picture } from "../board/scene.js";
import { across, contains, overlap, single, without } from "../core/puzzle.js";
import { cellOf, doubtAt, triedOf, workKey } from "../core/puzzle-state.js";
import { h, lazy } from "../shell/view.js";
import { cropOf } from "../storage/pictures.js";

/** @typedef {{mistakes: Patch[], stray_walls: Wall[]}} Faults */

const MOST_SUSPECTS = 3;

/** @param {Seen} work @returns {string} the picture's crop, if it still has the board's size */
export function photoOf({ puzzle, shot }) {
  return shot?.rows === puzzle.rows && shot.cols === puzzle.cols ? cropOf(shot.crop) : "";
}

/** @param {Faults} [faults] @returns {Piece[]} */
function faultMarks(faults) {
  return [...marked("hint-mistake", faults?.mistakes ?? []), ...marked("hint-wall", faults?.stray_walls.map(across) ?? [])];
}

/** @param {Seen} work @param {Faults} [faults] @returns {View} its clues and the player's marks, and never its solution */
export function pictureOf(work, faults) {
  const { played, walls, unread } = work;
  const marks = [...marked("wall", walls.map(across)), ...marked("hint-unread", unread.map(single)), ...faultMarks(faults)];
  return picture({ ...work, marks, patches: coloured(work, played).map(({ patch, colour }) => ({ patch, colour })) });
}

/** @param {Seen} work @param {Faults} [faults] @returns {View} a small picture of it */
export function preview(work, faults) {
  return lazy(h("span.preview"), [workKey(work), faults], () => pictureOf(work, faults));
}

/** @param {Session} session @param {Stage | undefined} stage of a hint or of the steps @returns {Scene} */
export function sceneOf(session, stage) {
  const { answer, judgement, tool, work } = session;
  const { hints, now } = session.doc;
  const { checks, doubts, played, walls, unread } = hints && tool !== "patches" ? triedOf(now) : work;
  const another = judgement?.work === "done" && answer?.status === "multiple"; // the person has a solution of their own
  const solution = hints || another || tool === "patches" || !answer?.patches.length ? null : answer;
  const own = new Set(work.played.map(String));
  const patches = coloured(work, solution?.patches ?? played).map((piece, index) => {
    if (solution) return { ...piece, label: `${solution.letters[index]} ${own.has(String(piece.patch)) ? "✓" : piece.label}` };
    return own.has(String(piece.patch)) ? piece : { ...piece, kind: "patch tried" };
  });
  // What was taken off is outlined: on a picture, which still shows it, and where it is a hint that took it off.
  const photo = session.onPicture ? photoOf(work) : "";
  const before = photo ? now.seen : work;
  const gone = without(before.played, played).filter((patch) => !played.some((other) => (photo ? contains : overlap)(other, patch)));

  const doubted = checks.flatMap((doubt, index) => {
    const cell = doubts.includes(doubt) && cellOf(doubt);
    const tag = session.checking && checks.length > 1 ? `${index + 1}` : undefined;
    return cell ? [{ patch: single(cell), kind: "doubt", tag }] : [];
  });
  const suspects = (answer?.suspects ?? []).slice(0, MOST_SUSPECTS).filter((cell) => !doubtAt(work, cell));
  const judged =
    hints || tool === "steps" || !judgement?.work ? [] : [...marked("hint-unfinished", judgement.unfinished), ...faultMarks(judgement)];
  const marks = [
    ...marked("wall", solution || photo ? [] : walls.map(across)),
    ...marked("hint-unread", unread.map(single)),
    ...marked("rival", without(solution?.other_patches ?? [], solution?.patches ?? [])),
    ...judged,
    ...marksOf(answer && tool !== "patches" ? stage : undefined).filter(({ kind }) => kind !== "hint-unread"),
    ...marked("region", answer?.region ? [answer.region] : []),
    ...marked("suspect", suspects.map(single)),
    ...doubted,
  ];
  return {
    ...work,
    photo,
    marks,
    patches: [...marked("gone", gone), ...marked("gone wall", without(before.walls, walls).map(across)), ...patches],
  };
}
