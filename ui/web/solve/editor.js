/** Correcting the clues, the player's patches and the board's size. The keyboard and the keypad make the same moves. */

/** @import {Hand} from "../board/gesture.js" */
/** @import {Marks} from "../core/puzzle-state.js" */
/** @import {Cell, Content, Puzzle} from "../core/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Session} from "./session.js" */
import { Gesture } from "../board/gesture.js";
import { across, clearOf, clueAt, MAX_NUMBER, MAX_SIDE, overlap, SHAPES } from "../core/puzzle.js";
import { withClue, withFrame, withMarks, withPatch } from "../core/puzzle-state.js";

const WALL_REACH = 0.22; // of a cell, within which a tap is meant for a loose wall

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
  const wanted = key === "?" ? "any" : SHAPES.find(([letter]) => letter === key.toLowerCase());
  return wanted && { number, shape: wanted };
}

export class Editor {
  gesture = new Gesture(() => this.#hand);
  /** The board as the last digit, or the last change of size, left it. The next goes on from there. @type {Puzzle | null} */
  #typed = null;
  /** @type {Puzzle | null} */
  #sized = null;

  /** @param {Session} session @param {Coach} coach */
  constructor(session, coach) {
    this.session = session;
    this.coach = coach;
  }

  /** The cursor belongs to the tools that use it. */
  follow() {
    const { gesture } = this;
    const { tool } = this.session;
    if (gesture.cursor && tool !== "clues" && tool !== "patches") gesture.place(null);
    if (tool !== "size") this.#sized = null;
    gesture.settle();
  }

  /** @param {Cell} cell */
  select(cell) {
    this.#typed = null;
    this.session.view({ tool: "clues" });
    this.gesture.place(cell);
  }

  /** @param {string} key @returns {boolean} whether it is an editing key */
  type(key) {
    const { session } = this;
    const { cursor } = this.gesture;
    const appending = this.#typed === session.work.puzzle;
    const content = cursor && session.tool === "clues" ? typed(clueAt(session.work.puzzle, cursor), key, appending) : undefined;
    if (!cursor || content === undefined) return false;
    session.edit((state) => withClue(state, cursor, content));
    this.#typed = appending || /^\d$|Backspace/.test(key) ? session.work.puzzle : null;
    return true;
  }

  /** A run of changes is one step. @param {string} side "rows" or "cols" @param {number} length is passed over if no board can have it */
  resize(side, length) {
    const { session } = this;
    if (!Number.isInteger(length) || length < 1 || length > MAX_SIDE) return;
    session.edit((state) => withFrame(state, { [side]: length }), this.#sized !== session.work.puzzle);
    this.#sized = session.work.puzzle;
  }

  ignoreShapes() {
    const shaped = this.session.work.puzzle.clues.filter(({ shape }) => shape !== "any");
    this.session.edit((state) =>
      shaped.reduce((next, { row, col, number }) => withClue(next, [row, col], { number, shape: "any" }), state),
    );
  }

  /** @param {Partial<Marks>} marks */
  mark(marks) {
    this.session.edit((state) => withMarks(state, marks));
  }

  /** @returns {Hand} */
  get #hand() {
    const { session } = this;
    const { puzzle, played, walls } = session.work;
    if (session.tool !== "patches") {
      // While a clue is being typed, a tap chooses the next cell. Enter asks for the patch of the clue under the cursor.
      const reveals = (/** @type {Cell} */ cell) => (!session.editing || this.gesture.steered) && this.coach.reveal(cell);
      return { puzzle, patches: played, pick: (cell, tapped) => (tapped && reveals(cell)) || this.select(cell) };
    }
    return {
      puzzle,
      patches: played,
      draw: (patch) => session.edit((state) => withPatch(state, patch)),
      erase: (area) => played.some((patch) => overlap(patch, area)) && this.mark({ played: clearOf(played, [area]) }),
      rub: ([down, along]) => {
        const hit = walls.find((wall) => {
          const [top, left, height, width] = across(wall);
          const gaps = [Math.abs(top + height / 2 - down), Math.abs(left + width / 2 - along)];
          return gaps[Number(width > height)] < WALL_REACH && Math.max(...gaps) < 0.5;
        });
        if (hit) this.mark({ walls: walls.filter((wall) => wall !== hit) });
        return Boolean(hit);
      },
    };
  }
}
