/** A document as text. docs/api.md describes the format. */

/** @import {Doc} from "../core/document.js" */
/** @import {PuzzleState} from "../core/puzzle-state.js" */
import { codeOf, decode } from "../core/link.js";
import { across, onBoard, single } from "../core/puzzle.js";
import { triedOf } from "../core/puzzle-state.js";
import { fromVersion3 } from "./migrations.js";
import { attempt } from "./store.js";

const VERSION = 4;
const MOST_STEPS = 60; // kept in each direction
const MOST_LETTERS = 200_000; // of a document, beyond which no further step is kept

/** Steps share most of their parts, so each part is written once. @param {Doc} doc @returns {string} */
export function packed({ now, past, future, ...head }) {
  /** @type {Map<string, number>} */
  const parts = new Map();
  /** @type {Map<unknown, number>} */
  const places = new Map();
  let letters = 0;
  /** @type {(part: unknown) => number | undefined} */
  const index = (part) => {
    if (!places.has(part)) {
      const text = JSON.stringify(part, (name, value) => (name === "puzzle" ? codeOf(value) : value));
      if (!parts.has(text)) letters += text.length;
      parts.set(text, parts.get(text) ?? parts.size);
      places.set(part, Number(parts.get(text)));
    }
    return places.get(part);
  };
  /** @type {(state: PuzzleState) => object} */
  const pack = (state) => Object.fromEntries(Object.entries(state).map(([name, part]) => [name, index(part)]));
  /** @type {(states: PuzzleState[]) => object[]} */
  const nearest = (states) =>
    states
      .slice(-MOST_STEPS)
      .reverse()
      .flatMap((state) => (letters < MOST_LETTERS ? [pack(state)] : []))
      .reverse();
  const text = JSON.stringify({ version: VERSION, ...head, now: pack(now), past: nearest(past), future: nearest(future) });
  return `${text.slice(0, -1)},"parts":[${[...parts.keys()]}]}`;
}

/** @param {PuzzleState} state @returns {PuzzleState} throws if it is damaged */
export function checked(state) {
  const { puzzle, shot, badges, doubts, played, walls, unread } = state.seen;
  const { lesson } = state;
  const whole = [
    shot === null || (typeof shot.crop === "string" && Array.isArray(shot.seen.badges)),
    Object.values(badges).every((colour) => /^#[\da-f]{6}$/.test(colour)),
    doubts.every((doubt) => Array.isArray(doubt.alternatives)),
    [...played, ...walls.map(across), ...unread.map(single)].every((patch) => onBoard(puzzle, patch)),
    lesson === null || Array.isArray(lesson.stages[lesson.at].marks),
    triedOf(state).puzzle.clues.every(({ shape }) => shape),
  ];
  if (whole.includes(false)) throw new Error("damaged");
  return state;
}

/** @param {string} text @returns {Doc | null} null if it is damaged, or of a newer version */
export function unpacked(text) {
  return attempt(() => {
    const { version, now, past, future, parts, ...head } = JSON.parse(text);
    if (version !== VERSION && version !== 3) return null;
    for (const part of parts) if (part?.puzzle) part.puzzle = decode(part.puzzle);
    /** @type {(places: Record<string, number>) => PuzzleState} */
    const unpack = (places) => {
      const state = /** @type {any} */ (Object.fromEntries(Object.entries(places).map(([name, index]) => [name, parts[index]])));
      return checked(version === 3 ? fromVersion3(state) : state);
    };
    const doc = { ...head, now: unpack(now), past: past.map(unpack), future: future.map(unpack) };
    return version === 3 && doc.now.seen.shot && !doc.now.seen.source ? { ...doc, kept: true } : doc;
  });
}
