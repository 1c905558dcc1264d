/** The Play page: switches between the list of puzzles and a game, and sends each command to whatever is in front. */

/** @import {Shell} from "../shell/shell.js" */
/** @import {Child} from "../shell/view.js" */
/** @import {Move} from "../storage/progress.js" */
/** @import {Catalogue, Subject} from "./subjects.js" */
import { Board } from "../board/board.js";
import { showCases } from "../board/cards.js";
import { ARROWS, commandOf } from "../board/gesture.js";
import { marksOf } from "../board/scene.js";
import { changed } from "../core/changes.js";
import { linked } from "../core/link.js";
import { complain, notice, notify } from "../core/notices.js";
import { ask, Task } from "../core/requests.js";
import { say, sentences } from "../core/words.js";
import { noticeView } from "../shell/controls.js";
import { ignoreStrayTaps } from "../shell/taps.js";
import { h } from "../shell/view.js";
import { noteHelp, progressOf, updateProgress } from "../storage/progress.js";
import { showCalendar } from "./calendar.js";
import { followController, steer } from "./controller.js";
import { dayOf, latestDay } from "./days.js";
import { Game } from "./game.js";
import { clockText, gameScene, gameView, leaveButton, showTools } from "./game-view.js";
import { guide } from "./guide.js";
import { homeView } from "./home-view.js";
import { offerRandom } from "./making.js";
import { Records } from "./records.js";
import { Review } from "./review.js";
import { DAILY_GAMES, Subjects, watchedGames } from "./subjects.js";
import { showWin } from "./win.js";

const TICK_MILLISECONDS = 250;

/** @param {Shell} shell */
export async function mount(shell) {
  /** @type {Page | undefined} */
  let page;
  shell.show({
    view: () => page?.view() ?? h("div.bar.notices", noticeView()),
    follow: () => page?.follow(),
    guide: () => guide(shell),
    home: () => page?.goHome(),
  });
  const catalogue = await ask("atlas").catch((error) => notify(error.message, [[say("page.try-again"), () => location.reload()]]));
  if (catalogue && !shell.life.aborted) page = new Page(shell, catalogue);
}

export class Page {
  /** Whether a controller is in use, so that the focus must always show. */
  steered = false;
  /** @type {{game: Game, board: Board, fromAtlas: boolean} | null} */
  #playing = null;
  /** The daily puzzle that is on its way. @type {Task<void>} */
  #making = new Task();
  /** @type {Task<void>} */
  #stocking = new Task();
  /** @type {Review | null} */
  #review = null;
  /** Counts the changes of screen. */
  #turn = 0;
  /** Whether the browser's present history entry is the list. Games share one entry above it. */
  #atHome = false;

  /** @param {Shell} shell @param {Catalogue} catalogue */
  constructor(shell, catalogue) {
    this.shell = shell;
    this.subjects = new Subjects(catalogue);
    this.records = new Records(shell, this.subjects.charts, (chart, text) => {
      if (shell.sheet?.id === "won" && this.#playing?.game.subject.id === chart.id) return;
      notify(sentences(say("record.sent", { name: chart.name }), text), [], "good");
    });
    ignoreStrayTaps(shell, () => `play ${this.#turn} ${this.#review?.turn} ${shell.sheet?.id}`);
    shell.listen("keydown", (event) => {
      const command = commandOf(event);
      if (!command || shell.typing || (command === "choose" && shell.root.activeElement?.matches("button, a, summary"))) return;
      event.preventDefault();
      this.run(command);
    });
    followController(shell.life, (command) => {
      this.steered = true;
      this.run(command);
    });
    for (const type of ["visibilitychange", "pagehide", "pageshow"])
      shell.listen(type, () => this.#playing?.game.runClock(type !== "pagehide" && !document.hidden));
    let time = "";
    const ticking = setInterval(() => {
      const now = this.#playing ? clockText(this.#playing.game) : dayOf();
      if (now !== time) changed();
      time = now;
    }, TICK_MILLISECONDS);
    shell.life.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#playing?.game.runClock(false);
    });
    shell.followHistory((query) => this.#arrive(query));
    this.#arrive(shell.query);
  }

  goHome() {
    if (!this.#atHome) this.leave();
  }

  /** @param {Subject} subject @param {boolean} [fromAtlas] which is then where the list opens */
  play(subject, fromAtlas = this.#playing?.fromAtlas ?? false) {
    this.#show(subject.query);
    const game = new Game(subject, this.records, (replay) => showWin(this, subject, replay));
    const board = new Board(game.gesture);
    this.#playing = { game, board, fromAtlas };
    game.runClock(!document.hidden);
    this.shell.after(() => this.shell.sheet || board.focus());
  }

  /** @param {string} game @param {string} day */
  playDaily(game, day) {
    this.#show(String(new URLSearchParams({ daily: game, day })));
    this.#making.run(async (signal) => {
      const outcome = await this.subjects.daily(game, day).catch((/** @type {Error} */ error) => error);
      if (signal.aborted) return;
      if (!(outcome instanceof Error)) return this.play(outcome);
      complain(outcome);
      this.leave();
    });
  }

  offerRandom() {
    offerRandom(this.shell, (made) => this.play(this.subjects.ofPuzzle(made)));
  }

