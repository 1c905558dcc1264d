/** "Watch how to play": a small Sashikaku solves itself. With reduced motion it waits for Next. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch} from "../shared/types.js" */
import { Board } from "../shared/board.js";
import { decode } from "../shared/link.js";
import { pieces } from "./looks.js";

const PUZZLE = decode("1d4x4-3Ac1A0Ae2A0A1Ab");
const CELL_MILLISECONDS = 330;
const READING_MILLISECONDS = 2600;

/** @type {{text: string, patch?: Patch}[]} */
const SCRIPT = [
  { text: "Cover the board with rectangles, each around exactly one clue." },
  { text: "Drag from corner to corner. 1 × 4 suits the 3, as 4 − 1 = 3.", patch: [0, 0, 1, 4] },
  { text: "0 is a square of any size. This one is 2 × 2.", patch: [1, 1, 2, 2] },
  { text: "The clue is a difference, not an area: 3 × 1 suits the 2.", patch: [1, 3, 3, 1] },
  { text: "A 1 is one cell longer than it is wide, either way round.", patch: [1, 0, 2, 1] },
  { text: "Choose one cell twice for 1 × 1. That is a square too.", patch: [3, 0, 1, 1] },
  { text: "No gap and no overlap: the board is solved.", patch: [3, 1, 1, 2] },
];

/** @param {Shell} shell @returns {() => void} opens it */
export function prepareDemo(shell) {
  const board = new Board(shell.find("demo-board"));
  let [scene, timer] = [0, 0];

  /** @param {number} grown cells by which the draft has grown so far @returns {void} */
  function show(grown) {
    const moving = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const { text, patch } = SCRIPT[scene];
    const drafting = moving && patch && grown < Math.max(patch[2], patch[3]);
    const done = SCRIPT.slice(0, drafting ? scene : scene + 1).flatMap((line) => (line.patch ? [line.patch] : []));
    const draft = drafting ? [[patch[0], patch[1], Math.min(patch[2], grown + 1), Math.min(patch[3], grown + 1)]] : [];
    board.draw({ puzzle: PUZZLE, patches: pieces(PUZZLE, done), marks: draft.map((part) => ({ patch: part, kind: "draft" })) });
    shell.find("demo-text").textContent = text;
    clearTimeout(timer);
    if (moving) timer = drafting ? setTimeout(show, CELL_MILLISECONDS, grown + 1) : setTimeout(next, READING_MILLISECONDS);
  }

  /** @returns {void} */
  function next() {
    scene = (scene + 1) % SCRIPT.length;
    show(0);
  }

  shell.click("demo-next", next);
  shell.find("demo").addEventListener("close", () => clearTimeout(timer));
  shell.life.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    shell.open("demo");
    scene = 0;
    show(0);
  };
}
