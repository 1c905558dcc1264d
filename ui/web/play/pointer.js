/** Mouse and touch as moves: drag between two corners, or choose them one after the other. */

/** @import {Board} from "../shared/board.js" */
/** @import {Table} from "./table.js" */
import { same } from "../shared/puzzle.js";

/** @param {Board} board @param {Table} table @returns {void} */
export function followPointer(board, table) {
  const { surface } = board;
  /** @type {{id: number, start: number[], second: boolean, dragged: boolean} | null} */
  let press = null;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press) return;
    const start = board.cellAt(event);
    surface.setPointerCapture(event.pointerId);
    table.act((game) => {
      press = { id: event.pointerId, start, second: Boolean(game.anchor), dragged: false };
      game.cursor = start;
      game.anchor ??= start;
    });
  });
  surface.addEventListener("pointermove", (event) => {
    const cell = board.cellAt(event);
    if ((press && press.id !== event.pointerId) || !table.game.anchor || same(cell, table.game.cursor)) return;
    table.act((game) => {
      // A drag is a rectangle of its own, even if a stray tap has left a first corner elsewhere.
      if (press) [press.dragged, game.anchor] = [true, press.start];
      game.cursor = cell;
    });
  });
  surface.addEventListener("pointerup", ({ pointerId }) => {
    if (press?.id !== pointerId) return;
    const { second, dragged, start } = press;
    press = null;
    table.act((game) => {
      if (!game.anchor) return;
      if (table.erasing) game.erase(game.draft);
      else if (dragged && same(start, game.cursor)) game.anchor = null;
      else if (dragged || second) game.choose();
    });
  });
  surface.addEventListener("pointercancel", () => {
    if (!press?.second) table.act((game) => (game.anchor = null));
    press = null;
  });
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!press) table.act((game) => game.erase([...board.cellAt(event), 1, 1]));
  });
}
