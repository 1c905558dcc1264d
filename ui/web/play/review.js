/** The review of a game: its moves over time, the places that cost the most, and practice at each of them. */

/** @import {Offer} from "../core/notices.js" */
/** @import {Patch, Stage} from "../core/types.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {Move} from "../storage/progress.js" */
/** @import {Exercise} from "./drill.js" */
/** @import {Subject} from "./subjects.js" */
import { Board } from "../board/board.js";
import { deck, stageWords } from "../board/cards.js";
import { marksOf, refereed } from "../board/scene.js";
import { allBadges, badgeColours } from "../core/badges.js";
import { ask, Task } from "../core/requests.js";
import { say } from "../core/words.js";
import { button, buttonsFor, whileSlow } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { strip, weekdays } from "./charts.js";
import { Drill } from "./drill.js";

/**
 * @typedef {{move: number, cost: number, title: string, played: Patch[], argument: string | null, argument_name: string, stages: Stage[]}} Place
 * @typedef {{verdicts: string[], places: Place[], solution: Patch[]}} Findings
 */

/** @param {Child[]} buttons @returns {View} */
const row = (...buttons) => h("div.row.even", buttons);

export class Review {
  /** Counts the changes of what the sheet shows. */
  turn = 0;
  /** @type {() => Child} */
  #view = () => null;
  /** A drill's. @type {Board | null} */
  #board = null;
  /** @type {Task<void>} */
  #task = new Task();
  /** @type {Findings} */
  #findings = { verdicts: [], places: [], solution: [] };

  /** @param {Shell} shell @param {Subject} subject @param {Move[]} moves */
  constructor(shell, subject, moves) {
    this.shell = shell;
    this.subject = subject;
    this.moves = moves;
    const body = () => h("div.stack", { key: this.turn }, this.#view());
    shell.open({ id: "review", kind: "reasons", title: () => say("page.review"), body, closed: () => this.#task.cancel() });
    this.#lookBack();
  }

  /** @param {string} command @returns {boolean} whether the practice board took it */
  run(command) {
    if (!this.#board?.focused) return false;
    const { anchor, cursor, hand } = this.#board.gesture;
    const leaves = command === "ArrowDown" && !anchor && cursor?.[0] === hand().puzzle.rows - 1; // a controller's way to the buttons
    return !leaves && this.#board.run(command);
  }

  /** @param {() => Child} view @param {Board | null} [board] */
  #show(view, board = null) {
    this.#task.cancel();
    this.turn++;
    this.#view = view;
    this.#board = board;
    this.shell.focus("#review > .stack :is([tabindex], button)");
    this.shell.after(() => this.shell.find("#review")?.scrollTo(0, 0));
  }

  /** @param {string} text @param {(signal: AbortSignal) => Promise<void>} job @param {() => Child} ways after a failure */
  #await(text, job, ways) {
    const waiting = () => [h("p.soft", { role: "status", tabindex: -1 }, text), whileSlow(this.#task)];
    this.#show(() => (this.#task.failure ? [h("p", { role: "alert" }, this.#task.failure), ways()] : waiting()));
    this.#task.run(job);
  }

  #lookBack() {
    const job = async (/** @type {AbortSignal} */ signal) => {
      this.#findings = await ask("review", { puzzle: this.subject.puzzle, moves: this.moves }, signal);
      this.#overview();
    };
    this.#await(say("recap.waiting"), job, () => row(button("", say("page.try-again"), () => this.#lookBack())));
  }

  #overview() {
    const { verdicts, places, solution } = this.#findings;
    const { subject } = this;
    const list = places.map((place, index) => {
      const face = [h("b", `${index + 1}. ${place.title}`), place.argument && h("span.soft", ` ${place.argument_name}`)];
      return button(".place", face, () => this.#tell(place, { ...subject, ...place, solution }, place.title));
    });
    this.#show(() => [strip(this.moves, verdicts, places), list, subject.daily && weekdays(subject.daily)]);
  }

  /** What there was to see. @param {Place} place @param {Exercise} exercise @param {string} [title] */
  #tell(place, exercise, title) {
    const { played, stages } = exercise;
    const cards = stages.length ? deck({ ...exercise, patches: refereed(exercise, played) }, stages) : () => h("p", say("recap.no-hint"));
    this.#show(() => [
      title && h("h3", { tabindex: -1 }, title),
      cards(),
      this.#ways(place, [say("drill.start"), () => this.#practise(place, exercise)]),
    ]);
  }

  /** @param {Place} place @param {Exercise} exercise */
  #practise(place, exercise) {
    const drill = new Drill(exercise);
    const board = new Board(drill.gesture);
    this.#show(() => {
      const { text, stage } = drill.verdict;
      const scene = { ...exercise, patches: refereed(exercise, drill.patches), marks: drill.gesture.draft ? [] : marksOf(stage) };
      return [
        h(
          "div.stack.beside-board",
          h("div#drill.reasons-board", board.view(scene, say("board.keys-to-drill")), board.zoomButton(exercise.puzzle)),
          h("p#drill-words.reasons-words", { role: "status", tabindex: 0 }, stageWords({ ...stage, text })),
        ),
        this.#ways(place, [say("drill.show-me"), () => this.#tell(place, exercise)]),
      ];
    }, board);
  }

  /** @param {Place} place @param {Offer} middle @returns {View} */
  #ways(place, middle) {
    const { subject } = this;
    const job = async (/** @type {AbortSignal} */ signal) => {
      const made = await ask("practice", { puzzle: subject.puzzle, argument: place.argument }, signal);
      this.#practise(place, { ...made, badges: badgeColours(subject) ? allBadges(made.puzzle) : {} });
    };
    const more = () => this.#await(say("drill.making"), job, () => this.#ways(place, null));
    return row(
      buttonsFor([[say("page.back"), () => this.#overview()], middle]),
      place.argument && button(".primary", say("drill.more"), more),
    );
  }
}
