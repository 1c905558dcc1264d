/** The Play page: switches between the list of puzzles and a game, and sends each command to whatever is in front. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Catalogue, Subject} from "./subjects.js" */
import { ARROWS } from "../shared/board.js";
import { linked, queryIn, queryOf } from "../shared/link.js";
import { movesOf } from "../shared/log.js";
import { offerPrint } from "../shared/printing.js";
import { Progress } from "../shared/progress.js";
import { ask } from "../shared/server.js";
import { ignoreStrayTaps } from "../shared/taps.js";
import { Atlas } from "./atlas.js";
import { prepareCalendar } from "./calendar.js";
import { commandOf, followController, steer } from "./commands.js";
import { dayOf } from "./days.js";
import { prepareDemo } from "./demo.js";
import { Home } from "./home.js";
import { offerRandom } from "./random.js";
import { Records } from "./records.js";
import { Review } from "./review.js";
import { offerSet } from "./set.js";
import { DAILY_NAMES, Subjects, printable } from "./subjects.js";
import { GameScreen } from "./game-screen.js";
import { offerTransfer } from "./transfer.js";
import { Watched } from "./watched.js";
import { Win } from "./win.js";

/** @typedef {"home" | "making" | "game"} Screen */

/** @param {Shell} shell @returns {Promise<void>} */
export async function mount(shell) {
  await ask("atlas").then(
    (catalogue) => shell.life.aborted || new Page(shell, catalogue),
    (error) => shell.notify(error.message, [["Try again", () => location.reload()]]),
  );
}

class Page {
  /** @type {Screen} */
  #screen = "home";
  /** Counts the changes of screen. */
  #turn = 0;
  /** Whether the browser's present history entry is the list. Games share one entry above it. */
  #atHome = false;
  /** Whether the game was chosen in the atlas, which is then where the list opens. */
  #fromAtlas = false;

