/** Brings what a stream shows into the documents: the same puzzle goes on under the user's corrections, and another opens. */

/** @import {Sent} from "../solve/read-boards.js" */
/** @import {Doc} from "../solve/document.js" */
/** @import {Session} from "../solve/session.js" */
/** @import {PuzzleState} from "../solve/puzzle-state.js" */
/** @import {Seen} from "./eye.js" */
/** @import {Frames} from "./stream-frames.js" */
/** @import {FrameReading} from "./pool.js" */
import { among, overlap } from "../shared/puzzle.js";
import { amended, refreshed, reopened } from "../solve/document.js";
import { hold, keep } from "../solve/picture-store.js";
import { EDITING, newName } from "../solve/session.js";
import { listed } from "../solve/shelf.js";
import { badgesOf } from "../solve/stored.js";
import { codeOf, stateKey, workOf } from "../solve/puzzle-state.js";
import { boxAround } from "./stream-frames.js";
import { CameraPool, TabPool, similar } from "./pool.js";

const CROP_PIXELS = 900;
const LATE = 400; // milliseconds after a press on Hint, by which a move from before it has shown in the stream

/** @param {Sent} sent @returns {FrameReading} */
function sightOf({ puzzle, doubts, played, walls, unread_marks: unread, shot: seen, answer }) {
  const shot = seen && { rows: seen.rows, cols: seen.cols, seen: seen.seen, crop: "" };
  const work = workOf({ puzzle, doubts, played, walls, unread, shot, badges: badgesOf(shot) });
  return { work, solution: answer?.patches ?? [], sure: Boolean(answer?.patches.length) && !doubts.length };
}

/**
 * What the user corrected stands, until the paper itself changes there.
 * @param {Doc} doc @param {PuzzleState} fresh @returns {Doc}
 */
function drawnOn(doc, fresh) {
  const { own, read } = doc.now;
  const added = fresh.played.filter((patch) => !among(read.played, patch));
  const still = new Set([...fresh.played, ...fresh.walls, ...fresh.unread].map(String));
  const drawn = own.drawn.filter((patch) => !added.some((other) => overlap(patch, other)));
  return refreshed(amended(doc, { own: { ...own, drawn, dropped: own.dropped.filter((mark) => still.has(mark)) } }), fresh);
}

export class Follower {
  /** The document of the board that is held; empty until there is one. */
  id = "";
  /** Whether each board that comes into view is another pupil's sheet, though it may hold the same puzzle. */
  sheets = false;
  /** Whether a new board begins a list. */
  afresh = true;
  /** What was last brought in. */
  #shown = "";
  /** Whether a sheet has left the view since. */
  #left = true;
  /** @type {{seen: Seen, sight: FrameReading} | null} */
  #last = null;
  /** When Hint was last pressed. */
  #asked = Number.NEGATIVE_INFINITY;

  /** @param {Session} session @param {Frames} frames @param {boolean} camera @param {() => boolean} busy whether the user must not be interrupted */
  constructor(session, frames, camera, busy) {
    this.session = session;
    this.frames = frames;
    this.camera = camera;
    this.busy = busy;
    this.pool = camera ? new CameraPool() : new TabPool();
  }

