/** A document as text, and the documents in the work that earlier versions stored. docs/api.md describes both. */

/** @import {Badges, Patch, Puzzle} from "../shared/types.js" */
/** @import {Doc} from "./document.js" */
/** @import {Shot, PuzzleState} from "./puzzle-state.js" */
import { toHex } from "../shared/colours.js";
import { decode } from "../shared/link.js";
import { across, onBoard, overlap } from "../shared/puzzle.js";
import { docOf } from "./document.js";
import { codeOf, corrected, workOf } from "./puzzle-state.js";

const VERSION = 3;
const MOST_STEPS = 60; // kept in each direction
const MOST_LETTERS = 200_000; // of a document, beyond which no further step is kept

/** @param {Shot | null} shot @returns {Badges} */
export function badgesOf(shot) {
  return Object.fromEntries((shot?.seen.badges ?? []).map(([row, col, ...colour]) => [`${row},${col}`, toHex(colour)]));
}

/** Steps share most of their parts, so each part is written once. @param {Doc} doc @returns {string} */
export function packed({ now, past, future, ...head }) {
  /** @type {Map<string, number>} */
  const parts = new Map();
  /** @type {Map<unknown, number>} */
  const seen = new Map();
  let letters = 0;
  /** @type {(part: unknown) => number} */
  const index = (part) => {
    if (!seen.has(part)) {
      const text = JSON.stringify(part);
      if (!parts.has(text)) letters += text.length;
      parts.set(text, parts.get(text) ?? parts.size);
      seen.set(part, Number(parts.get(text)));
    }
    return Number(seen.get(part));
  };
  /** @type {(work: PuzzleState) => object} */
  const pack = (work) => Object.fromEntries(Object.entries({ ...work, puzzle: codeOf(work) }).map(([name, part]) => [name, index(part)]));
  /** @type {(works: PuzzleState[]) => object[]} */
  const nearest = (works) => works.slice(-MOST_STEPS).reverse().flatMap((work) => (letters < MOST_LETTERS ? [pack(work)] : [])).reverse();
  const text = JSON.stringify({ version: VERSION, ...head, now: pack(now), past: nearest(past), future: nearest(future) });
  return `${text.slice(0, -1)},"parts":[${[...parts.keys()]}]}`;
}

/** @param {PuzzleState} work @returns {PuzzleState} throws if it is damaged */
function checked(work) {
  const { puzzle, shot, badges, doubts, played, walls, unread, lesson, read, own } = work;
  const whole = [
    shot === null || (typeof shot.crop === "string" && Array.isArray(shot.seen.badges)),
    Object.values(badges).every((colour) => /^#[\da-f]{6}$/.test(colour)),
    doubts.every((doubt) => Array.isArray(doubt.alternatives)),
    [...played, ...walls.map(across), ...unread.map((cell) => [...cell, 1, 1])].every((patch) => onBoard(puzzle, patch)),
    lesson === null || Array.isArray(lesson.stages[lesson.at].marks),
    [read.played, read.walls, read.unread, own.settled, own.drawn, own.dropped].every(Array.isArray),
  ];
  if (whole.includes(false)) throw new Error("damaged");
  return work;
}

/** @param {string} text @returns {Doc | null} null if it is damaged, or of a newer version */
export function unpacked(text) {
  try {
    const { version, id, touched, hints, list, now, past, future, parts } = JSON.parse(text);
    /** @type {Puzzle[]} */
    const puzzles = [];
    /** @type {(state: Record<string, number>) => PuzzleState} */
    const unpack = (state) => {
      puzzles[state.puzzle] ??= decode(parts[state.puzzle]);
      const work = /** @type {PuzzleState} */ (Object.fromEntries(Object.entries(state).map(([name, index]) => [name, parts[index]])));
      return checked({ ...work, puzzle: puzzles[state.puzzle] });
    };
    return version === VERSION ? { id, touched, hints, list, now: unpack(now), past: past.map(unpack), future: future.map(unpack) } : null;
  } catch {
    return null;
  }
}

/** @param {any} stored of version 1 @returns {any} as version 2 has it */
function asVersion2({ code, doubts, shot }) {
  const now = { code, doubts, shot: shot && 0, badges: badgesOf(shot), played: [], peeked: [], lesson: null };
  return { version: 2, now, past: [], future: [], shots: shot ? [shot] : [] };
}

/** @param {PuzzleState} one @param {PuzzleState} next @returns {boolean} whether one move can have led from one to the next */
function oneMove(one, next) {
  const clues = [one, next].map(({ puzzle }) => puzzle.clues.map((clue) => JSON.stringify(clue)));
  const shared = clues[0].length + clues[1].length - new Set(clues.flat()).size;
  return one.shot === next.shot && (one.shot !== null || clues.every(({ length }) => length - shared <= 1));
}

/**
 * Versions 1 and 2 kept one line of steps through all of a tab's puzzles, and patches revealed by a tap apart from those drawn.
 * @param {string} text @returns {{docs: Doc[], at: number} | null} a document for each puzzle, and which one was shown
 */
export function migrated(text) {
  try {
    const stored = JSON.parse(text);
    const { version, now, past, future, shots } = stored.version === 1 ? asVersion2(stored) : stored;
    if (version !== 2) return null;
    const name = [...text].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) >>> 0, 0).toString(36);
    /** @type {PuzzleState[][]} */
    const runs = [];
    /** @type {Set<PuzzleState>} */
    const hinted = new Set();
    let [at, depth] = [0, 0];
    for (const state of [...past, now, ...future.toReversed()]) {
      const { code, shot, badges, doubts, played, peeked, lesson } = state;
      const parts = { puzzle: decode(code), shot: shot === null ? null : shots[shot], badges, doubts, played, lesson };
      const [fresh, last] = [checked(workOf(parts)), runs.at(-1)?.at(-1)];
      const goesOn = last && oneMove(last, fresh);
      if (!goesOn) runs.push([]);
      const [run, work] = [runs[runs.length - 1], goesOn ? corrected(last, parts) : fresh];
      run.push(work);
      const apart = played.filter((/** @type {Patch} */ patch) => !peeked.some((/** @type {Patch} */ other) => overlap(patch, other)));
      if (peeked.length) run.push(checked(corrected(work, { played: [...apart, ...peeked] })));
      if (peeked.length || lesson) hinted.add(run[0]);
      if (state === now) [at, depth] = [runs.length - 1, run.length - 1];
    }
    const docs = runs.map((run, index) => {
      const place = index < at ? run.length - 1 : index > at ? 0 : depth;
      return { ...docOf(`${name}-${index}`, run[place]), hints: hinted.has(run[0]), past: run.slice(0, place), future: run.slice(place + 1).reverse() };
    });
    return { docs, at };
  } catch {
    return null;
  }
}
