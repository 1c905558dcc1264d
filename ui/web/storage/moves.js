/** The steps that Undo and Redo walk on the Play page, kept through a reload for the last few games. */

/** @import {Patch} from "../core/types.js" */
import { isPatches } from "./progress.js";
import { keepNote, recallNote } from "./store.js";

/** @typedef {import("../core/undo.js").Steps<Patch[]>} Boards */

const MOST_GAMES = 8;
const MOST_PATCHES = 2500; // in all of a game's steps in one direction

/** @returns {(Boards & {id: string})[]} the latest first */
function games() {
  const kept = recallNote("moves")?.games;
  if (!Array.isArray(kept)) return [];
  return kept.filter(
    (game) => [game?.past, game?.future].every(Array.isArray) && [game.now, ...game.past, ...game.future].every(isPatches),
  );
}

/** @param {string} id @returns {Boards | undefined} */
export const recallMoves = (id) => games().find((game) => game.id === id);

/** @param {string} id @param {Boards} steps */
export function keepMoves(id, { now, past, future }) {
  /** @type {(boards: Patch[][]) => Patch[][]} */
  const nearest = (boards) => {
    let room = MOST_PATCHES;
    const tooFar = boards.findLastIndex((board) => {
      room -= board.length + 1;
      return room < 0;
    });
    return boards.slice(tooFar + 1);
  };
  const others = games().filter((other) => other.id !== id);
  keepNote("moves", { games: [{ id, now, past: nearest(past), future: nearest(future) }, ...others].slice(0, MOST_GAMES) });
}
