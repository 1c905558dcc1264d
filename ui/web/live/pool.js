/** Makes one steady position of many readings. A camera's frames vote; a tab's marks count once they have stayed long enough. */

/** @import {Marks, Seen} from "../core/puzzle-state.js" */
/** @import {Patch, Puzzle} from "../core/types.js" */
import { codeOf } from "../core/link.js";
import { across, among, apart, brokenRule, cellsOf, clearOf, contains, holds, without } from "../core/puzzle.js";
import { MARKS, marksKey } from "../core/puzzle-state.js";

/**
 * @typedef {object} FrameReading one reading
 * @property {Seen} work
 * @property {Patch[]} solution empty if it has none
 * @property {boolean} sure of its clues
 */

const SIMILAR = 2 / 3; // of the clues, which two readings of one board share
const VOTERS = 5;
/** Milliseconds for which something must last. A drag looks just like a patch, and only time tells them apart. */
const WAIT = { right: 0, gone: 400, board: 300, likely: 1500, odd: 3000 };
const AWAY = 1500; // milliseconds out of sight, after which earlier readings say nothing of the board

/** @param {Puzzle} one @param {Puzzle} other @returns {boolean} */
export function similar(one, other) {
  const clues = [...one.clues, ...other.clues].map(({ row, col, number, shape }) => String([row, col, number, shape]));
  const shared = clues.length - new Set(clues).size;
  return one.rows === other.rows && one.cols === other.cols && shared >= SIMILAR * Math.max(one.clues.length, other.clues.length);
}

/** @param {FrameReading} one @param {FrameReading} other @returns {boolean} */
function oneBoard(one, other) {
  return (
    codeOf(one.work.puzzle) === codeOf(other.work.puzzle) || (!(one.sure && other.sure) && similar(one.work.puzzle, other.work.puzzle))
  );
}

/** @param {Partial<Marks>} marks @param {Patch[]} solution @returns {Patch[]} where they may be wrong */
function faults({ played = [], walls = [] }, solution) {
  /** @type {(part: Patch) => boolean} */
  const within = (part) => solution.some((patch) => contains(patch, part));
  return [...played.filter((patch) => !within(patch)), ...walls.map(across).filter(within)];
}

/**
 * @template T @param {T[][]} lists @param {T[]} [shown] which pass with one vote @param {number} [least]
 * @returns {T[]} the marks that more than `least` of the lists have, the commonest first
 */
function elected(lists, shown = [], least = VOTERS / 2) {
  /** @type {Map<string, {mark: T, votes: number}>} */
  const tally = new Map();
  for (const list of lists) {
    for (const [key, mark] of new Map(list.map((one) => [String(one), one])))
      tally.set(key, { mark, votes: (tally.get(key)?.votes ?? 0) + 1 });
  }
  const passed = [...tally.values()].filter(({ mark, votes }) => votes > least || among(shown, mark));
  return passed.sort((a, b) => b.votes - a.votes).map(({ mark }) => mark);
}

/** What both pools share: which board is held, and by which reading its clues go. */
class Pool {
  /** The board that is locked on to, with the marks that count. @type {FrameReading | null} */
  held = null;
  /** Whether the latest reading was of that board. */
  locked = false;
  /** The latest readings, all of one board. @type {FrameReading[]} */
  run = [];
  /** When they began, and since when no board has been seen. */
  since = 0;
  #missed = Infinity;

  /** @param {number} now */
  miss(now) {
    this.#missed = Math.min(this.#missed, now);
    this.locked = false;
  }

  /** @param {FrameReading} reading @param {number} now @returns {FrameReading | null} the held board, if this is it */
  join(reading, now) {
    const last = this.run.at(-1);
    const held = this.held && oneBoard(this.held, reading) ? this.held : null;
    if (!last || !oneBoard(last, reading) || now - this.#missed > AWAY) {
      this.run = [];
      this.since = now;
    }
    this.run = [...this.run.slice(1 - VOTERS), reading];
    this.locked = Boolean(held);
    this.#missed = Infinity;
    return held;
  }

  /** @param {FrameReading | null} held @param {FrameReading} reading @param {Marks} marks @returns {FrameReading} whose clues change only for surer ones */
  hold(held, reading, { played, walls, unread }) {
    /** @type {(one: FrameReading) => number} */
    const doubt = ({ work, solution }) => work.doubts.length + (solution.length ? 0 : work.puzzle.clues.length);
    const best = held && doubt(held) <= doubt(reading) ? held : reading;
    this.held = { ...best, work: { ...best.work, played, walls, unread } };
    this.locked = true;
    this.#missed = Infinity;
    return this.held;
  }
}

export class CameraPool extends Pool {
  /** When the held board was last read as surely as it was at first. */
  #clear = 0;

