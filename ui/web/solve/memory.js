/** Keeps the work, and the way back to earlier work, through a reload. docs/api.md describes what is stored. */

/** @import {Badges, Puzzle} from "../shared/types.js" */
/** @import {Shot, Work} from "./session.js" */
import { toHex } from "../shared/colours.js";
import { History } from "../shared/history.js";
import { decode, encode } from "../shared/link.js";
import { onBoard } from "../shared/puzzle.js";
import { workOf } from "./session.js";

const KEY = "patchlens.work";
const MOST_STEPS = 60; // kept in each direction
const MOST_SHOTS = 6; // the steps of older screenshots are dropped

/** @param {Shot | null} shot @returns {Badges} */
export function badgesOf(shot) {
  return Object.fromEntries((shot?.seen.badges ?? []).map(([row, col, ...colour]) => [`${row},${col}`, toHex(colour)]));
}

/** @param {any} stored of version 1 @returns {any} as version 2 has it */
function migrated({ code, doubts, shot }) {
  const now = { code, doubts, shot: shot && 0, badges: badgesOf(shot), played: [], peeked: [], lesson: null };
  return { version: 2, now, past: [], future: [], shots: shot ? [shot] : [] };
}

/**
 * @param {any} state @param {Shot[]} shots @param {Map<string, Puzzle>} puzzles so that each is solved only once
 * @returns {Work} throws if it is damaged
 */
function unpacked({ code, shot: index, badges, doubts, played, peeked, lesson }, shots, puzzles) {
  const [puzzle, shot] = [puzzles.get(code) ?? decode(code), index === null ? null : shots[index]];
  puzzles.set(code, puzzle);
  const whole = [
    shot === null || shot.crop.startsWith("data:image/"),
    Object.values(badges).every((colour) => /^#[\da-f]{6}$/.test(colour)),
    doubts.every((/** @type {any} */ doubt) => Array.isArray(doubt.alternatives)),
    [...played, ...peeked].every((patch) => onBoard(puzzle, patch)),
    lesson === null || Array.isArray(lesson.stages[lesson.at].marks),
  ];
  if (whole.includes(false)) throw new Error("damaged");
  return workOf({ puzzle, shot, badges, doubts, played, peeked, lesson });
}

/** @param {"sessionStorage" | "localStorage"} store @returns {History<Work> | null} */
export function saved(store) {
  try {
    const stored = JSON.parse(window[store].getItem(KEY) ?? "");
    const { version, now, past, future, shots } = stored.version === 1 ? migrated(stored) : stored;
    if (version !== 2) return null;
    const puzzles = new Map();
    const history = new History(unpacked(now, shots, puzzles));
    [history.past, history.future] = [past, future].map((states) => states.map((/** @type {any} */ state) => unpacked(state, shots, puzzles)));
    return history;
  } catch {
    return null;
  }
}

/** Each screenshot is stored once. @param {History<Work>} history @param {number} steps @returns {string} */
function packed({ now, past, future }, steps) {
  /** @type {Shot[]} */
  const shots = [];
  /** @type {(work: Work) => object[]} */
  const pack = ({ puzzle, shot, ...rest }) => {
    if (shot && !shots.includes(shot) && shots.length < MOST_SHOTS) shots.push(shot);
    return shot && !shots.includes(shot) ? [] : [{ code: encode(puzzle), shot: shot && shots.indexOf(shot), ...rest }];
  };
  /** @type {(works: Work[]) => object[]} */
  const latest = (works) => works.toReversed().slice(0, steps).flatMap(pack).reverse();
  return JSON.stringify({ version: 2, now: pack(now)[0], past: latest(past), future: latest(future), shots });
}

/**
 * The tab keeps its history. The shared copy is for a phone that has dropped the tab's, and holds what no address does.
 * @param {History<Work>} history @returns {void}
 */
export function keep(history) {
  /** @type {(store: "sessionStorage" | "localStorage", steps: number) => boolean} */
  const put = (store, steps) => {
    try {
      window[store].setItem(KEY, packed(history, steps));
      return true;
    } catch {
      return false; // storage is off or full, and the address still holds the puzzle
    }
  };
  if (!put("sessionStorage", MOST_STEPS)) put("sessionStorage", 0);
  if (history.now.shot || history.now.played.length) put("localStorage", 0);
}
