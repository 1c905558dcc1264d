/** The games that were watched, as a list of their reviews. */

/** @import {Move} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Review} from "./review.js" */
/** @import {Subject, Subjects} from "./subjects.js" */
import { html } from "../shared/dom.js";
import { boardAfter, movesOf } from "../shared/log.js";
import { fillCard } from "./puzzle-card.js";
import { dayOf, dayText } from "./days.js";
import { timeText } from "./looks.js";
import { aboutText, linkedSubject } from "./subjects.js";

/** @typedef {{subject: Subject, moves: Move[], when: number}} WatchedGame */

const FIRST_FEW = 4; // that show unasked

export class Watched {
  #all = false;
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();

  /** @param {Shell} shell @param {Subjects} subjects @param {Review} review */
  constructor(shell, subjects, review) {
    this.shell = shell;
    this.subjects = subjects;
    this.review = review;
    shell.click("show-all-watched", () => {
      this.#all = true;
      this.render();
    });
  }

  /** A review shows patches of the solution, which is help for a game of the same puzzle here. @param {string} id @returns {void} */
  open(id) {
    const { subjects } = this;
    const game = this.#find(id);
    if (!game) {
      this.shell.notify("This browser has no watched game of that puzzle. Open the link where you watched it, or import that progress.");
      return;
    }
    const here = subjects.ofPuzzle(game.subject.puzzle, game.subject.badges);
    subjects.progress.noteHelp(here.id === id ? null : here.id, id);
    this.review.open(game.subject, game.moves);
  }

  /** @returns {void} */
  render() {
    const { shell, subjects: { progress } } = this;
    const games = progress.ids().flatMap((id) => this.#find(id) ?? []).sort((a, b) => b.when - a.when);
    const cards = games.slice(0, this.#all ? undefined : FIRST_FEW).map(({ subject, moves, when }) => {
      const card = this.#cards.get(subject.id) ?? html("button", { class: "tile", click: () => this.open(subject.id) });
      this.#cards.set(subject.id, card);
      const lines = { name: subject.name, state: `Review ${timeText(moves[moves.length - 1][0])}`, about: `${dayText(dayOf(when))} · ${aboutText(subject)}` };
      fillCard(card, subject, { ...progress.get(subject.id), solved: true, patches: boardAfter(moves) }, lines);
      return card;
    });
    const list = shell.find("watched-games");
    if (cards.length !== list.children.length || cards.some((card, index) => card !== list.children[index])) list.replaceChildren(...cards);
    shell.find("watched").hidden = !games.length;
    Object.assign(shell.find("show-all-watched"), { hidden: cards.length === games.length, textContent: `Show all ${games.length}` });
  }

  /** @param {string} id @returns {WatchedGame | undefined} */
  #find(id) {
    const { watched } = this.subjects.progress.get(id);
    const moves = movesOf(watched);
    const subject = watched && moves.length > 0 && Number.isFinite(watched.when) && linkedSubject(String(watched.link));
    return subject && subject.id === id ? { subject, moves, when: watched.when } : undefined;
  }
}
