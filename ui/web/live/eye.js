/** Decides which frames are read, and which part of them: one at a time, once the picture has changed and come to rest. */

/** @import {Sent} from "../solve/read-boards.js" */
/** @import {Box, Frames, Thumbnail} from "./stream-frames.js" */
import { newName } from "../core/document.js";
import { ask } from "../core/requests.js";
import { say } from "../core/words.js";
import { blobAt } from "../shell/files.js";
import { boxAround, brightness, change, encloses, shift, WHOLE } from "./stream-frames.js";

/**
 * @typedef {object} Sighting what a frame showed
 * @property {Sent | null} board
 * @property {boolean} won whether the last board is there, tiled and without its clues
 * @property {number[][]} corners of the board, as shares of the whole frame's sides
 * @property {"" | "dark" | "small"} lack what may keep it from being read
 *
 * @typedef {object} Listener
 * @property {(sighting: Sighting, now: number) => boolean} see is told again for as long as the picture stays; returns whether it is locked on to that board
 * @property {() => void} shaken
 * @property {(message: string) => void} failed
 */

// Times are in milliseconds.
const [TICK, IDLE_TICK, IDLE_AFTER] = [40, 120, 1500];
const RESTLESS = { locked: 400, looking: 1500 }; // after which a picture that never comes to rest is read all the same
const CAMERA_REST = 300; // between readings once it is locked on, for the battery's sake
const OVERDUE = 1200; // a reading that takes longer gives way to a newer picture. It doubles each time, so a large board is read in the end
const RETRY = 2000;
const UNCHANGED = 14; // levels of 255, by which noise and a shimmer change a thumbnail
const STEADY = { tick: 0.6, late: 0.85 }; // pixels of a thumbnail, from one tick to the next, which on a busy device is late
const ELSEWHERE = 1.3; // and from a picture that shows something else
const DARK = 70; // levels of 255
const SMALL = 18; // pixels to a cell
const MARGIN = 1.5; // cells that are sent around the board
const SLACK = { camera: 0.75, tab: 0.15 }; // cells by which it may move within that
const [LONGEST, CELL_PIXELS] = [1920, 80]; // at most, in what is sent
const EVERYTHING = { box: WHOLE, board: WHOLE, longest: LONGEST };

export class Eye {
  /** By which the handler knows its last reading. */
  #name = newName();
  /** What is sent, and the board in it. A clock that runs beside the board is no change. */
  #part = EVERYTHING;
  #margin = MARGIN;
  /** @type {Thumbnail | null} */
  #before = null;
  /** @type {{thumbnail: Thumbnail, sighting: Sighting} | null} */
  #read = null;
  /** @type {{thumbnail: Thumbnail, since: number, asking: AbortController} | null} */
  #reading = null;
  #overdue = OVERDUE;
  #locked = false;
  /** When it was last looked at, when the picture last moved, when it last matched what was read, and when the next reading may start. */
  #times = { ticked: 0, moved: 0, matched: performance.now(), next: 0 };

