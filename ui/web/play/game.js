/** One game: its moves, clock and hints. It knows nothing of the screen. Every move starts from the saved board, and is saved at once. */

/** @import {Hand} from "../board/gesture.js" */
/** @import {Patch} from "../core/types.js" */
/** @import {Lesson} from "../core/walker.js" */
/** @import {Records} from "./records.js" */
/** @import {Subject} from "./subjects.js" */
import { Gesture } from "../board/gesture.js";
import { gameName } from "../core/badges.js";
import { codeOf, queryOf } from "../core/link.js";
import { among, clearOf, onBoard, same, solves } from "../core/puzzle.js";
import { ask } from "../core/requests.js";
import { advanced, stepped } from "../core/undo.js";
import { applied, Walker } from "../core/walker.js";
import { logPlay } from "../storage/game-log.js";
import { keepMoves, recallMoves } from "../storage/moves.js";
import { helped, progressOf, updateProgress } from "../storage/progress.js";
import { punctual } from "./days.js";

const NO_HELP = ["undecided", "unsolvable"]; // the coach's states that give nothing away

export class Game {
  erasing = false;
  gesture = new Gesture(() => this.#hand);
  /** @type {Lesson | null} */
  #lesson = null;
  /** Since when this window has shown the game, and when the game would have begun had it always shown. @type {{since: number, zero: number} | null} */
  #shown = null;

  /** @param {Subject} subject @param {Pick<Records, "start" | "finish" | "withdraw">} records @param {(replay: boolean) => void} won */
  constructor(subject, records, won) {
    const { id, puzzle, difficulty } = subject;
    this.subject = subject;
    this.records = records;
    this.won = won;
    const assisted = progressOf(id).assisted || helped().includes(codeOf(puzzle));
    if (progressOf(id).opened === null && !assisted && difficulty) records.start(id);
    const kept = difficulty ? {} : { link: queryOf(subject), spent: this.elapsed };
    updateProgress(id, { opened: Date.now(), touched: Date.now(), shelved: undefined, assisted, ...kept });
    /** @type {import("../storage/moves.js").Boards} */
    this.steps = recallMoves(id) ?? { now: this.#saved, past: [], future: [] };
    this.walker = new Walker({
      key: () => `${id} ${this.patches}`,
      ask: (signal) => ask("hint", { puzzle, played: this.patches }, signal),
      lesson: () => this.#lesson,
      show: (lesson) => this.#learn(lesson),
      follow: (lesson) => {
        const stage = lesson.stages[lesson.at];
        this.#learn(lesson);
        this.#move(applied(this.patches, stage));
        // A won board needs no marks, and advice to take a patch off is stale once it is off.
        this.#lesson = this.solved || stage.kind === "remove" ? null : lesson;
      },
    });
    this.gesture.place([0, 0]);
    logPlay(id, null, this.patches); // so that the review starts from the patches that came with it
  }

  /** @returns {Patch[]} */
  get #saved() {
    return progressOf(this.subject.id).patches.filter((patch) => onBoard(this.subject.puzzle, patch));
  }

  /** @returns {Patch[]} a board that another tab, the solver or an import has saved is taken over, as a step */
  get patches() {
    const saved = this.#saved;
    if (!same(saved, this.steps.now)) {
      this.steps = advanced(this.steps, saved);
      this.#lesson = null;
    }
    return this.steps.now;
  }

  /** @returns {boolean} */
  get solved() {
    return solves(this.subject.puzzle, this.patches);
  }

  /** @returns {Patch[]} those on the board that the solver had found wrong */
  get wrong() {
    return this.solved ? [] : (progressOf(this.subject.id).wrong ?? []).filter((patch) => among(this.patches, patch));
  }

  /** @returns {number} milliseconds. A chart's time runs on from its first opening, as the server's does; any other stops while it is out of sight */
  get elapsed() {
    const { opened, spent } = progressOf(this.subject.id);
    const whole = Math.max(0, Date.now() - (opened ?? Date.now()));
    if (this.subject.difficulty) return whole;
    return this.#shown ? Math.max(spent ?? 0, Date.now() - this.#shown.zero) : (spent ?? whole);
  }

  /** @param {boolean} seen whether the game is on the screen from now on */
  runClock(seen) {
    if (this.#shown) {
      logPlay(this.subject.id, this.#shown.since);
      updateProgress(this.subject.id, this.#time);
    }
    this.#shown = seen ? { since: Date.now(), zero: Date.now() - this.elapsed } : null;
  }

  /** @param {string} command @returns {boolean} whether it is one of a game's, beside those of its board */
  run(command) {
    const { gesture, patches } = this;
    const { puzzle } = this.subject;
    if (command === "undo" || command === "redo") this.#save(stepped(this.steps, command));
    else if (command === "restart") this.#erase([0, 0, puzzle.rows, puzzle.cols]);
    else if (command === "hint" && this.solved) this.won(false);
    else if (command === "hint") this.walker.next();
    else if (command !== "eraser") return false;
    this.erasing = command !== "hint" && patches.length > 0 && this.patches.length > 0 && this.erasing !== (command === "eraser");
    gesture.place(gesture.cursor);
    return true;
  }

  /** @returns {{spent?: number}} */
  get #time() {
    return this.subject.difficulty ? {} : { spent: this.elapsed };
  }

  /** @returns {Hand} */
  get #hand() {
    const { subject, patches } = this;
    const hand = { puzzle: subject.puzzle, patches, sweeps: gameName(subject) === "Patches" };
    /** @type {(patch: Patch) => void} */
    const draw = (patch) => among(patches, patch) || this.#move([...clearOf(patches, [patch]), patch]);
    return this.solved ? hand : { ...hand, erasing: this.erasing, draw, erase: (area) => this.#erase(area) };
  }

  /** Only a hint that reaches the screen counts as help. @param {Lesson | null} lesson */
  #learn(lesson) {
    this.#lesson = lesson;
    if (!lesson || NO_HELP.includes(lesson.state)) return;
    updateProgress(this.subject.id, { assisted: true });
    this.records.withdraw(this.subject.id);
  }

  /** @param {Patch} area */
  #erase(area) {
    const kept = clearOf(this.patches, [area]);
    if (kept.length < this.patches.length) this.#move(kept);
    this.erasing &&= kept.length > 0;
  }

  /** @param {Patch[]} patches */
  #move(patches) {
    this.#save(advanced(this.steps, patches));
  }

  /** @param {import("../storage/moves.js").Boards} steps */
  #save(steps) {
    if (steps === this.steps) return;
    const { id, puzzle, difficulty, daily } = this.subject;
    const { solved: replay, opened } = progressOf(id);
    const patches = steps.now;
    const solved = solves(puzzle, patches);
    this.steps = steps;
    this.#lesson = null;
    logPlay(id, this.#shown?.since ?? null, patches);
    const won = solved ? { solved, first: this.elapsed, punctual: daily && punctual(daily.day, opened ?? 0) } : {};
    const { first } = updateProgress(id, { patches, touched: Date.now(), moved: Date.now(), ...this.#time, ...won });
    keepMoves(id, steps);
    if (!solved) return;
    if (difficulty && !replay && first !== null) this.records.finish(id, patches);
    this.won(replay);
  }
}
