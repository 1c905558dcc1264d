/** Brings what a stream shows into the documents. A watched game is known by its clues, and a sheet of paper by its capture. */

/** @import {Doc, Place} from "../core/document.js" */
/** @import {PuzzleState, Seen, Shot} from "../core/puzzle-state.js" */
/** @import {Session} from "../solve/session.js" */
/** @import {Sighting} from "./eye.js" */
/** @import {FrameReading} from "./pool.js" */
import { newName, refreshed, reopened } from "../core/document.js";
import { codeOf } from "../core/link.js";
import { solves, without } from "../core/puzzle.js";
import { hasCorrections, hasMarks, marksKey, NO_MARKS, reread, saidOf, saying, workKey, workOf } from "../core/puzzle-state.js";
import { cluesOf } from "../core/shelf.js";
import { seenIn } from "../solve/read-boards.js";
import { CameraPool, similar, TabPool } from "./pool.js";

/**
 * @typedef {object} Surroundings
 * @property {() => boolean} busy whether the user must not be interrupted
 * @property {(sighting: Sighting, old: Shot | null) => Partial<Shot>} pictures stores the frame, in place of any earlier one of this board
 * @property {(list: string) => Pick<Doc, "list">[]} sheetsOf
 */

const LATE = 400; // milliseconds after a press on Hint, by which a move from before it has shown in the stream
const TAKEN_AWAY = 700; // milliseconds with no board, after which the next may be another sheet

class Follower {
  /** The document of the board that is held; empty until there is one. */
  id = "";
  /** @type {CameraPool | TabPool} */
  pool = new TabPool();
  /** What was last brought in. */
  shown = "";
  /** @type {{sighting: Sighting, reading: FrameReading} | null} */
  last = null;

  /** @param {Session} session @param {Surroundings} around */
  constructor(session, around) {
    this.session = session;
    this.around = around;
  }

  /** @param {Sighting} sighting @param {number} now @returns {boolean} whether it is locked on to what was seen */
  see(sighting, now) {
    const { pool, session } = this;
    const { board, won } = sighting;
    if (this.last?.sighting !== sighting) {
      const work = board && seenIn(board, board.shot && { ...board.shot, crop: "", corners: undefined });
      const solution = board?.answer?.patches ?? [];
      this.last = work && { sighting, reading: { work, solution, sure: solution.length > 0 && !work.doubts.length } };
    }
    let pooled = null;
    if (won && pool.held) pooled = pool.hold(pool.held, pool.held, { ...NO_MARKS, played: pool.held.solution });
    else if (this.last) pooled = pool.add(this.last.reading, now, this.awaits(now));
    else pool.miss(now);
    if (board?.answer && pooled && this.last && workKey(pooled.work) === workKey(this.last.reading.work))
      session.verdicts.note(pooled.work, board.answer);
    if (pooled && workKey(pooled.work) !== this.shown && !this.around.busy() && !(session.screen === "puzzle" && session.editing)) {
      this.shown = workKey(pooled.work);
      this.bring(pooled);
    }
    return pool.locked;
  }

  /** @param {number} _then when a frame showed @returns {boolean} whether the last hint was meant to be about it */
  awaits(_then) {
    return false;
  }

  /** @param {FrameReading} _reading which has changed */
  bring(_reading) {}

  /** @param {Doc | null} doc @param {FrameReading} reading @returns {boolean} whether they hold one puzzle, give or take a misreading */
  holds(doc, { work, sure }) {
    if (!doc) return false;
    const { seen } = doc.now;
    const known = workOf(doc.now);
    const code = codeOf(work.puzzle);
    const unsure =
      !sure || known.doubts.length || Object.keys(saidOf(doc.now).clues).length || this.session.verdicts.answer(known)?.status === "none";
    return cluesOf(doc) === code || codeOf(seen.puzzle) === code || Boolean(unsure && seen.shot && similar(known.puzzle, work.puzzle));
  }

  /** @param {FrameReading} reading @param {Doc | null} [doc] @param {boolean} [apart] whether the old picture stays too @returns {Seen} with its picture, and the known clues unless the new ones are surer */
  seen({ work, sure, solution }, doc = null, apart = false) {
    const known = doc?.now.seen;
    const old = known?.shot ?? null;
    const shot =
      this.last && work.shot ? { ...work.shot, ...this.around.pictures(this.last.sighting, known?.source || apart ? null : old) } : old;
    const fixes = doc && solution.length && this.session.verdicts.answer(workOf(doc.now))?.status === "none";
    return !known || sure || fixes || work.doubts.length < known.doubts.length
      ? { ...work, shot }
      : { ...work, shot, puzzle: known.puzzle, doubts: known.doubts };
  }

  /** @param {string} id @param {boolean} hints */
  show(id, hints) {
    const { session } = this;
    if (id !== this.id || id !== session.id) session.show(id, hints);
    this.id = id;
    session.view({ followed: id, list: session.doc.list?.id ?? session.list });
  }
}

export class GameFollower extends Follower {
  /** When Hint was last pressed. */
  #asked = Number.NEGATIVE_INFINITY;