  /** @param {Frames} frames @param {boolean} camera @param {AbortSignal} life @param {Listener} listener */
  constructor(frames, camera, life, listener) {
    this.frames = frames;
    this.camera = camera;
    this.listener = listener;
    this.life = life;
    const timer = new Worker(new URL("tick.js", import.meta.url), { type: "module" });
    timer.onmessage = () => {
      const now = performance.now();
      timer.postMessage(now - this.#times.moved > IDLE_AFTER ? IDLE_TICK : TICK);
      if (!life.aborted && frames.video.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA) this.#tick(now);
    };
    timer.onerror = () => listener.failed(say("live.not-loaded"));
    timer.postMessage(0);
    life.addEventListener("abort", () => {
      timer.terminate();
      this.#reading?.asking.abort();
      ask(`frame?view=${this.#name}`).catch(() => {}); // with no picture, the last one is forgotten
    });
  }

  /** @param {number} now */
  #tick(now) {
    const thumbnail = this.frames.thumbnail(this.#part.board);
    const before = this.#before;
    const times = this.#times;
    const reading = this.#reading;
    const late = now - times.ticked > 3 * TICK;
    this.#before = thumbnail;
    times.ticked = now;
    const moved = before ? change(thumbnail, before) : Infinity;
    // A slow camera shows one frame twice, which says nothing of the hand that holds it.
    if (this.camera && !moved && now - times.moved < 3 * TICK) return;
    if (moved > UNCHANGED) times.moved = now;
    const steady = moved <= UNCHANGED || (this.camera && before && shift(thumbnail, before) < STEADY[late ? "late" : "tick"]);
    if (reading) {
      if (!steady || now - reading.since < this.#overdue || shift(thumbnail, reading.thumbnail) < ELSEWHERE) return;
      this.#overdue *= 2;
      this.#reading = null;
      reading.asking.abort();
    } else if (now < times.next) return;
    if (this.#read && change(thumbnail, this.#read.thumbnail) <= UNCHANGED) this.#tell(this.#read.sighting, now, now);
    else if (steady || now - times.matched > RESTLESS[this.#locked && !this.camera ? "locked" : "looking"]) this.#ask(thumbnail, now);
    else if (before) this.listener.shaken();
  }

  /** @param {Thumbnail} thumbnail @param {number} since @returns {Promise<void>} */
  async #ask(thumbnail, since) {
    const { box, longest } = this.#part;
    const asking = new AbortController();
    this.#reading = { thumbnail, since, asking };
    this.frames.uncover();
    const reply = await ask(`frame?view=${this.#name}`, blobAt(this.frames.picture(box, longest)), asking.signal).catch((error) => error);
    if (asking.signal.aborted) return;
    const now = performance.now();
    this.#reading = null;
    if (reply instanceof Error) {
      this.#times.next = now + RETRY;
      return this.listener.failed(reply.message);
    }
    const { board, won } = reply;
    const corners = (board?.shot.corners ?? []).map((/** @type {number[]} */ [x, y]) => [box[0] + x * box[2], box[1] + y * box[3]]);
    if (board && !this.camera && this.frames.hideIfOurs(boxAround(corners))) return this.#turnTo(EVERYTHING);
    const small = board && boxAround(corners)[2] * this.frames.video.videoWidth < SMALL * board.puzzle.cols;
    const dark = this.camera && brightness(thumbnail) < DARK ? "dark" : "";
    // What the edge of the part may have cut is looked at again, whole.
    const cut = board && !encloses(box, boxAround(corners, MARGIN / 4 / Math.max(board.puzzle.rows, board.puzzle.cols)));
    const first = !this.#read;
    this.#read = { thumbnail, sighting: { board: cut ? null : board, won, corners, lack: small ? "small" : dark } };
    this.#overdue = board ? Math.max(OVERDUE, 2 * (now - since)) : this.#overdue;
    this.#tell(this.#read.sighting, since, now);
    // A board that cannot be read in its part gets a wider one, or the two would take turns for ever.
    if (box !== WHOLE && this.#locked) this.#margin = MARGIN;
    else if (box !== WHOLE && first) this.#margin *= 2;
    else if (box === WHOLE && !board && !this.camera) this.#times.next = now + Math.min(RETRY, now - since); // a film may be playing there
    if (this.camera && !this.#locked && !this.life.aborted) this.#tick(performance.now()); // the user is waiting for the lock
  }

  /** @param {Sighting} sighting @param {number} then when it showed @param {number} now */
  #tell(sighting, then, now) {
    const { board, corners } = sighting;
    this.#locked = this.listener.see(sighting, then);
    Object.assign(this.#times, { matched: now, next: this.camera && this.#locked ? now + CAMERA_REST : 0 });
    const { box } = this.#part;
    if (!this.#locked && box !== WHOLE) this.#turnTo(EVERYTHING);
    if (!this.#locked || !board) return;
    const { rows, cols } = board.puzzle;
    const wanted = boxAround(corners, this.#margin / Math.min(rows, cols));
    const side = Math.max(rows, cols);
    if (encloses(wanted, WHOLE) || (box !== WHOLE && encloses(this.#part.board, boxAround(corners)))) return;
    const longest = Math.min(LONGEST, CELL_PIXELS * (side + 2 * this.#margin));
    this.#turnTo({ box: wanted, board: boxAround(corners, (this.camera ? SLACK.camera : SLACK.tab) / side), longest });
  }

  /** @param {{box: Box, board: Box, longest: number}} part */
  #turnTo(part) {
    this.#part = part;
    this.#read = null;
    this.#before = null;
  }
}
