/** Correcting the player's own patches: drag or choose two corners to draw one, and choose one to remove it. */

/** @import {Board} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Cell, Patch} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
import { between, holds, overlap, same } from "../shared/puzzle.js";

export class Position {
  /** The first corner of a patch that is being drawn. @type {Cell | null} */
  #anchor = null;
  /** @type {{start: Cell, dragged: boolean} | null} */
  #press = null;

  /** @param {Shell} shell @param {Session} session @param {Board} board */
  constructor(shell, session, board) {
    this.session = session;
    const { surface } = board;
    surface.addEventListener("pointerdown", (event) => {
      if (session.tool !== "patches" || event.button !== 0 || !event.isPrimary) return;
      this.#press = { start: board.cellAt(event), dragged: false };
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      const press = this.#press;
      const cell = board.cellAt(event);
      if (press && event.isPrimary && !same(cell, press.start)) [press.dragged, this.#anchor] = [true, press.start];
      if (this.#anchor && !same(cell, session.selected)) session.view({ selected: cell });
    });
    surface.addEventListener("pointerup", (event) => {
      if (this.#press && event.isPrimary) this.choose(board.cellAt(event));
      this.#press = null;
    });
    surface.addEventListener("pointercancel", () => {
      if (this.#press?.dragged) this.cancel();
      this.#press = null;
    });
    shell.click("unplay", () => session.edit({ played: [] }));
    session.watch(() => {
      if (session.tool !== "patches") this.#anchor = null;
      shell.find("unplay").disabled = !session.work.played.length;
    });
  }

  /** @returns {Patch | null} */
  get draft() {
    const { selected } = this.session;
    return this.#anchor && selected && between(this.#anchor, selected);
  }

  /** @param {Cell} cell ends a patch, removes the one that it lies in, or begins one @returns {void} */
  choose(cell) {
    const { session, session: { work: { played } } } = this;
    const patch = this.#anchor && between(this.#anchor, cell);
    this.#anchor = null;
    if (patch) session.edit({ played: [...played.filter((other) => !overlap(other, patch)), patch] });
    else if (!this.remove(cell)) this.#anchor = cell;
    session.view({ selected: cell });
  }

  /** @param {Cell} cell @returns {boolean} whether a patch lay there */
  remove(cell) {
    const { played } = this.session.work;
    const kept = played.filter((patch) => !holds(patch, cell));
    if (kept.length < played.length) this.session.edit({ played: kept });
    return kept.length < played.length;
  }

  /** @returns {void} */
  cancel() {
    this.#anchor = null;
    this.session.changed();
  }
}
