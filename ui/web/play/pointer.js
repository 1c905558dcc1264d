/** Mouse and touch as moves: drag between two corners, or choose them one after the other. A tap on a rectangle removes it. */

/** @import {Board} from "../shared/board.js" */
/** @import {Badges} from "../shared/types.js" */
/** @import {Game} from "./game.js" */
import { gameName } from "../shared/badges.js";
import { clueAt, same } from "../shared/puzzle.js";

/**
 * The first corner of a drag that may sweep to both sides of its start, as players of Patches drag from a clue.
 * @param {number[][]} path the cells so far @param {number[]} cell @returns {number[]}
 */
function sweptCorner(path, cell) {
  return path[0].map((start, axis) => {
    const behind = path.map((passed) => passed[axis]).filter((place) => (place - start) * (cell[axis] - start) < 0);
    return cell[axis] > start ? Math.min(start, ...behind) : Math.max(start, ...behind);
  });
}

/**
 * @param {Board} board
 * @param {{game: Game, erasing: boolean, subject: {badges: Badges}, act: (move: (game: Game) => unknown) => void}} gameScreen @returns {void}
 */
export function followPointer(board, gameScreen) {
  const { surface } = board;
  /** @type {{id: number, path: number[][], anchor: number[] | null, cursor: number[]} | null} */
  let press = null;

  /** A press that turns out to be a pan or a pinch leaves the corners as it found them. @returns {void} */
  function takeBack() {
    if (!press) return;
    const { anchor, cursor } = press;
    press = null;
    gameScreen.act((game) => Object.assign(game, { anchor, cursor }));
  }

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) takeBack();
    if (event.button !== 0 || !event.isPrimary || gameScreen.game.solved) return;
    const start = board.cellAt(event);
    surface.setPointerCapture(event.pointerId);
    gameScreen.act((game) => {
      press = { id: event.pointerId, path: [start], anchor: game.anchor, cursor: game.cursor };
      game.cursor = start;
      game.anchor ??= start;
    });
  });
  surface.addEventListener("pointermove", (event) => {
    const cell = board.cellAt(event);
    const drawing = press ? press.id === event.pointerId : event.pointerType !== "touch";
    if (!drawing || !gameScreen.game.anchor || same(cell, gameScreen.game.cursor)) return;
    gameScreen.act((game) => {
      // A drag is a rectangle of its own, even if a stray tap has left a first corner elsewhere.
      if (press) {
        const { path, path: [start] } = press;
        const sweeps = gameName(game.puzzle, gameScreen.subject.badges) === "Patches" && clueAt(game.puzzle, start);
        game.anchor = sweeps ? sweptCorner(path, cell) : start;
        path.push(cell);
      }
      game.cursor = cell;
    });
  });
  surface.addEventListener("pointerup", ({ pointerId }) => {
    if (press?.id !== pointerId) return;
    const { anchor, path: [start, dragged] } = press;
    press = null;
    gameScreen.act((game) => {
      if (!game.anchor) return;
      if (gameScreen.erasing) game.erase(game.span);
      else if (dragged && same(start, game.cursor)) game.anchor = null;
      else if (dragged || anchor) game.choose();
      else if (game.selected) game.erase();
    });
  });
  surface.addEventListener("pointercancel", takeBack);
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!press && !gameScreen.game.solved) gameScreen.act((game) => game.erase([...board.cellAt(event), 1, 1]));
  });
}