  /** @param {FrameReading} reading @param {number} now @returns {FrameReading | null} null while the readings settle nothing */
  add(reading, now) {
    const held = this.join(reading, now);
    const { run } = this;
    if (!held?.sure || reading.sure) this.#clear = now;
    else if (now - Math.max(this.#clear, this.since) < WAIT.odd) {
      run.pop(); // a hand, glare or a blur
      return null;
    }
    const alike = run.filter(({ work }) => codeOf(work.puzzle) === codeOf(reading.work.puzzle));
    const { solution } = held ?? reading;
    /** A loose line of the solution changes no verdict, so the lock does not wait for it. @type {(marks: Marks) => string} */
    const key = (marks) => marksKey({ ...marks, walls: marks.walls.filter((wall) => held || faults({ walls: [wall] }, solution).length) });
    const agreed = alike.length === run.length && run.every(({ work }) => key(work) === key(reading.work));
    const lost = held?.work.played.some((patch) => !among(reading.work.played, patch));
    const plain = agreed && !lost && reading.sure && !reading.work.unread.length;
    const enough = faults(reading.work, solution).length ? 3 : 2;
    if (run.length < (plain ? enough : VOTERS) || (!held && 2 * alike.length < run.length)) return null;
    if (!held && this.held && !reading.sure && now - this.since < WAIT.odd) return null; // it may be a part of the held one
    const marks = agreed ? reading.work : this.#voted(held?.work, solution);
    return this.hold(held, 2 * alike.length > run.length || !held ? reading : held, marks);
  }

  /** A mark comes with most readings, and goes when none has it. What only some call wrong is unread. @param {Marks | undefined} shown @param {Patch[]} solution @returns {Marks} */
  #voted(shown, solution) {
    const works = this.run.map(({ work }) => work);
    const [patchLists, wallLists] = [works.map(({ played }) => played), works.map(({ walls }) => walls)];
    const marks = { played: apart(elected(patchLists, shown?.played)), walls: elected(wallLists, shown?.walls) };
    const named = faults(marks, solution);
    const troubled = works.map((work) => [...work.unread, ...faults(work, solution).flatMap(cellsOf)]);
    const unread = solution.length ? elected(troubled, shown?.unread, shown ? undefined : 1) : [];
    return { ...marks, unread: unread.filter((cell) => !named.some((patch) => holds(patch, cell))) };
  }
}

export class TabPool extends Pool {
  /** Since when the readings have differed from the held board, by mark. @type {Map<string, number>} */
  #differing = new Map();

  /** @param {FrameReading} reading @param {number} now @param {boolean} [asked] whoever presses Hint is not dragging @returns {FrameReading | null} null while it is no board to follow */
  add(reading, now, asked = false) {
    const last = this.run.at(-1);
    const held = this.join(reading, now);
    const { solution, work } = held ?? reading;
    if (!held) {
      const plain = work.unread.length + faults(work, solution).length === 0;
      if (!plain && last && marksKey(last.work) !== marksKey(work)) this.since = now;
      let wait = this.held ? WAIT.board : 0;
      if (!plain) wait = WAIT.likely;
      if (!reading.sure || (this.held && similar(this.held.work.puzzle, work.puzzle))) wait = WAIT.odd;
      // A board that is half scrolled away has no solution.
      if (now - this.since < wait || (this.held?.solution.length && !solution.length)) return null;
      this.#differing.clear();
      return this.hold(null, reading, work);
    }
    /** @type {(kind: string, mark: any) => number} */
    const waitFor = (kind, mark) => {
      if (kind !== "played") return kind === "walls" ? WAIT.likely : WAIT.odd;
      if (among(solution, mark)) return WAIT.right;
      return brokenRule(work.puzzle, mark) && faults({ played: [mark] }, solution).length ? WAIT.odd : WAIT.likely;
    };
    const before = this.#differing;
    this.#differing = new Map();
    /** @type {(key: string, wait: number) => boolean} */
    const lasted = (key, wait) => {
      const since = before.get(key) ?? now;
      const enough = asked || now - since >= wait;
      if (!enough) this.#differing.set(key, since);
      return enough;
    };
    const fading = held.sure && !reading.sure ? WAIT.odd : WAIT.gone;
    const [played, walls, unread] = MARKS.map((kind) => {
      const [seen, shown] = /** @type {any[][]} */ ([reading.work[kind], work[kind]]);
      const come = without(seen, shown).filter((mark) => lasted(`${kind} ${mark}`, waitFor(kind, mark)));
      const stay = shown.filter((mark) => among(seen, mark) || !lasted(`${kind} ${mark}`, fading));
      return [...(kind === "played" ? clearOf(stay, come) : stay), ...come];
    });
    return this.hold(held, reading, { played, walls, unread });
  }
}
