/** Correcting the player's own patches: drag or choose two corners to draw one, and choose one to remove it. */

/** @import {Board} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Cell, Patch} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
import { across, between, holds, same } from "../shared/puzzle.js";
import { drawing } from "./puzzle-state.js";

const WALL_REACH = 0.22; // of a cell, within which a tap is meant for a loose wall

export class Position {
  /** Counts what taps have removed. */
  removals = 0;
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
      if (this.#press && event.isPrimary && !this.#rubOut(board.pointAt(event))) this.choose(board.cellAt(event));
      this.#press = null;
    });
    surface.addEventListener("pointercancel", () => {
      if (this.#press?.dragged) this.cancel();
      this.#press = null;
    });
    shell.click("unplay", () => session.edit({ played: [], walls: [] }));
    session.watch(() => {
      if (session.tool !== "patches") this.#anchor = null;
      shell.find("unplay").disabled = !session.work.played.length && !session.work.walls.length;
    });
  }

  /** @returns {Patch | null} */
  get draft() {
    const { selected } = this.session;
    return this.#anchor && selected && between(this.#anchor, selected);
  }

  /** @param {Cell} cell ends a patch, removes the one that it lies in, or begins one @returns {void} */
  choose(cell) {
    const { session } = this;
    const patch = this.#anchor && between(this.#anchor, cell);
    this.#anchor = null;
    if (patch) session.edit(drawing(session.work, patch));
    else if (!this.remove(cell)) this.#anchor = cell;
    session.view({ selected: cell });
  }

  /** @param {Cell} cell @returns {boolean} whether a patch lay there */
  remove(cell) {
    const { played } = this.session.work;
    const kept = played.filter((patch) => !holds(patch, cell));
    if (kept.length === played.length) return false;
    this.removals++;
    this.session.edit({ played: kept });
    return true;
  }

  /** @param {number[]} point in cells @returns {boolean} whether a loose wall lay there */
  #rubOut([down, along]) {
    const { walls } = this.session.work;
    const hit = walls.find((wall) => {
      const [top, left, height, width] = across(wall);
      const gaps = [Math.abs(top + height / 2 - down), Math.abs(left + width / 2 - along)];
      return gaps[Number(width > height)] < WALL_REACH && Math.max(...gaps) < 0.5;
    });
    if (!hit || this.#anchor) return false;
    this.removals++;
    this.session.edit({ walls: walls.filter((wall) => wall !== hit) });
    return true;
  }

  /** @returns {void} */
  cancel() {
    this.#anchor = null;
    this.session.changed();
  }
}