  /** @param {Seen} seen @param {number} now @returns {boolean} whether it is locked on to what was seen */
  see(seen, now) {
    const { pool, session } = this;
    const { board, won } = seen;
    if (won && pool.held) {
      const all = pool.hold(pool.held, pool.held, { played: pool.held.solution, walls: [], unread: [] });
      this.#last = null;
      this.#bring(all, null);
    } else if (board) {
      if (this.#last?.seen !== seen) this.#last = { seen, sight: sightOf(board) };
      const pooled = pool instanceof TabPool ? pool.add(this.#last.sight, now, this.awaits(now)) : pool.add(this.#last.sight, now);
      if (board.answer && pooled && stateKey(pooled.work) === stateKey(this.#last.sight.work)) session.verdicts.note(pooled.work, board.answer);
      if (pooled) this.#bring(pooled, seen);
    } else {
      this.#last = null;
      pool.miss(now);
    }
    if (this.sheets && pool.held && !pool.locked) [this.pool, this.#left] = [new CameraPool(), true];
    return pool.locked;
  }

  /** A hint is about all that shows, however new it is. @returns {void} */
  catchUp() {
    this.#asked = performance.now();
    if (this.#last && !this.camera) this.see(this.#last.seen, this.#asked);
  }

  /** @param {number} then when a frame showed @returns {boolean} whether the last hint was meant to be about it */
  awaits(then) {
    return !this.camera && then < this.#asked + LATE;
  }

  /** What is in view next is another sheet, whatever it holds. @returns {void} */
  nextSheet() {
    [this.sheets, this.pool, this.#shown, this.#left] = [true, new CameraPool(), "", true];
  }

  /** @param {FrameReading} sight @param {Seen | null} seen null keeps the picture @returns {void} */
  #bring(sight, seen) {
    const { session, camera } = this;
    const key = `${stateKey(sight.work)} ${sight.work.doubts.length}`;
    if (key === this.#shown) this.#left = false;
    if (key === this.#shown || this.busy() || (session.screen === "puzzle" && EDITING.includes(session.tool))) return;
    const known = this.sheets && this.#left ? undefined : this.#known(sight);
    const work = this.#pictured(known ? this.#surest(known.now, sight) : sight.work, known, seen);
    [this.#shown, this.#left] = [key, false];
    const hints = !camera || session.mode !== "solution";
    if (known) {
      const unbidden = !camera && !this.id && known.now.lesson?.at === 0; // a card that opened by itself, while nothing was watched
      if (known.id !== this.id || known.id !== session.doc.id) this.#show(known.id, hints);
      if (unbidden) session.amend({ lesson: null });
      // A game has its own Undo, and is the truth about its patches.
      session.act((doc) => (camera ? drawnOn(doc, work) : { ...doc, now: reopened(doc, work).now }));
    } else this.#show(camera ? session.collect(work, this.afresh, hints).id : session.file(work, hints, null).id, hints);
    this.afresh &&= Boolean(known && !known.list);
  }

  /** @param {string} id @param {boolean} hints @returns {void} */
  #show(id, hints) {
    const { session, camera } = this;
    this.id = id;
    Object.assign(session, { onScreenshot: camera, watched: camera ? "" : id, list: session.memory.get(id)?.list?.id ?? session.list });
    session.show(id, hints);
    session.memory.tidy();
  }

  /** @param {FrameReading} sight @returns {Doc | undefined} the latest document of that board */
  #known({ work, sure }) {
    const { memory, verdicts, doc: shown } = this.session;
    const [code, docs] = [codeOf(work), memory.all()];
    return docs.find(({ id, list, now }) => {
      // Where a list has one puzzle several times, there is no telling whose sheet this is.
      if (id !== shown.id && listed(docs, list?.id).some((other) => other.id !== id && codeOf(other.now) === codeOf(now))) return false;
      const unsure = !sure || now.doubts.length || now.own.settled.length || verdicts.answer(now)?.status === "none";
      return codeOf(now) === code || now.read.code === code || (unsure && now.shot && similar(now.puzzle, work.puzzle));
    });
  }

  /** @param {PuzzleState} known @param {FrameReading} sight @returns {PuzzleState} with the known clues, unless the new ones are surer */
  #surest(known, { work, sure, solution }) {
    const mends = solution.length && this.session.verdicts.answer(known)?.status === "none";
    if (sure || mends || work.doubts.length < known.doubts.length) return work;
    return { ...work, puzzle: known.puzzle, doubts: known.doubts, read: { ...work.read, code: known.read.code } };
  }

  /** Each picture of a board takes the place of the one before. @param {PuzzleState} work @param {Doc | undefined} known @param {Seen | null} seen @returns {PuzzleState} */
  #pictured(work, known, seen) {
    const old = known?.now.shot ?? null;
    if (!seen?.board?.shot || !work.shot) return { ...work, shot: old };
    const crop = old && !old.corners ? old.crop : newName();
    hold("crops", crop, seen.board.shot.crop || this.frames.picture(boxAround(seen.corners), CROP_PIXELS));
    keep("crops", crop);
    return { ...work, shot: { ...work.shot, crop } };
  }
}
