/** Editing clues: the keyboard and the keypad make the same moves. */

/** @import {Cell, Content, Puzzle, Shape} from "../shared/types.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Session} from "./session.js" */
import { html } from "../shared/dom.js";
import { MAX_NUMBER, cellName, clueAt, contentName, same, sizesOf } from "../shared/puzzle.js";
import { settingCell } from "./puzzle-state.js";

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

export class Editor {
  /** A digit joins a number only while the board is still as the last digit left it. @type {{puzzle: Puzzle, cell: Cell} | null} */
  #run = null;

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.find("digits").replaceChildren(...[..."1234567890"].map((key) => html("button", { "data-key": key }, key)));
    shell.click("keypad", ({ target }) => {
      const key = /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key");
      if (key) this.type(key);
    });
    shell.click("plain", () => {
      const { puzzle } = session.work;
      session.edit({ puzzle: { ...puzzle, clues: puzzle.clues.map((clue) => ({ ...clue, shape: "any" })) } });
    });
    session.watch(() => this.#render());
  }

  /** @param {Cell} cell @returns {void} */
  select(cell) {
    this.#run = null;
    this.session.view({ tool: "clues", selected: cell });
  }

  /** @param {string} key @returns {boolean} whether it is an editing key */
  type(key) {
    const { session, session: { selected: cell } } = this;
    const content = cell ? typed(clueAt(session.work.puzzle, cell), key, Boolean(this.#run)) : undefined;
    if (!cell || content === undefined) return false;
    const running = this.#run || /^\d$|Backspace/.test(key);
    if (session.tool !== "clues") session.view({ tool: "clues" });
    session.edit(settingCell(session.work, cell, content));
    this.#run = running ? { puzzle: session.work.puzzle, cell } : null;
    return true;
  }

  /** @returns {void} */
  #render() {
    const { shell, session: { selected, work: { puzzle } } } = this;
    if (this.#run?.puzzle !== puzzle || !same(this.#run.cell, selected)) this.#run = null;
    shell.find("plain").hidden = puzzle.clues.every((clue) => clue.shape === "any");
    for (const button of shell.find("keypad").querySelectorAll("[data-key]")) button.disabled = !selected;
    shell.find("sizes").textContent = selected ? caption(puzzle, selected) : "Choose a cell to edit its clue.";
  }
}

/** @param {Puzzle} puzzle @param {Cell} cell @returns {string} */
function caption(puzzle, cell) {
  const clue = clueAt(puzzle, cell);
  if (!clue) return `A number or a shape for ${cellName(cell)}`;
  const sizes = sizesOf(puzzle, clue).map((size) => size.join("\u00a0×\u00a0"));
  if (!sizes.length) return `The ${contentName(clue)} has no size that fits this board.`;
  const more = sizes.length > MOST_SIZES ? ` and ${sizes.length - MOST_SIZES} more` : "";
  return `The ${contentName(clue)} could be ${sizes.slice(0, MOST_SIZES).join(", ")}${more} (rows × columns).`;
}
