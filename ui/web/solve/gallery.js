/** The boards of a picture, a PDF, a text or several files, to pick one from. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Found} from "./reader.js" */
/** @import {Session} from "./session.js" */
import { gameName } from "../shared/badges.js";
import { Board } from "../shared/board.js";
import { html } from "../shared/dom.js";
import { offerPrint } from "../shared/printing.js";

export class Gallery {
  /** @type {Found[]} */
  found = [];
  /** @type {(found: Found) => void} */
  onPick = () => {};
  /** Which of the session's loads came from this list. */
  #picked = -1;

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.click("boards-print", () => this.#print());
  }

  /** @returns {boolean} whether the present puzzle is one of the list's */
  get isSource() {
    const { loads, work } = this.session;
    return loads === this.#picked || this.found.some((found) => found.work.puzzle === work.puzzle);
  }

  /** @param {Found[]} found which may have grown since it was last listed @param {string} note @returns {void} */
  list(found, note) {
    const cards = this.shell.find("found");
    if (found !== this.found) {
      cards.replaceChildren();
      this.#picked = -1;
    }
    this.found = found;
    for (const board of found.slice(cards.children.length)) cards.append(this.#card(board, cards.children.length + 1));
    this.shell.find("boards-title").textContent = `${found.length} boards`;
    this.shell.find("boards-note").textContent = `Choose one.\n${note}`;
  }

  /** A line's number is no title. @returns {void} */
  #print() {
    offerPrint(this.shell, this.found.map(({ work: { puzzle, doubts }, name }) => ({ puzzle, doubts, title: name.replace(/(^|, )line \d+$/, "") })));
  }

  /** @param {Found} found @param {number} number @returns {HTMLElement} */
  #card(found, number) {
    const { puzzle, badges } = found.work;
    const preview = html("span", { class: "preview" });
    new Board(preview).draw({ puzzle, badges });
    const click = () => {
      this.#picked = this.session.loads + 1;
      this.onPick(found);
    };
    const about = [`${puzzle.rows} × ${puzzle.cols}`, found.name].filter(Boolean).join(" · ");
    return html("button", { click }, preview, `${number}. ${gameName(puzzle, badges)}`, html("span", { class: "soft" }, about));
  }
}
