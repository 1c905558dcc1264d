/** Hints in place of the solution: stage by stage, or one patch at a tap. */

/** @import {Cell, Patch, Stage} from "../shared/types.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Piece} from "../shared/board.js" */
/** @import {Session} from "./session.js" */
import { clueAt, holds, same } from "../shared/puzzle.js";
import { recall, remember } from "../shared/settings.js";
import { marksOf } from "../shared/stages.js";

export class Hints {
  /** What was last drawn, so that lists are rebuilt only when they change. @type {Record<string, unknown>} */
  #drawn = {};
  on = recall("mode") === "hints";
  #editing = false;
  /** @type {(Stage & {step: number})[]} */
  #stages = [];
  #shown = 0; // stages so far
  /** @type {Patch[]} */
  #tapped = [];

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    for (const button of shell.find("modes").children) {
      button.addEventListener("click", () => {
        remember("mode", button.dataset.mode);
        this.#change(() => (this.on = button.dataset.mode === "hints"));
      });
    }
    shell.click("hint-next", () => this.#change(() => this.#shown++));
    shell.click("hint-back", () => this.#change(() => this.#shown--));
    shell.click("hint-edit", () => this.#change(() => (this.#editing = !this.#editing)));
    session.watch(() => this.#render());
  }

  /** @returns {Patch[]} the patches that may be shown */
  get revealed() {
    const reached = this.#stages.slice(0, this.#shown).flatMap(({ place }) => (place ? [place] : []));
    return [...reached, ...this.#tapped.filter((patch) => !reached.some((other) => same(other, patch)))];
  }

  /** @returns {Piece[]} */
  get lit() {
    return marksOf(this.#stages[this.#shown - 1]);
  }

  /** Shows or hides one clue's patch. @param {Cell} cell @returns {boolean} false if the cell is to be edited instead */
  reveal(cell) {
    const { answer, work: { puzzle, doubts } } = this.session;
    const patch = answer?.patches.find((candidate) => holds(candidate, cell));
    const doubted = doubts.some(({ row, col }) => same([Number(row ?? -1), Number(col)], cell));
    if (!this.on || this.#editing || !patch || doubted || !clueAt(puzzle, cell)) return false;
    const others = this.#tapped.filter((other) => other !== patch);
    this.#change(() => (this.#tapped = others.length < this.#tapped.length ? others : [...others, patch]));
    return true;
  }

  /** @param {() => unknown} change @returns {void} */
  #change(change) {
    change();
    this.session.changed();
  }

  /** @returns {void} */
  #render() {
    const { shell, session: { answer, explanation, work } } = this;
    if (answer !== this.#drawn.answer) this.#tapped = [];
    if (explanation !== this.#drawn.explanation) {
      this.#stages = (explanation?.steps ?? []).flatMap(({ stages }, step) => stages.map((stage) => ({ ...stage, step })));
      this.#shown = 0;
    }
    this.#drawn = { answer, explanation };

    for (const button of shell.find("modes").children) button.ariaPressed = (button.dataset.mode === "hints") === this.on;
    shell.find("hints").hidden = !this.on;
    shell.find("hint-edit").ariaPressed = this.#editing;
    shell.find("hint-back").disabled = this.#shown === 0;
    shell.find("hint-next").disabled = this.#shown === this.#stages.length;
    const stage = this.#stages[this.#shown - 1];
    const stuck = explanation && this.#shown === this.#stages.length && (explanation.cut_short || answer?.status === "multiple");
    const opening = work.puzzle.clues.length
      ? "Nothing is revealed yet. Ask for a hint, or tap a clue to see just its patch."
      : "Open a screenshot, and nothing will be revealed until you ask.";
    shell.find("hint-title").textContent = stage ? `Step ${stage.step + 1} of ${explanation?.steps.length} · ${stage.title}` : "Hints";
    shell.find("hint-text").textContent = `${stage?.text ?? opening}${stuck ? " Logic goes no further on this board." : ""}`;
  }
}
