/** Sends each tap on the board, and each key, to the tool in use. */

/** @import {Board} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Position} from "./patch-editor.js" */
/** @import {Session} from "./session.js" */
import { ARROWS } from "../shared/board.js";
import { cellName, clueAt, clueBeyond, contentName, holds, stepped } from "../shared/puzzle.js";
import { EDITING } from "./session.js";

/** To the next clue, and the previous. @type {Record<string, number>} */
const JUMPS = { n: 1, p: -1 };

/**
 * @param {Shell} shell @param {Session} session
 * @param {{board: Board, coach: Coach, editor: Editor, position: Position}} parts @returns {void}
 */
export function followControls(shell, session, { board, coach, editor, position }) {
  board.surface.addEventListener("click", (event) => {
    const cell = board.cellAt(event);
    if (session.tool !== "patches" && (EDITING.includes(session.tool) || !coach.reveal(cell))) editor.select(cell);
    board.focus();
  });
  for (const [id, direction] of /** @type {const} */ ([["undo", "undo"], ["redo", "redo"], ["more-redo", "redo"]])) {
    shell.click(id, () => session.step(direction));
  }
  // Wherever the focus is: no field here has an undo of its own.
  shell.listen("keydown", (/** @type {KeyboardEvent} */ event) => {
    const letter = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || shell.dialog || session.screen !== "puzzle") return;
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    session.step(letter === "y" || event.shiftKey ? "redo" : "undo");
  });

  shell.keys(({ key, ctrlKey, metaKey }) => {
    const { selected, tool, work: { puzzle } } = session;
    if (ctrlKey || metaKey || shell.dialog || session.screen !== "puzzle") return false;
    const choosing = selected && (key === "Enter" || key === " ") && shell.root.activeElement === board.surface;
    const way = JUMPS[key.toLowerCase()];
    if (key in ARROWS || way) {
      const cell = way ? clueBeyond(puzzle, selected, way) : selected ? stepped(puzzle, selected, ARROWS[key]) : [0, 0];
      if (tool === "patches") session.view({ selected: cell });
      else editor.select(cell);
      board.focus();
      board.showCursor();
    } else if (key === "Escape" && position.draft) position.cancel();
    else if (key === "Escape") session.view({ tool: "coach" });
    else if (tool !== "patches") return choosing ? coach.reveal(selected) : editor.type(key);
    else if (choosing) position.choose(selected);
    else return Boolean(selected && (key === "Delete" || key === "Backspace") && position.remove(selected));
    return true;
  });

  session.watch(() => {
    const { selected, work: { puzzle, played } } = session;
    shell.find("undo").disabled = !session.canStep("undo");
    for (const id of ["redo", "more-redo"]) shell.find(id).disabled = !session.canStep("redo");
    if (!selected) return;
    const patch = played.find((other) => holds(other, selected));
    const within = patch ? `, in your patch of ${patch[2]} × ${patch[3]}` : "";
    board.say(`${cellName(selected)}: ${contentName(clueAt(puzzle, selected))}${within}`);
  });
}
