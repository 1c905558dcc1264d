/** The verdict, the doubts and the fixes. */

/** @import {Content, Doubt} from "../shared/types.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Intake} from "./intake.js" */
/** @import {Session, Shot} from "./session.js" */
import { html, svg } from "../shared/dom.js";
import { cellName, clueAt, contentName } from "../shared/puzzle.js";
import { setCell } from "./editor.js";

const MOST_DOUBTS = 6; // shown at once; the next appears as each is settled

/** @param {Shot} shot @param {number} row @param {number} col @returns {SVGElement} that cell of the screenshot */
function enlarged({ crop, rows, cols }, row, col) {
  const frame = { viewBox: `${col - 0.15} ${row - 0.15} 1.3 1.3`, role: "img", "aria-label": "This cell in the screenshot" };
  return svg("svg", frame, svg("image", { href: crop, width: cols, height: rows, preserveAspectRatio: "none" }));
}

export class Findings {
  /** What was last drawn, so that lists are rebuilt only when they change. @type {Record<string, unknown>} */
  #drawn = {};

  /** @param {Shell} shell @param {Session} session @param {Intake} intake @param {() => boolean} hinting */
  constructor(shell, session, intake, hinting) {
    this.shell = shell;
    this.session = session;
    this.intake = intake;
    this.hinting = hinting;
    session.watch(() => this.#render());
  }

  /** @returns {void} */
  #render() {
    const { shell, session } = this;
    const { work, answer } = session;
    const [status, text] = this.#verdict();
    const verdict = shell.find("verdict");
    if (verdict.dataset.text !== text) {
      const retry = status === "error" ? [html("button", { click: () => session.solve() }, "Try again")] : [];
      verdict.replaceChildren(text, ...retry);
    }
    Object.assign(verdict.dataset, { status, text });
    if (work !== this.#drawn.work) {
      shell.find("doubts").replaceChildren(...work.doubts.slice(0, MOST_DOUBTS).map((doubt) => this.#card(doubt)));
    }
    if (answer !== this.#drawn.answer) shell.find("fixes").replaceChildren(...(answer?.fixes ?? []).map((fix) => this.#fix(fix)));
    this.#drawn = { work, answer };
  }

  /** @returns {string[]} a status and its text */
  #verdict() {
    const { answer, explanation, failure, work: { puzzle, doubts } } = this.session;
    if (this.intake.reading) return ["waiting", "Reading…"];
    if (!puzzle.clues.length) return ["empty", "Open a screenshot, or choose a cell and type its clue."];
    if (!answer) return failure ? ["error", failure] : ["waiting", "Solving…"];
    const level = explanation?.difficulty ? ` Difficulty: ${explanation.difficulty}.` : "";
    if (answer.status === "unique" && doubts.length) {
      const count = doubts.length === 1 ? "one thing" : `${doubts.length} things`;
      return ["doubtful", `The board as read has one solution, but please check ${count} below.`];
    }
    if (answer.status === "unique" && this.hinting()) return ["unique", `This board has exactly one solution.${level}`];
    const dashes = answer.status === "multiple" && !this.hinting() ? " The dashed patches show the other one." : "";
    return [answer.status, answer.message + level + dashes];
  }

  /** @param {Doubt} doubt @returns {HTMLElement} */
  #card(doubt) {
    const { session } = this;
    const { puzzle, doubts, shot } = session.work;
    const { row, col } = doubt;
    let choices;
    if (row === null || col === null) {
      const dismiss = () => session.edit({ doubts: doubts.filter((other) => other !== doubt) });
      choices = [html("button", { click: dismiss }, "It is right"), shot && html("button", { click: () => this.intake.adjust() }, "Mark the board")];
    } else {
      /** @type {(content: Content | null, verb: string) => HTMLElement} */
      const choice = (content, verb) => html("button", { click: () => setCell(session, [row, col], content) }, `${verb} ${contentName(content)}`);
      choices = [choice(clueAt(puzzle, [row, col]), "Keep"), ...doubt.alternatives.map((other) => choice(other, "Make it"))];
    }
    return html(
      "div",
      { class: "card doubt-card" },
      shot && row !== null && col !== null && enlarged(shot, row, col),
      html("div", { class: "stack" }, html("p", {}, doubt.message), html("div", { class: "row" }, ...choices)),
    );
  }

  /** @param {{row: number, col: number, clue: Content | null}} fix @returns {HTMLElement} */
  #fix({ row, col, clue }) {
    const before = clueAt(this.session.work.puzzle, [row, col]);
    const change = !before ? `Add ${contentName(clue)}` : !clue ? `Remove ${contentName(before)}` : `${contentName(before)} → ${contentName(clue)}`;
    const click = () => setCell(this.session, [row, col], clue);
    return html("button", { click }, change, html("span", { class: "soft" }, ` at ${cellName([row, col])}`));
  }
}
