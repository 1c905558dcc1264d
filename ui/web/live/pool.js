/** Makes one steady position of many readings. A camera's frames vote; a tab's marks count once they have stayed long enough. */

/** @import {Marks, Seen} from "../core/puzzle-state.js" */
/** @import {Patch, Puzzle} from "../core/types.js" */
import { codeOf } from "../core/link.js";
import { across, among, brokenRule, cellsOf, contains, holds, overlap } from "../core/puzzle.js";
import { marksKey } from "../core/puzzle-state.js";

/**
 * @typedef {object} FrameReading one reading
 * @property {Seen} work
 * @property {Patch[]} solution empty if it has none
 * @property {boolean} sure of its clues
 */

const MARKS = /** @type {const} */ (["played", "walls", "unread"]);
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

/** @param {Marks} marks @param {Patch[]} solution @returns {Patch[]} where they may be wrong */
function faults({ played, walls }, solution) {
  /** @type {(part: Patch) => boolean} */
  const within = (part) => solution.some((patch) => contains(patch, part));
  return [...played.filter((patch) => !within(patch)), ...walls.map(across).filter(within)];
}

/** @template T @param {T[][]} lists @returns {[T, number][]} each item, with how many of the lists have it */
function tally(lists) {
  /** @type {Map<string, [T, number]>} */
  const counts = new Map();
  for (const list of lists) {
    for (const [key, item] of new Map(list.map((one) => [String(one), one]))) counts.set(key, [item, (counts.get(key)?.[1] ?? 0) + 1]);
  }
  return [...counts.values()];
}

/** @param {Patch[]} patches the likeliest first @returns {Patch[]} without those that a likelier one overlaps */
function apart(patches) {
  return patches.filter((patch, index) => !patches.slice(0, index).some((other) => overlap(patch, other)));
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
    const [last, held] = [this.run.at(-1), this.held && oneBoard(this.held, reading) ? this.held : null];
    if (!last || !oneBoard(last, reading) || now - this.#missed > AWAY) [this.run, this.since] = [[], now];
    this.run = [...this.run.slice(1 - VOTERS), reading];
    [this.locked, this.#missed] = [Boolean(held), Infinity];
    return held;
  }

  /** @param {FrameReading | null} held @param {FrameReading} reading @param {Marks} marks @returns {FrameReading} whose clues change only for surer ones */
  hold(held, reading, { played, walls, unread }) {
    /** @type {(one: FrameReading) => number} */
    const doubt = ({ work, solution }) => work.doubts.length + (solution.length ? 0 : work.puzzle.clues.length);
    const best = held && doubt(held) <= doubt(reading) ? held : reading;
    this.held = { ...best, work: { ...best.work, played, walls, unread } };
    [this.locked, this.#missed] = [true, Infinity];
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
    const key = (marks) =>
      marksKey(
        held
          ? marks
          : { ...marks, walls: marks.walls.filter((wall) => faults({ played: [], walls: [wall], unread: [] }, solution).length) },
      );
    const agreed = alike.length === run.length && run.every(({ work }) => key(work) === key(reading.work));
    const lost = held?.work.played.some((patch) => !among(reading.work.played, patch));
    const needed = !agreed || lost || !reading.sure || reading.work.unread.length ? VOTERS : faults(reading.work, solution).length ? 3 : 2;
    if (run.length < needed || (!held && 2 * alike.length < run.length)) return null;
    if (!held && this.held && !reading.sure && now - this.since < WAIT.odd) return null; // it may be a part of the held one
    return this.hold(
      held,
      2 * alike.length > run.length || !held ? reading : held,
      agreed ? reading.work : this.#voted(held?.work ?? null, solution),
    );
  }

  /** A mark comes with most readings, and goes when none has it. What only some call wrong is unread. @param {Marks | null} shown @param {Patch[]} solution @returns {Marks} */
  #voted(shown, solution) {
    const works = this.run.map(({ work }) => work);
    /** @type {<T>(lists: T[][], old: T[] | undefined, least?: number) => T[]} */
    const passed = (lists, old, least = VOTERS / 2) =>
      tally(lists)
        .sort((a, b) => b[1] - a[1])
        .filter(([mark, votes]) => votes > least || old?.some((one) => String(one) === String(mark)))
        .map(([mark]) => mark);
    const marks = {
      played: apart(
        passed(
          works.map(({ played }) => played),
          shown?.played,
        ),
      ),
      walls: passed(
        works.map(({ walls }) => walls),
        shown?.walls,
      ),
      unread: [],
    };
    const [named, troubled] = [faults(marks, solution), works.map((work) => [...work.unread, ...faults(work, solution).flatMap(cellsOf)])];
    const unread = solution.length ? passed(troubled, shown?.unread, shown ? undefined : 1) : [];
    return { ...marks, unread: unread.filter((cell) => !named.some((patch) => holds(patch, cell))) };
  }
}

export class TabPool extends Pool {
  /** Since when the readings have differed from the held board, by mark. @type {Map<string, number>} */
  #differing = new Map();

  /** @param {FrameReading} reading @param {number} now @param {boolean} [asked] whoever presses Hint is not dragging @returns {FrameReading | null} null while it is no board to follow */
  add(reading, now, asked = false) {
    const [last, held] = [this.run.at(-1), this.join(reading, now)];
    const {
      solution,
      work: { puzzle },
    } = held ?? reading;
    if (!held) {
      const plain = reading.work.unread.length + faults(reading.work, solution).length === 0;
      if (!plain && last && marksKey(last.work) !== marksKey(reading.work)) this.since = now;
      const wait =
        !reading.sure || (this.held && similar(this.held.work.puzzle, puzzle))
          ? WAIT.odd
          : !plain
            ? WAIT.likely
            : this.held
              ? WAIT.board
              : 0;
      // A board that is half scrolled away has no solution.
      if (now - this.since < wait || (this.held?.solution.length && !solution.length)) return null;
      this.#differing.clear();
      return this.hold(null, reading, reading.work);
    }
    /** @type {(kind: string, mark: any) => number} */
    const waitFor = (kind, mark) => {
      if (kind === "played")
        return among(solution, mark)
          ? WAIT.right
          : brokenRule(puzzle, mark) && faults({ played: [mark], walls: [], unread: [] }, solution).length
            ? WAIT.odd
            : WAIT.likely;
      return kind === "walls" ? WAIT.likely : WAIT.odd;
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
    const [played, walls, unread] = MARKS.map((kind) => {
      const [seen, shown] = /** @type {any[][]} */ ([reading.work[kind], held.work[kind]]);
      const come = seen.filter((mark) => !among(shown, mark) && lasted(`${kind} ${mark}`, waitFor(kind, mark)));
      const stay = shown.filter(
        (mark) => among(seen, mark) || !lasted(`${kind} ${mark}`, held.sure && !reading.sure ? WAIT.odd : WAIT.gone),
      );
      return [...stay.filter((mark) => kind !== "played" || !come.some((patch) => overlap(patch, mark))), ...come];
    });
    return this.hold(held, reading, { played, walls, unread });
  }
}