  /** A hint is about all that shows, however new it is. */
  catchUp() {
    this.#asked = performance.now();
    if (this.last) this.see(this.last.sighting, this.#asked);
  }

  /** @param {number} then @returns {boolean} */
  awaits(then) {
    return then < this.#asked + LATE;
  }

  /** A game has its own Undo, and is the truth about its patches. @param {FrameReading} reading */
  bring(reading) {
    const { session } = this;
    const known = session.documents.all().find((doc) => !doc.list && this.holds(doc, reading));
    const seen = this.seen(reading, known);
    const doc = known ?? session.file(seen, { hints: true });
    const unbidden = !this.id && doc.now.lesson?.at === 0; // a card that opened by itself, while nothing was watched
    const now = reopened(doc.now, seen);
    session.put({ ...doc, quiet: true, kept: true, now: unbidden ? { ...now, lesson: null } : now });
    if (doc.id !== this.id) session.view({ onPicture: false });
    this.show(doc.id, true);
  }
}

export class SheetFollower extends Follower {
  pool = new CameraPool();
  /** Whether each sheet that comes into view is another pupil's, though it may hold the same puzzle. */
  counting = false;
  /** The list that the sheets join; empty until the first begins one. */
  list = "";
  /** The sheet of a list that the next one is to replace. @type {Place | undefined} */
  into;
  /** Whether Next sheet was pressed, and none has come since. */
  expecting = false;
  /** Whether the sheet in view may be another pupil's, though it was taken for the last one. */
  repeated = false;
  /** The documents that this run may write to, the latest last. No other sheet is ever changed. @type {string[]} */
  own = [];
  #left = true;
  #missed = Infinity;
  /** The last sheet's state when it was last surely that sheet. @type {PuzzleState | undefined} */
  #before;

  /** @param {Sighting} sighting @param {number} now @returns {boolean} */
  see(sighting, now) {
    this.#missed = sighting.board ? Infinity : Math.min(this.#missed, now);
    if (!this.#left && now - this.#missed >= TAKEN_AWAY) {
      this.#left = true;
      this.#lookAfresh();
    }
    return super.see(sighting, now);
  }

  nextSheet() {
    this.counting = true;
    this.expecting = true;
    this.#lookAfresh();
  }

  /** The sheet in view is another pupil's after all. The last row gets back what it had. */
  countAgain() {
    const doc = this.session.documents.get(this.id);
    const { held } = this.pool;
    if (!held || !doc) return;
    if (this.#before && marksKey(this.#before.seen) !== marksKey(doc.now.seen)) this.session.put(refreshed(doc, this.#before));
    this.counting = true;
    this.#count(held);
  }

  #lookAfresh() {
    this.shown = "";
    this.repeated = false;
    this.#before = this.session.documents.get(this.id)?.now;
    if (this.counting) this.pool = new CameraPool();
  }

  /** @param {FrameReading} reading */
  bring(reading) {
    const { session, into } = this;
    const rows = this.own.slice(this.counting ? -1 : 0).map((id) => session.documents.get(id));
    const row = rows.findLast((doc) => this.holds(doc, reading));
    if (into) {
      session.retake(into, this.seen(reading), "");
      this.#hold(session.id);
    } else if (!row || this.#isAnother(row.now.seen, reading.work, this.#left || row.id !== this.id)) this.#count(reading);
    else {
      const unsure = this.#left || this.counting;
      if (row.id !== this.id) {
        this.#before = row.now;
        this.own = [...without(this.own, [row.id]), row.id];
      }
      // A row that may get its old state back keeps its old picture too.
      const news = !this.id || workKey(row.now.seen) !== workKey(reading.work);
      if (news) session.put(refreshed({ ...row, kept: true }, reread(row.now, this.seen(reading, row, unsure))));
      if (!this.id) session.view({ onPicture: true });
      this.repeated ||= unsure && Boolean(this.id);
      this.#left = false;
      this.show(row.id, session.mode !== "solution");
    }
  }

  /**
   * A pupil's sheet does not change under the teacher's camera, and a player's own grows, or loses one patch at a time.
   * @param {Seen} row @param {Seen} sheet of the same puzzle @param {boolean} left whether the view was clear in between @returns {boolean}
   */
  #isAnother(row, sheet, left) {
    const [lost, added] = [without(row.played, sheet.played).length, without(sheet.played, row.played).length];
    const finished = solves(row.puzzle, row.played);
    if (!this.counting) return left && (lost > 1 || (finished && lost > 0));
    // Only finished sheets, and blank ones, are alike by more than chance.
    if (!lost && !added) return left && (this.expecting || finished || !hasMarks(row));
    return left || this.expecting || lost + added > 1;
  }

  /** Gives the sheet a row of its own. @param {FrameReading} reading */
  #count(reading) {
    const { session } = this;
    const last = session.documents.get(this.id);
    this.list ||= newName();
    /** @type {() => Place} */
    const place = () => {
      const at = (this.around.sheetsOf(this.list).at(-1)?.list?.at[0] ?? -1) + 1;
      return { id: this.list, at: [at, 1, 0], name: "" };
    };
    if (last && !last.list && this.counting) session.put({ ...last, list: place() });
    const seen = this.seen(reading);
    const corrected =
      !this.counting && session.documents.all().find(({ now }) => codeOf(now.seen.puzzle) === codeOf(seen.puzzle) && hasCorrections(now));
    const doc = session.file(seen, { hints: session.mode !== "solution", kept: true, list: place() });
    if (corrected) session.put({ ...doc, now: saying(doc.now, { clues: saidOf(corrected.now).clues }) });
    this.#hold(doc.id);
  }

  /** @param {string} id */
  #hold(id) {
    const { session } = this;
    Object.assign(this, { into: undefined, expecting: false, repeated: false });
    this.#left = false;
    this.#before = session.documents.get(id)?.now;
    this.own.push(id);
    session.view({ onPicture: true });
    this.show(id, session.mode !== "solution");
  }
}
