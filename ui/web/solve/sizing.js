/** The board's size and rule. A size applies as it is typed, so that the board is not redrawn under the next click. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Puzzle} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @import {PuzzleState} from "./puzzle-state.js" */
import { MAX_SIDE } from "../shared/puzzle.js";
import { corrected, reshaping } from "./puzzle-state.js";

const SIDES = /** @type {const} */ (["rows", "cols"]);

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerSizing(shell, session) {
  /** A run of changes is one undo, and each starts from the board before the run: the 1 of a 12 loses no clue. @type {{from: PuzzleState, to: Puzzle} | null} */
  let run = null;
  /** @type {Puzzle | null} */
  let shown = null;

  /** @type {(side: "rows" | "cols", length: number) => boolean} */
  const resize = (side, length) => {
    if (!Number.isInteger(length) || length < 1 || length > MAX_SIDE) return false;
    const { rows, cols } = session.work.puzzle;
    const from = run?.from ?? session.work;
    const changes = reshaping(from, { rows, cols, [side]: length });
    if (run) session.amend(corrected(from, changes));
    else session.edit(changes);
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
  shell.find("rule").addEventListener("change", () => session.edit(reshaping(session.work, { rule: shell.find("rule").value })));

  session.watch(() => {
    const { puzzle } = session.work;
    if (run?.to !== puzzle || session.tool !== "size") run = null;
    for (const name of puzzle === shown ? [] : /** @type {const} */ ([...SIDES, "rule"])) {
      if (shell.find(name).value !== String(puzzle[name])) shell.find(name).value = puzzle[name];
    }
    shown = puzzle;
  });
}
