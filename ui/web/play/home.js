/** The top of the Play page: today's puzzles, and those that were left unfinished. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Subject, Subjects} from "./subjects.js" */
import { html } from "../shared/dom.js";
import { offerPrint } from "../shared/printing.js";
import { fillCard, stateOf, stateText } from "./puzzle-card.js";
import { atStake, dayOf, dayText, streak } from "./days.js";
import { drawnText } from "./looks.js";
import { offerSet } from "./set.js";
import { DAILY_NAMES, aboutText, printable } from "./subjects.js";

const GAMES = Object.keys(DAILY_NAMES);
const FIRST_FEW = 4; // unfinished puzzles that show unasked
const MIDNIGHT_CHECK_MILLISECONDS = 10_000;

export class Home {
  #day = "";
  #all = false;
  /** @type {Map<string, HTMLElement>} */
  #unfinished = new Map();

  /**
   * @param {Shell} shell @param {Subjects} subjects @param {(subject: Subject) => void} open
   * @param {(game: string, day: string) => void} openDaily
   */
  constructor(shell, subjects, open, openDaily) {
    this.shell = shell;
    this.subjects = subjects;
    this.open = open;
    for (const game of GAMES) shell.click(`today-${game}`, () => openDaily(game, dayOf()));
    shell.click("print-today", () => Promise.all(GAMES.map((game) => subjects.daily(game, dayOf()))).then(
      (both) => offerPrint(shell, both.map(printable), () => offerSet(shell)),
      (error) => shell.notify(error.message),
    ));
    shell.click("show-all", () => {
      this.#all = true;
      this.render();
    });
    const watch = setInterval(() => this.#day && this.#day !== dayOf() && this.render(), MIDNIGHT_CHECK_MILLISECONDS);
    shell.life.addEventListener("abort", () => clearInterval(watch));
  }

  /** @returns {void} */
  render() {
    if (this.#day !== dayOf()) {
      this.#day = dayOf();
      // A failure is told when the card is pressed, which asks again.
      this.subjects.stock(this.#day, () => this.#renderToday()).catch(() => {});
    }
    this.#renderToday();
    this.#renderUnfinished();
  }

  /** @returns {void} */
  #renderToday() {
    const { shell, subjects, subjects: { progress } } = this;
    shell.find("date").textContent = dayText(this.#day, { weekday: "long", day: "numeric", month: "long" });
    for (const game of GAMES) {
      const id = `${game}-${this.#day}`;
      const [entry, days] = [progress.get(id), streak(progress, game)];
      const state = { new: "Play", begun: "Continue", solved: stateText(entry) }[stateOf(entry)];
      const risked = atStake(progress, game);
      const about = risked ? `${risked}-day streak: finish yesterday's to keep it` : days ? `${days}-day streak` : "Start a streak";
      const lines = { name: DAILY_NAMES[game], about, state };
      fillCard(shell.find(`today-${game}`), subjects.find(id), entry, lines);
    }
  }

  /** Removing it keeps its board, for when it is opened again. @param {Subject} subject @returns {HTMLElement} */
  #card(subject) {
    /** @type {(shelved: boolean) => void} */
    const shelve = (shelved) => {
      this.subjects.progress.update(subject.id, { shelved });
      this.shell.notify(shelved ? `Removed ${subject.name} from the list.` : "", [["Undo", () => shelve(false)]], { tone: "good" });
      this.render();
    };
    return html("div", { class: "removable" },
      html("button", { class: "tile", click: () => this.open(subject) }),
      html("button", { class: "quiet remove", "aria-label": `Remove ${subject.name}`, click: () => shelve(true) }, "✕"));
  }

  /** @returns {void} */
  #renderUnfinished() {
    const { shell, subjects } = this;
    const waiting = subjects.unfinished();
    const cards = waiting.slice(0, this.#all ? undefined : FIRST_FEW).map((subject) => {
      const { id, name, puzzle } = subject;
      const entry = subjects.progress.get(id);
      const card = this.#unfinished.get(id) ?? this.#card(subject);
      this.#unfinished.set(id, card);
      fillCard(/** @type {HTMLElement} */ (card.firstChild), subject, entry, { name, state: drawnText(puzzle, entry.patches), about: aboutText(subject) });
      return card;
    });
    const list = shell.find("unfinished");
    if (cards.length !== list.children.length || cards.some((card, index) => card !== list.children[index])) list.replaceChildren(...cards);
    shell.find("none-unfinished").hidden = cards.length > 0;
    Object.assign(shell.find("show-all"), { hidden: cards.length === waiting.length, textContent: `Show all ${waiting.length}` });
  }
}
