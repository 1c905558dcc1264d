/** The Solve page: joins its parts, and draws the board from their state. */

/** @import {Piece, Scene} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Cell, Patch} from "../shared/types.js" */
import { Board } from "../shared/board.js";
import { Progress } from "../shared/progress.js";
import { same } from "../shared/puzzle.js";
import { nudgeCorner } from "./corners.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { Hints } from "./hints.js";
import { Intake } from "./intake.js";
import { keep, restore } from "./memory.js";
import { Session } from "./session.js";
import { Solution } from "./solution.js";

const BOARD_LABEL = "Puzzle board. Arrow keys move, digits type a number, and S, W, T or A set its shape.";

/** @param {Shell} shell @returns {void} */
export function mount(shell) {
  const session = new Session(restore(shell));
  const board = new Board(shell.find("board"), BOARD_LABEL);
  const editor = new Editor(shell, session, board);
  const hints = new Hints(shell, session);
  const solution = new Solution(shell, session, () => hints.on);
  const intake = new Intake(shell, session, () => {
    setView(shell, "board");
    shell.root.host.scrollIntoView();
  });
  new Findings(shell, session, intake, () => hints.on);

  for (const button of shell.find("views").children) button.onclick = () => setView(shell, button.dataset.view);
  setView(shell, "board");
  board.surface.addEventListener("click", (event) => {
    const cell = board.cellAt(event);
    if (!hints.reveal(cell)) editor.select(cell);
  });
  board.surface.addEventListener("focus", () => {
    if (!session.selected && board.surface.matches(":focus-visible")) editor.select([0, 0]);
  });
  shell.keys((event) => {
    if (shell.dialog) return nudgeCorner(shell, event.key);
    const onBoard = shell.root.activeElement === board.surface;
    if (onBoard && session.selected && event.key === "Enter") return hints.reveal(session.selected);
    return editor.key(event);
  });

  const progress = new Progress(() => {});
  let kept = session.work.puzzle.clues.length ? null : session.work;
  session.watch(() => {
    board.draw(sceneOf(session, hints, solution.lit));
    if (session.work !== kept) keep(shell, (kept = session.work));
    if (session.answer?.chart) progress.update(session.answer.chart, { assisted: true });
  });
  shell.life.addEventListener("abort", () => session.stop());
  session.solve();
}

/** On a phone, the board and the screenshot share one place. @param {Shell} shell @param {string} view @returns {void} */
function setView(shell, view) {
  shell.find("page").dataset.view = view;
  for (const button of shell.find("views").children) button.ariaPressed = button.dataset.view === view;
}

/** @param {Session} session @param {Hints} hints @param {Piece[]} lit @returns {Scene} */
function sceneOf({ work: { puzzle, doubts }, answer, selected }, hints, lit) {
  /** @type {(kind: string) => (cell: Cell) => Piece} */
  const onCell = (kind) => (cell) => ({ patch: [...cell, 1, 1], kind });
  const doubted = doubts.flatMap(({ row, col }) => (row === null || col === null ? [] : [[row, col]]));
  const marks = [...(hints.on ? hints.lit : lit), ...doubted.map(onCell("doubt"))];
  if (!answer) return { puzzle, marks, cursor: selected };

  const { patches, other_patches, letters, colours, suspects, region } = answer;
  const places = new Map(patches.map((patch, index) => [String(patch), index]));
  /** @type {(patch: Patch) => Piece} */
  const piece = (patch) => {
    const index = places.get(String(patch)) ?? 0;
    return { patch, colour: colours[index] ?? "#888", label: `${hints.on ? "" : `${letters[index]} `}${patch[2]}×${patch[3]}` };
  };
  marks.push(...suspects.slice(0, 3).filter((cell) => !doubted.some((other) => same(other, cell))).map(onCell("suspect")));
  if (region) marks.push({ patch: region, kind: "region" });
  if (!hints.on) marks.push(...other_patches.filter((patch) => !places.has(String(patch))).map((patch) => ({ patch, kind: "rival" })));
  return { puzzle, patches: (hints.on ? hints.revealed : patches).map(piece), marks, cursor: selected };
}
