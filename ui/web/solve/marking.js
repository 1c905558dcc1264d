/** Reading a picture by a grid that the user marks. The marks are stored until that has given a board. */

import { CORNERS } from "../board/figures.js";
/** @import {Place} from "../core/document.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Gap} from "../storage/gaps.js" */
/** @import {Original} from "../storage/pictures.js" */
/** @import {Session} from "./session.js" */
import { newName, refreshed } from "../core/document.js";
import { notify } from "../core/notices.js";
import { reread, saidOf, withFrame } from "../core/puzzle-state.js";
import { Task } from "../core/requests.js";
import { say } from "../core/words.js";
import { blobAt, decoded } from "../shell/files.js";
import { cropOf, fetched, hold, keep, keepPreview } from "../storage/pictures.js";
import { keepNote, recallNote } from "../storage/store.js";
import { cornersView } from "./corners-view.js";
import { readBoards } from "./read-boards.js";

/**
 * @typedef {{corners?: number[][] | null, rows?: number | null, cols?: number | null}} Grid corners are shares of the picture's sides
 * @typedef {object} Draft
 * @property {string} original the picture's name in storage/pictures.js
 * @property {string} doc the puzzle that is read again; empty if the picture has given none yet
 * @property {Place} [list] the place in a list that the board will take
 * @property {Grid} grid
 * @property {"marking" | "reading" | "closed"} [state] of the dialog
 */

/** @returns {Draft | null} */
export function draft() {
  const note = recallNote("marking");
  return note?.grid ? note : null;
}

const sayGone = () => notify(say("page.picture-gone"));

export class Marker {
  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
  }

  /** @param {Original} original @param {Grid} grid a first guess @param {string} [doc] @param {Place} [list] */
  mark(original, { corners, rows, cols }, doc = "", list = undefined) {
    const name = newName();
    hold("originals", name, original);
    this.#open({ original: name, doc, list, grid: { corners, rows, cols } });
  }

  /** On a sheet of a list that gave no board. @param {Gap} gap */
  async fill({ list, original = "" }) {
    if (!(await this.#open({ original, doc: "", list, grid: {} }))) this.#markCopy(await fetched("crops", original), {}, "", list);
  }

  /** On the present puzzle's picture. */
  async adjust() {
    const { id } = this.session;
    const { shot } = this.session.work;
    const begun = draft();
    if (!shot || (begun?.doc === id && (await this.#open(begun)))) return;
    const { original = "", corners, rows, cols } = shot;
    if (await this.#open({ original, doc: id, grid: { corners, rows, cols } })) return;
    this.#markCopy(cropOf(shot.crop), { corners: CORNERS, rows, cols }, id);
  }

  /** Takes up the marking that an earlier visit left. */
  resume() {
    const begun = draft();
    if (begun?.state === "closed") this.#offer(begun);
    else if (begun) this.#open(begun, begun.state === "reading");
  }

  /** @param {string | null} preview all that is left of a picture @param {Grid} grid @param {string} doc @param {Place} [list] */
  #markCopy(preview, grid, doc, list = undefined) {
    if (preview) this.mark({ file: blobAt(preview), page: null, preview }, grid, doc, list);
    else sayGone();
  }

  /** @param {Draft} begun */
  #offer(begun) {
    const discard = () => {
      keepNote("marking", null);
      notify("");
    };
    const goOn = async () => {
      if (await this.#open(begun)) return notify("");
      discard();
      sayGone();
    };
    notify(say("corners.unfinished"), [
      [say("corners.resume"), goOn],
      [say("page.discard"), discard],
    ]);
  }

  /** @param {Draft} begun @param {boolean} [reads] at once @returns {Promise<boolean>} false if its picture is gone */
  async #open(begun, reads = false) {
    const original = await fetched("originals", begun.original);
    if (!original) return false;
    keep("originals", begun.original);
    /** @type {Task<void>} */
    const task = new Task();
    /** @type {(state: Draft["state"], changes?: Grid) => void} */
    const note = (state, changes) => keepNote("marking", Object.assign(begun, { state, grid: { ...begun.grid, ...changes } }));
    const moved = (/** @type {Grid} */ changes) => {
      task.cancel();
      note("marking", changes);
    };
    const read = async (/** @type {Grid} */ changes) => {
      note("reading", changes);
      await task.run((signal) => this.#read(begun, original, signal));
      if (task.failure) note("marking");
    };
    const address = original.preview || URL.createObjectURL(original.file);
    const closed = () => {
      task.cancel();
      URL.revokeObjectURL(address);
      if (draft()?.original !== begun.original) return;
      note("closed");
      this.#offer(begun);
    };
    const body = cornersView(await decoded(address), begun.grid, { moved, read, task });
    this.shell.open({ id: "corners", kind: "", title: () => say("page.mark-board"), body, closed });
    if (reads) read({});
    return true;
  }

  /** @param {Draft} begun @param {Original} original @param {AbortSignal} signal */
  async #read({ grid: { rows, cols, corners }, doc, list }, { file, page }, signal) {
    const { session } = this;
    const wishes = { size: `${rows}x${cols}`, corners: JSON.stringify(corners), page: String(page ?? 1) };
    const { found, notes, refusal } = await readBoards(file, wishes, session, signal);
    if (!found.length) throw new Error(refusal?.message ?? notes[0]);
    const [{ seen }] = found;
    keepNote("marking", null);
    this.shell.close();
    notify("");
    if (list ?? session.documents.get(doc)?.list) keepPreview(seen.shot?.original);
    if (!session.documents.get(doc)) return list ? session.retake(list, seen) : session.open(seen);
    session.show(doc);
    const state = reread(session.doc.now, seen);
    const resized = saidOf(state).frame.rows ?? saidOf(state).frame.cols;
    session.act((known) => refreshed(known, resized ? withFrame(state, { rows: seen.puzzle.rows, cols: seen.puzzle.cols }) : state));
  }
}
