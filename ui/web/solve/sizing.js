/** The board's size and rule. A size applies as it is typed, so that the board is not redrawn under the next click. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Puzzle} from "../shared/types.js" */
/** @import {Session, Work} from "./session.js" */
import { MAX_SIDE, onBoard } from "../shared/puzzle.js";

const SIDES = /** @type {const} */ (["rows", "cols"]);

/** @param {Work} work @param {Partial<Puzzle>} changes @returns {Partial<Work>} with all that still fits */
function reshaped(work, changes) {
  const puzzle = { ...work.puzzle, ...changes };
  /** @type {(place: {row: number | null, col: number | null}) => boolean} */
  const fits = ({ row, col }) => (row ?? 0) < puzzle.rows && (col ?? 0) < puzzle.cols;
  return {
    puzzle: { ...puzzle, clues: puzzle.clues.filter(fits) },
    doubts: work.doubts.filter(fits),
    played: work.played.filter((patch) => onBoard(puzzle, patch)),
    peeked: [],
    lesson: null,
  };
}

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerSizing(shell, session) {
  /** A run of changes is one undo, and each starts from the board before the run: the 1 of a 12 loses no clue. @type {{from: Work, to: Puzzle} | null} */
  let run = null;
  /** @type {Puzzle | null} */
  let shown = null;

  /** @type {(side: "rows" | "cols", length: number) => boolean} */
  const resize = (side, length) => {
    if (!Number.isInteger(length) || length < 1 || length > MAX_SIDE) return false;
    const { rows, cols } = session.work.puzzle;
    const from = run?.from ?? session.work;
    session[run ? "amend" : "edit"](reshaped(from, { rows, cols, [side]: length }));
    run = { from, to: session.work.puzzle };
    return true;
  };
  for (const side of SIDES) {
    const input = shell.find(side);
    input.addEventListener("input", () => resize(side, Number(input.value)));
    input.addEventListener("change", () => {
      if (Number(input.value) === session.work.puzzle[side]) return;
      if (run) resize(side, run.from.puzzle[side]);
      input.value = session.work.puzzle[side];
      shell.notify(`A board has 1 to ${MAX_SIDE} rows and columns; give a whole number in that range.`);
    });
    for (const button of shell.root.querySelectorAll(`[data-side="${side}"]`)) {
      button.addEventListener("click", () => resize(side, session.work.puzzle[side] + Number(button.getAttribute("data-by"))));
    }
  }
  shell.find("rule").addEventListener("change", () => session.edit(reshaped(session.work, { rule: shell.find("rule").value })));

  session.watch(() => {
    const { puzzle } = session.work;
    if (run?.to !== puzzle || session.tool !== "size") run = null;
    for (const name of puzzle === shown ? [] : /** @type {const} */ ([...SIDES, "rule"])) {
      if (shell.find(name).value !== String(puzzle[name])) shell.find(name).value = puzzle[name];
    }
    shown = puzzle;
  });
}
