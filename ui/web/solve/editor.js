/** Editing clues: the keyboard and the keypad make the same moves. */

/** @import {Cell, Content, Puzzle, Shape} from "../shared/types.js" */
/** @import {Board} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Session} from "./session.js" */
import { ARROWS } from "../shared/board.js";
import { html } from "../shared/dom.js";
import { MAX_NUMBER, MAX_SIDE, cellName, clueAt, contentName, sizesOf, stepped, withCell } from "../shared/puzzle.js";

/** @type {Record<string, Shape>} */
const SHAPE_KEYS = { s: "square", w: "wide", t: "tall", a: "any", "?": "any" };
const MOST_SIZES = 14;

/**
 * @param {Content | null} content @param {string} key @param {boolean} appending whether a digit joins the number
 * @returns {Content | null | undefined} the cell after the key, or undefined if the key is not an editing key
 */
function typed(content, key, appending) {
  const { number, shape } = content ?? { number: null, shape: "any" };
  if (/^\d$/.test(key)) {
    const longer = Number(`${appending ? (number ?? "") : ""}${key}`);
    return { number: longer > MAX_NUMBER ? number : longer, shape };
  }
  if (key === "Backspace" && number !== null) {
    if (number > 9) return { number: Math.floor(number / 10), shape };
    return shape === "any" ? null : { number: null, shape };
  }
  if (key === "Backspace" || key === "Delete") return null;
  const wanted = SHAPE_KEYS[key.toLowerCase()];
  return wanted && { number, shape: wanted };
}

/** Rewrites a cell, which also settles its doubt. @param {Session} session @param {Cell} cell @param {Content | null} content */
export function setCell(session, cell, content) {
  const { puzzle, doubts } = session.work;
  const left = doubts.filter(({ row, col }) => row !== cell[0] || col !== cell[1]);
  if (contentName(content) !== contentName(clueAt(puzzle, cell))) {
    session.edit({ puzzle: withCell(puzzle, cell, content), doubts: left });
  } else if (left.length < doubts.length) session.edit({ doubts: left });
}

export class Editor {
  #appending = false;
  /** What the size and rule fields show. @type {Puzzle | null} */
  #shown = null;

  /** @param {Shell} shell @param {Session} session @param {Board} board */
  constructor(shell, session, board) {
    this.shell = shell;
    this.session = session;
    this.board = board;
    shell.find("digits").replaceChildren(...[..."1234567890"].map((key) => html("button", { "data-key": key }, key)));
    shell.click("keypad", ({ target }) => {
      const key = /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key");
      if (key) this.type(key);
    });
    shell.click("done", () => this.select(null));
    shell.click("undo", () => this.#step("undo"));
    shell.click("redo", () => this.#step("redo"));
    shell.click("plain", () => this.#reshape({ clues: this.puzzle.clues.map((clue) => ({ ...clue, shape: "any" })) }));
    shell.find("rule").addEventListener("change", () => this.#reshape({ rule: shell.find("rule").value }));
    for (const side of ["rows", "cols"]) shell.find(side).addEventListener("change", () => this.#resize(side));
    session.watch(() => this.#render());
  }

  /** @returns {Puzzle} */
  get puzzle() {
    return this.session.work.puzzle;
  }

  /** @param {Cell | null} cell @returns {void} */
  select(cell) {
    const opening = !this.session.selected;
    this.session.selected = cell;
    this.#appending = false;
    this.session.changed();
    if (!cell) return;
    this.board.focus();
    // On a phone the keypad rises over the verdict, which each key changes.
    if (opening && this.shell.find("done").offsetParent) this.shell.find("verdict").scrollIntoView({ block: "nearest" });
    this.board.showCursor();
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  key({ key, ctrlKey, metaKey, shiftKey }) {
    const { selected } = this.session;
    const letter = key.toLowerCase();
    if (letter === "z" || letter === "y") this.#step(letter === "y" || shiftKey ? "redo" : "undo");
    else if (ctrlKey || metaKey) return false;
    else if (key in ARROWS) this.select(selected ? stepped(this.puzzle, selected, ARROWS[key]) : [0, 0]);
    else if (key === "Escape") this.select(null);
    else return this.type(key);
    return true;
  }

  /** @param {string} key @returns {boolean} whether it is an editing key */
  type(key) {
    const { selected } = this.session;
    const content = selected ? typed(clueAt(this.puzzle, selected), key, this.#appending) : undefined;
    if (!selected || content === undefined) return false;
    this.#appending ||= /^\d$|Backspace/.test(key);
    setCell(this.session, selected, content);
    return true;
  }

  /** @param {"undo" | "redo"} direction @returns {void} */
  #step(direction) {
    this.#appending = false;
    this.session.step(direction);
  }

  /** @param {string} side @returns {void} */
  #resize(side) {
    const length = Number(this.shell.find(side).value);
    if (Number.isInteger(length) && length >= 1 && length <= MAX_SIDE) {
      this.#reshape({ [side]: length });
    } else {
      this.shell.notify(`A board has 1 to ${MAX_SIDE} rows and columns; give a whole number in that range.`);
      this.shell.find(side).value = side === "rows" ? this.puzzle.rows : this.puzzle.cols;
    }
  }

  /** Keeps the clues and doubts that still fit. @param {Partial<Puzzle>} changes @returns {void} */
  #reshape(changes) {
    const puzzle = { ...this.puzzle, ...changes };
    /** @type {(place: {row: number | null, col: number | null}) => boolean} */
    const fits = ({ row, col }) => (row ?? 0) < puzzle.rows && (col ?? 0) < puzzle.cols;
    this.session.edit({ puzzle: { ...puzzle, clues: puzzle.clues.filter(fits) }, doubts: this.session.work.doubts.filter(fits) });
  }

  /** @returns {void} */
  #render() {
    const { shell, puzzle, session: { selected, history } } = this;
    if (puzzle !== this.#shown) {
      for (const name of /** @type {const} */ (["rows", "cols", "rule"])) shell.find(name).value = puzzle[name];
    }
    this.#shown = puzzle;
    shell.find("undo").disabled = !history.past.length;
    shell.find("redo").disabled = !history.future.length;
    shell.find("plain").disabled = puzzle.clues.every((clue) => clue.shape === "any");
    shell.find("page").classList.toggle("editing", Boolean(selected));
    for (const button of shell.find("keypad").querySelectorAll("[data-key]")) button.disabled = !selected;
    shell.find("sizes").textContent = selected ? this.#caption(selected) : "Choose a cell to edit its clue.";
    if (selected) this.board.say(`${cellName(selected)}: ${contentName(clueAt(puzzle, selected))}`);
  }

  /** @param {Cell} cell @returns {string} */
  #caption(cell) {
    const clue = clueAt(this.puzzle, cell);
    if (!clue) return `Type a number or choose a shape for ${cellName(cell)}.`;
    const sizes = sizesOf(this.puzzle, clue).map((size) => size.join("\u00a0×\u00a0"));
    if (!sizes.length) return `The ${contentName(clue)} has no size that fits this board.`;
    const more = sizes.length > MOST_SIZES ? ` and ${sizes.length - MOST_SIZES} more` : "";
    return `The ${contentName(clue)} could be ${sizes.slice(0, MOST_SIZES).join(", ")}${more} (rows × columns).`;
  }
}
