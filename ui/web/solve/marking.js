/** Reading a picture by a grid that the user marks. The marks are stored until that has given a board. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Grid} from "./corners.js" */
/** @import {Gap} from "./gaps.js" */
/** @import {Original} from "./picture-store.js" */
/** @import {Session} from "./session.js" */
import { keepNote, recallNote } from "../shared/settings.js";
import { readBoards } from "./read-boards.js";
import { markCorners } from "./corners.js";
import { refreshed } from "./document.js";
import { cropOf, fetched, hold, keep, keepPreview } from "./picture-store.js";
import { newName } from "./session.js";

/**
 * @typedef {object} Draft
 * @property {string} original the picture's name in picture-store.js
 * @property {string} doc the puzzle that is read again; empty if the picture has given none yet
 * @property {Gap["list"]} [list] the place in a list that the board will take
 * @property {Grid} grid
 * @property {"marking" | "reading" | "closed"} state of the dialog
 */

const WHOLE_PICTURE = [[0, 0], [1, 0], [1, 1], [0, 1]];

/** @returns {Draft | null} */
export function draft() {
  const note = recallNote("marking");
  return note?.grid ? note : null;
}

export class Marker {
  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
  }

  /** @param {Original} original @param {Grid} grid a first guess @param {string} [doc] @param {Gap["list"]} [list] @returns {void} */
  mark(original, { corners, rows, cols }, doc = "", list = undefined) {
    const name = newName();
    hold("originals", name, original);
    this.#open({ original: name, doc, list, grid: { corners, rows, cols }, state: "marking" });
  }

  /** On a sheet of a list that gave no board. @param {Gap} gap @returns {Promise<void>} */
  async fill({ list, original = "" }) {
    if (await this.#open({ original, doc: "", list, grid: {}, state: "marking" })) return;
    await this.#markCopy(await fetched("crops", original), {}, "", list);
  }

  /** @param {string | null} preview all that is left of a picture @param {Grid} grid @param {string} doc @param {Gap["list"]} [list] @returns {Promise<void>} */
  async #markCopy(preview, grid, doc, list = undefined) {
    if (preview) this.mark({ file: await (await fetch(preview)).blob(), page: null, preview }, grid, doc, list);
    else this.shell.notify("This browser did not keep the picture; open it again.");
  }

  /** On the present puzzle's screenshot. @returns {Promise<void>} */
  async adjust() {
    const { id, now: { shot } } = this.session.doc;
    const begun = draft();
    if (!shot || (begun?.doc === id && (await this.#open({ ...begun, state: "marking" })))) return;
    const { original = "", corners, rows, cols } = shot;
    if (await this.#open({ original, doc: id, grid: { corners, rows, cols }, state: "marking" })) return;
    await this.#markCopy(cropOf(shot, () => this.session.changed()), { corners: WHOLE_PICTURE, rows, cols }, id);
  }

  /** Takes up the marking that an earlier visit left. @returns {void} */
  resume() {
    const begun = draft();
    if (begun?.state === "closed") this.#offer(begun);
    else if (begun) this.#open(begun);
  }

  /** @param {Draft} begun @returns {void} */
  #offer(begun) {
    const discard = () => {
      keepNote("marking", null);
      this.shell.notify("");
    };
    const goOn = async () => {
      this.shell.notify("");
      if (await this.#open({ ...begun, state: "marking" })) return;
      discard();
      this.shell.notify("This browser did not keep the picture; open it again.");
    };
    this.shell.notify("The board that you began to mark is not read yet.", [["Go on marking", goOn], ["Discard it", discard]]);
  }

  /** @param {Draft} begun @returns {Promise<boolean>} false if its picture is gone */
  async #open(begun) {
    const { shell, session } = this;
    const original = await fetched("originals", begun.original);
    if (!original) return false;
    keep("originals", begun.original);
    let unfinished = draft()?.original === begun.original;
    /** @type {(changes: Partial<Draft>) => void} */
    const note = (changes) => {
      unfinished = true;
      keepNote("marking", Object.assign(begun, changes));
    };
    /** @type {(grid: Grid, signal: AbortSignal) => Promise<string>} */
    const read = async (grid, signal) => {
      note({ grid, state: "reading" });
      const wishes = { size: `${grid.rows}x${grid.cols}`, corners: JSON.stringify(grid.corners), page: String(original.page ?? 1) };
      const { found, notes, refusal } = await readBoards(original.file, wishes, session.verdicts, signal)
        .catch(({ message }) => ({ found: [], notes: [message], refusal: null }));
      if (signal.aborted || shell.life.aborted) return "";
      if (!found.length) {
        note({ state: "marking" });
        return refusal?.message ?? notes[0];
      }
      unfinished = false;
      keepNote("marking", null);
      shell.dialog?.close();
      shell.notify("");
      if (begun.list ?? session.memory.get(begun.doc)?.list) keepPreview(found[0].work.shot?.original);
      if (session.memory.get(begun.doc)) {
        session.show(begun.doc);
        session.act((doc) => refreshed(doc, found[0].work));
      } else if (begun.list) session.show(session.file(found[0].work, false, begun.list).id);
      else session.open(found[0].work);
      return "";
    };
    const closed = () => {
      if (!unfinished) return;
      note({ state: "closed" });
      this.#offer(begun);
    };
    await markCorners(shell, original.preview, begun.grid, { moved: (grid) => note({ grid, state: "marking" }), read, closed });
    if (begun.state === "reading") shell.find("corners-form").requestSubmit();
    return true;
  }
}
