/** The side list, the steps, and the ways to take the solution or the puzzle elsewhere. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Answer, Session} from "./session.js" */
import { copy, download, html } from "../shared/dom.js";
import { encode } from "../shared/link.js";
import { ask } from "../shared/server.js";
import { marksOf } from "../shared/stages.js";

export class Solution {
  /** What was last drawn, so that lists are rebuilt only when they change. @type {Record<string, unknown>} */
  #drawn = {};
  /** The marks of the step that was chosen in the list. @type {Piece[]} */
  lit = [];

  /** @param {Shell} shell @param {Session} session @param {() => boolean} hinting */
  constructor(shell, session, hinting) {
    this.shell = shell;
    this.session = session;
    this.hinting = hinting;
    shell.click("copy", () => this.#copy("copy", "Copy solution", session.answer?.lettered ?? ""));
    shell.click("share", () => this.#copy("share", "Copy link", location.href));
    for (const kind of ["png", "svg"]) shell.click(kind, () => this.#download(kind));
    shell.click("play", () => shell.go("play", `p=${encode(session.work.puzzle)}`));
    shell.find("explained").addEventListener("toggle", () => this.#light([]));
    session.watch(() => this.#render());
  }

  /** @param {string} id @param {string} label @param {string} text @returns {Promise<void>} */
  async #copy(id, label, text) {
    const button = this.shell.find(id);
    if (await copy(text)) button.textContent = "Copied ✓";
    else this.shell.notify("The browser did not allow copying; download the picture instead.");
    button.focus({ preventScroll: true });
    setTimeout(() => (button.textContent = label), 1500);
  }

  /** @param {string} kind @returns {void} */
  #download(kind) {
    const { answer, work: { puzzle, shot } } = this.session;
    ask("picture", { puzzle, patches: answer?.patches, seen: shot?.seen, kind }).then(
      (picture) => download(picture, `patchlens-solution.${kind}`),
      (error) => this.shell.notify(error.message),
    );
  }

  /** @param {Piece[]} marks @returns {void} */
  #light(marks) {
    this.lit = marks;
    this.session.changed();
    if (marks.length) this.shell.find("board").scrollIntoView({ block: "nearest" });
  }

  /** @returns {void} */
  #render() {
    const { shell, session } = this;
    const answer = this.hinting() ? null : session.answer;
    const steps = this.hinting() ? undefined : session.explanation?.steps;
    shell.find("answer").hidden = !answer?.patches.length;
    shell.find("awaited").hidden = this.hinting() || session.work.puzzle.clues.length > 0;
    shell.find("explained").hidden = !steps?.length;
    shell.find("onward").hidden = !session.answer;
    shell.find("play").hidden = !session.answer?.patches.length;
    shell.find("puzzlink").hidden = !session.answer?.puzzlink;
    shell.find("puzzlink").href = session.answer?.puzzlink ?? "";
    if (answer !== this.#drawn.answer) shell.find("list").replaceChildren(...(answer ? items(answer) : []));
    if (steps !== this.#drawn.steps) {
      this.lit = [];
      shell.find("steps").replaceChildren(...(steps ?? []).map(({ technique, text, stages }) =>
        html("li", {}, html("button", { click: () => this.#light(marksOf(stages.at(-1))) }, html("b", {}, `${technique}. `), text))));
    }
    this.#drawn = { answer, steps };
  }
}

/** @param {Answer} answer @returns {HTMLElement[]} */
function items({ patches, letters, colours }) {
  return patches.map(([, , height, width], index) =>
    html("li", {}, html("b", { style: `--own:${colours[index]}` }, letters[index]), ` ${height} × ${width}`));
}
