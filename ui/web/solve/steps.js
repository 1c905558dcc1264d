/** The solution in words: the list of patches, and the steps, which are asked for only when they are opened. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Step} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @import {Answer} from "./verdicts.js" */
import { coloursOf } from "../shared/badges.js";
import { html } from "../shared/dom.js";
import { blockName } from "../shared/puzzle.js";
import { casesLabel, showCases } from "../shared/reasons.js";
import { ask } from "../shared/server.js";
import { marksOf } from "../shared/stages.js";

export class Steps {
  /** The marks of the step that was chosen. @type {Piece[]} */
  lit = [];
  /** @type {Answer | null} */
  #listed = null;
  /** @type {AbortController | null} */
  #asking = null;

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.click("steps-retry", () => this.#ask());
    session.watch(() => this.#render());
  }

  /** @returns {void} */
  #render() {
    const { shell, session: { hinting, tool, work: { puzzle, badges } } } = this;
    const answer = hinting ? null : this.session.answer;
    shell.find("written").hidden = tool !== "steps" && !answer?.patches.length;
    shell.find("more-steps").hidden = !answer;
    if (answer !== this.#listed) {
      const { patches = [], letters = [] } = answer ?? {};
      const colours = coloursOf(puzzle, badges, patches);
      shell.find("list").replaceChildren(...patches.map((patch, index) =>
        html("li", {}, html("b", { style: `--own:${colours[index]}` }, letters[index]), ` ${patch[2]} × ${patch[3]}`,
          html("span", { class: "unseen" }, ` on ${blockName(patch)}`))));
      shell.find("steps").replaceChildren();
      this.#asking?.abort();
      [this.#listed, this.#asking, this.lit] = [answer, null, []];
    }
    if (answer && tool === "steps" && !this.#asking) this.#ask();
  }

  /** @returns {Promise<void>} */
  async #ask() {
    const [note, retry] = [this.shell.find("steps-note"), this.shell.find("steps-retry")];
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    [note.textContent, retry.hidden] = ["Working out the steps…", true];
    try {
      const { steps, difficulty, cut_short } = await ask("steps", this.session.verdicts.request(this.session.work), signal);
      signal.throwIfAborted();
      const ending = cut_short ? "The board is too open to reason through in time." : "Logic goes no further.";
      note.textContent = difficulty ? `Difficulty: ${difficulty}. Choose a step to see it.` : ending;
      this.shell.find("steps").replaceChildren(...steps.map((/** @type {Step} */ step, /** @type {number} */ index) => this.#item(step, () => steps.slice(0, index))));
    } catch (error) {
      if (!signal.aborted) [note.textContent, retry.hidden] = [/** @type {Error} */ (error).message, false];
    }
  }

  /** @param {Step} step @param {() => Step[]} steps those before it @returns {HTMLElement} */
  #item({ name, text, stages }, steps) {
    const click = (/** @type {Event} */ { currentTarget }) => {
      for (const button of this.shell.find("steps").querySelectorAll("button")) button.ariaPressed = button === currentTarget;
      this.lit = marksOf(stages.at(-1));
      this.session.changed();
    };
    const where = html("span", { class: "unseen" }, ` ${stages.at(-1)?.where ?? ""}`);
    const [last, { puzzle, badges }] = [stages[stages.length - 1], this.session.work];
    const unfold = () => showCases(this.shell, { puzzle, badges, patches: this.#before(steps) }, last);
    const cases = casesLabel(last) && html("button", { class: "quiet", click: unfold }, casesLabel(last));
    return html("li", {}, html("button", { click }, html("b", {}, `${name}. `), text, where), cases);
  }

  /** @param {() => Step[]} steps @returns {Piece[]} the patches that they have placed */
  #before(steps) {
    const { puzzle, badges } = this.session.work;
    const patches = steps().flatMap(({ patch }) => (patch ? [patch] : []));
    const colours = coloursOf(puzzle, badges, patches);
    return patches.map((patch, index) => ({ patch, colour: colours[index] }));
  }
}