  /** @param {Shell} shell @param {Catalogue} catalogue */
  constructor(shell, catalogue) {
    const progress = new Progress((message) => shell.notify(message));
    const subjects = new Subjects(catalogue, progress);
    this.shell = shell;
    this.subjects = subjects;
    this.records = new Records(shell, subjects, (chart) => this.#tell(chart));
    this.home = new Home(shell, subjects, (subject) => this.#play(subject), (game, day) => this.#playDaily(game, day));
    this.atlas = new Atlas(shell, subjects, this.records, (chart) => {
      this.#play(chart);
      this.#fromAtlas = true;
    });
    this.review = new Review(shell, progress);
    this.watched = new Watched(shell, subjects, this.review);
    this.win = new Win(shell, progress, this.records);
    /** @type {GameScreen} */
    this.gameScreen = new GameScreen(shell, progress, this.records, (replay) => this.win.open(this.gameScreen.subject, replay));
    this.showCalendar = prepareCalendar(shell, subjects, (game, day) => this.#playDaily(game, day));
    shell.find("guide-records").hidden = !this.records.served;
    this.#wireButtons();
    ignoreStrayTaps(shell, () => `play ${this.#turn} ${this.review.turn} ${shell.dialog?.id}`);
    shell.keys((event) => this.#key(event));
    followController(shell.life, (command) => {
      for (const part of shell.root.querySelectorAll("main, dialog")) part.classList.add("controller");
      this.#run(command);
    });
    // A tab that was asleep has missed the other tabs' news.
    for (const type of ["storage", "visibilitychange", "pageshow"]) shell.listen(type, () => this.#render());
    shell.listen("popstate", () => {
      shell.dialog?.close();
      if (shell.addressed) this.#follow(queryIn(location.search));
    });
    this.#follow(shell.query);
  }

  /** @param {Subject} subject @returns {void} */
  #play(subject) {
    this.#show("game", subject.query);
    this.gameScreen.open(subject);
  }

  /** @param {string} game @param {string} day @returns {Promise<void>} */
  async #playDaily(game, day) {
    this.#show("making", String(new URLSearchParams({ daily: game, day })));
    const turn = this.#turn;
    const wanted = () => turn === this.#turn && !this.shell.life.aborted;
    try {
      const subject = await this.subjects.daily(game, day);
      if (wanted()) this.#play(subject);
    } catch (error) {
      if (!wanted()) return;
      this.shell.notify(/** @type {Error} */ (error).message);
      this.#leave();
    }
  }

  /** Goes back to the list's own history entry, if it has one, so that none piles up. @returns {void} */
  #leave() {
    if (!history.state?.overHome) this.#showHome();
    else {
      history.replaceState({ ...history.state, overHome: false }, ""); // a second press must not go back again
      history.back();
    }
  }

  /** @returns {void} */
  #showHome() {
    this.#show("home", "");
    this.#render();
    if (this.#fromAtlas && this.gameScreen.subject.difficulty) this.atlas.reveal(this.gameScreen.subject.id);
    this.#fromAtlas = false;
  }

  /** @param {Screen} screen @param {string} query @returns {void} */
  #show(screen, query) {
    const { shell } = this;
    if (this.#atHome && screen !== "home") history.pushState({ ...history.state, overHome: true }, "");
    if (this.#atHome || shell.find("notice").dataset.tone === "good") shell.notify("");
    [this.#screen, this.#atHome] = [screen, screen === "home"];
    this.#turn++;
    this.gameScreen.close();
    for (const main of shell.root.querySelectorAll("main")) main.hidden = main.id !== screen;
    shell.placeNotice();
    shell.setAddress(query);
    shell.root.host.scrollIntoView();
  }

  /** @returns {void} */
  #render() {
    if (this.#screen === "game") this.gameScreen.act();
    if (this.#screen === "home") for (const part of [this.home, this.watched, this.atlas]) part.render();
    this.win.render();
  }

  /** Shows the server's news, wherever the player has gone since the win. @param {string} [chart] @returns {void} */
  #tell(chart) {
    this.#render();
    const text = chart && !this.win.shows(chart) && this.records.outcomes.get(chart)?.text;
    if (text) this.shell.notify(`Your win at ${this.subjects.find(chart)?.name} was sent. ${text}`, [], { tone: "good" });
  }

  /** @param {URLSearchParams} query @returns {void} */
  #follow(query) {
    const [id, code, game, watched] = ["chart", "p", "daily", "review"].map((name) => query.get(name));
    const chart = this.subjects.charts.find((other) => other.id === id);
    if (this.#atHome && String(query)) history.replaceState({ ...history.state, overHome: true }, ""); // by Forward
    this.#atHome = false;
    try {
      if (chart) this.#play(chart);
      else if (code !== null) this.#play(this.subjects.ofPuzzle(linked(query).puzzle, linked(query).badges));
      else if (game !== null) this.#playDaily(game, query.get("day") ?? dayOf());
      else if (id !== null) throw new Error("The atlas has no such chart; choose one below.");
      else {
        this.#showHome();
        if (watched !== null) this.watched.open(watched);
      }
    } catch (error) {
      this.#showHome();
      this.shell.notify(/** @type {Error} */ (error).message);
    }
  }

  /** After a daily puzzle comes the day's other one, then the calendar. @returns {void} */
  #next() {
    const { shell, subjects, gameScreen: { subject: { id, difficulty, daily } } } = this;
    const other = daily && Object.keys(DAILY_NAMES).find((game) => !subjects.progress.get(`${game}-${daily.day}`).solved);
    shell.dialog?.close();
    if (difficulty) this.#play(subjects.nextChart(id));
    else if (!daily) shell.open("new");
    else if (other) this.#playDaily(other, daily.day);
    else this.showCalendar(daily.game);
  }

  /** @returns {void} */
  #wireButtons() {
    const { shell, gameScreen, subjects } = this;
    const watch = prepareDemo(shell);
    for (const id of ["watch", "guide-watch"]) shell.click(id, watch);
    for (const id of ["leave", "won-leave", "making-leave"]) shell.click(id, () => this.#leave());
    shell.root.querySelector("a[data-page=play]")?.addEventListener("click", () => this.#atHome || this.#leave());
    offerRandom(shell, (puzzle, badges) => this.#play(subjects.ofPuzzle(puzzle, badges)));
    offerTransfer(shell, subjects.progress, () => this.#render());
    shell.click("random", () => shell.open("new"));
    shell.click("past", () => this.showCalendar());
    shell.click("next", () => this.win.settled && this.#next());
    shell.click("open-review", () => this.win.settled && this.review.open(gameScreen.subject, movesOf(subjects.progress.get(gameScreen.subject.id).log)));
    shell.click("print", () => offerPrint(shell, [printable(gameScreen.subject)], () => offerSet(shell)));
    shell.click("to-solver", () => shell.go("solve", `${queryOf(gameScreen.subject.puzzle, gameScreen.subject.badges)}&game=${gameScreen.subject.id}`));
    for (const button of shell.root.querySelectorAll("[data-command]")) {
      button.addEventListener("click", () => gameScreen.run(String(button.getAttribute("data-command"))));
    }
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  #key(event) {
    const command = commandOf(event);
    const onButton = this.shell.root.activeElement?.matches("button, a, summary");
    if (!command || (command === "choose" && onButton)) return false;
    this.#run(command);
    return true;
  }

  /** @param {string} command @returns {void} */
  #run(command) {
    const { shell, gameScreen } = this;
    const { dialog } = shell;
    if (dialog && this.review.run(command)) return;
    if (command === "cancel" && dialog) dialog.close();
    else if (command === "rules") shell.open("guide");
    else if (dialog || this.#screen !== "game") {
      if (command in ARROWS) steer(shell, dialog ?? shell.find(this.#screen), command);
      else if (command === "choose") /** @type {HTMLElement | null} */ (shell.root.activeElement)?.click?.();
    } else if (command === "tools") shell.open("tools");
    else if (command === "cancel" && !gameScreen.game.anchor) this.#leave();
    else gameScreen.run(command);
  }
}