  /** After a daily puzzle comes the day's other one, then the calendar. @param {Subject} subject that was won */
  next({ id, difficulty, daily }) {
    const other = daily && DAILY_GAMES.find((game) => !progressOf(`${game}-${daily.day}`).solved);
    this.shell.close();
    if (difficulty) this.play(this.subjects.nextChart(id));
    else if (!daily) this.offerRandom();
    else if (other) this.playDaily(other, daily.day);
    else showCalendar(this, daily.game);
  }

  /** Goes back to the list's own history entry, if it has one, so that none piles up. */
  leave() {
    if (!history.state?.overHome) return this.#show("");
    history.replaceState({ ...history.state, overHome: false }, ""); // a second press must not go back again
    history.back();
  }

  /** @param {Subject} subject @param {Move[]} moves */
  showReview(subject, moves) {
    this.#review = new Review(this.shell, subject, moves);
  }

  /** A review shows patches of the solution, which is help for a game of the same puzzle here. @param {string} id */
  reviewWatched(id) {
    const game = watchedGames().find(({ subject }) => subject.id === id);
    if (!game) return notify(say("recap.not-watched"));
    const here = this.subjects.ofPuzzle(game.subject).id;
    noteHelp(id, here === id ? null : here);
    this.showReview(game.subject, game.moves);
  }

  /** @param {string} command of a key, a controller or a button */
  run(command) {
    const { shell } = this;
    const { sheet } = shell;
    const playing = this.#playing;
    changed();
    if (sheet?.id === "review" && this.#review?.run(command)) return;
    if (command === "cancel" && sheet) shell.close();
    else if (command === "rules") shell.open(guide(shell));
    else if (sheet || !playing) {
      if (command in ARROWS) steer(shell, shell.find(sheet ? "dialog" : "main"), command);
      else if (command === "choose") /** @type {HTMLElement | null} */ (shell.root.activeElement)?.click?.();
    } else if (playing.board.run(command) || playing.game.run(command)) return;
    else if (command === "tools") showTools(this);
    else if (command === "cancel") this.leave();
    else if (command === "cases") showCases(shell, gameScene(playing.game), playing.game.walker.stage);
  }

  /** Leaves whatever shows. @param {string} query of the game to come; empty for the list */
  #show(query) {
    const { shell } = this;
    const left = this.#playing;
    if (this.#atHome && query) history.pushState({ ...history.state, overHome: true }, "");
    if (this.#atHome || notice?.tone === "good") notify("");
    left?.game.runClock(false);
    left?.game.walker.task.cancel();
    this.#making.cancel();
    this.#playing = null;
    this.#atHome = !query;
    this.#turn++;
    shell.setAddress(query);
    shell.after(() => {
      const card = !query && left?.fromAtlas ? shell.find(`#${CSS.escape(left.game.subject.id)}`) : null;
      card?.closest("details")?.toggleAttribute("open", true);
      (card ?? shell.root.host).scrollIntoView(card ? { block: "center" } : true);
      card?.focus();
    });
  }

  /** @param {URLSearchParams} query */
  #arrive(query) {
    const [id, code, game, watched] = ["chart", "p", "daily", "review"].map((name) => query.get(name));
    const chart = this.subjects.charts.find((other) => other.id === id);
    if (this.#atHome && String(query)) history.replaceState({ ...history.state, overHome: true }, ""); // by Forward
    this.#atHome = false;
    try {
      if (chart) this.play(chart);
      else if (code !== null) this.#playLink(this.subjects.ofPuzzle(linked(query)));
      else if (game !== null) this.playDaily(game, query.get("day") ?? dayOf());
      else if (id !== null) throw new Error(say("atlas.no-chart"));
      else {
        this.#show("");
        if (watched !== null) this.reviewWatched(watched);
      }
    } catch (error) {
      this.#show("");
      complain(error);
    }
  }

  /** It opens at once. If it turns out to be a daily puzzle, the game goes on as that. @param {Subject} subject */
  #playLink(subject) {
    this.play(subject);
    if (subject.daily || subject.difficulty) return;
    this.#making.run(async (signal) => {
      const { game, day } = await ask("daily", { puzzle: subject.puzzle, day: latestDay() }, signal);
      const daily = game && (await this.subjects.daily(game, day));
      const { patches, solved, assisted, wrong } = progressOf(subject.id);
      if (!daily || signal.aborted || solved || (patches.length && progressOf(daily.id).patches.length)) return;
      updateProgress(daily.id, patches.length ? { patches, assisted, wrong, spent: this.#playing?.game.elapsed } : { assisted });
      this.play(daily);
      updateProgress(subject.id, { shelved: true });
    });
  }

  follow() {
    const playing = this.#playing;
    // A failure is told when a day's card is pressed, which asks again.
    if (this.#atHome) this.#stocking.follow(dayOf(), () => this.subjects.stock(dayOf()));
    playing?.game.walker.settle();
    if (playing) queueMicrotask(() => playing.board.reveal(marksOf(playing.game.walker.stage)));
  }

  /** @returns {Child} */
  view() {
    if (this.#playing) return gameView(this, this.#playing.game, this.#playing.board);
    if (this.#atHome) return homeView(this);
    const text = say("page.making");
    return h(
      "main#making.game.stack",
      h("div.title", leaveButton(this)),
      h("div.making", { role: "status" }, h("p.soft", text), h("progress", { "aria-label": text })),
    );
  }
}
