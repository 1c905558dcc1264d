/** Asks the coach about the position when that is wanted, and walks through its stages. The words are all the coach's. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Cell, Stage} from "../shared/types.js" */
/** @import {Lesson, Session, Work} from "./session.js" */
import { among, clueAt, holds, same } from "../shared/puzzle.js";
import { ask } from "../shared/server.js";
import { applied } from "../shared/stages.js";

/** The button that leads to each kind of stage. @type {Record<string, string>} */
const LEADS = { which: "Show me where", look: "Where to look", why: "Why?", place: "Show the patch", remove: "Take it off" };

/** @param {Stage} stage @returns {boolean} */
function changesBoard({ place, remove }) {
  return Boolean(place || remove.length);
}

/** @param {Stage} coming @param {Stage | undefined} shown @returns {string} what the button says */
function leadTo({ kind, remove }, shown) {
  if (kind === shown?.kind) return "Go on";
  return kind === "remove" && remove.length > 1 ? "Take them off" : LEADS[kind];
}

export class Coach {
  waiting = false;
  failure = "";
  /** The work that the last request was about. @type {Work | null} */
  #asked = null;
  #asking = new AbortController();

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.click("hint-next", () => this.next());
    shell.click("hint-back", () => this.#back());
    shell.click("why", () => {
      const { alarm } = this;
      if (alarm) session.amend({ lesson: { ...alarm, at: alarm.stages.findIndex(({ kind }) => kind === "why") } });
      session.view({ hinting: true, tool: "coach" });
    });
    shell.life.addEventListener("abort", () => this.#asking.abort());
    session.watch(() => {
      this.#follow();
      this.#render();
    });
  }

  /** @returns {Stage | undefined} what shows among the hints */
  get stage() {
    const { hinting, answer, work: { lesson } } = this.session;
    return hinting && answer ? lesson?.stages[lesson.at] : undefined;
  }

  /** @returns {Lesson | null} what is wrong with the position, which is said even beside the solution */
  get alarm() {
    const lesson = this.#current;
    return lesson && this.session.answer && ["mistake", "conflict"].includes(lesson.state) ? lesson : null;
  }

  /** @returns {void} */
  next() {
    const { session, session: { work: { lesson, played } } } = this;
    if (session.tool !== "coach") session.view({ tool: "coach" });
    const stage = lesson?.stages[lesson.at + 1];
    if (!lesson || !stage) {
      if (!this.waiting) this.retry();
    } else if (changesBoard(stage)) session.edit({ lesson: { ...lesson, at: lesson.at + 1 }, played: applied(played, stage) });
    else session.amend({ lesson: { ...lesson, at: lesson.at + 1 } });
  }

  /** @returns {void} */
  retry() {
    this.#ask();
    this.session.changed();
  }

  /** Shows or hides one clue's patch. @param {Cell} cell @returns {boolean} false if the cell is to be edited instead */
  peek(cell) {
    const { session, session: { answer, hinting, work: { puzzle, doubts, peeked } } } = this;
    const patch = answer?.patches.find((candidate) => holds(candidate, cell));
    const doubted = doubts.some(({ row, col }) => row === cell[0] && col === cell[1]);
    if (!hinting || !patch || doubted || !clueAt(puzzle, cell)) return false;
    session.amend({ peeked: among(peeked, patch) ? peeked.filter((other) => !same(other, patch)) : [...peeked, patch] });
    return true;
  }

  /** @returns {Lesson | null} unless it has changed the board, and so speaks of an earlier position */
  get #current() {
    const { lesson } = this.session.work;
    return lesson && !changesBoard(lesson.stages[lesson.at]) ? lesson : null;
  }

  /** @returns {void} */
  #back() {
    const { session, session: { work: { lesson } } } = this;
    if (!lesson) return;
    if (!this.#current) session.step("undo");
    else session.amend({ lesson: lesson.at ? { ...lesson, at: lesson.at - 1 } : lesson.before });
  }

  /** Drops a request about other work. Asks unbidden only about a position, and beside the solution only if it strays. @returns {void} */
  #follow() {
    const { work, answer, hinting, tool } = this.session;
    if ((/** @type {const} */ (["puzzle", "played", "doubts", "lesson"])).some((part) => work[part] !== this.#asked?.[part])) {
      this.#asking.abort();
      [this.#asked, this.waiting, this.failure] = [null, false, ""];
    }
    if (this.#asked || !answer?.patches.length || !work.played.length || tool === "patches") return;
    if (hinting ? !work.lesson : !this.#current && work.played.some((patch) => !among(answer.patches, patch))) this.#ask();
  }

  /** @returns {Promise<void>} */
  async #ask() {
    const { session, session: { work } } = this;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    [this.#asked, this.waiting, this.failure] = [work, true, ""];
    try {
      const { state, stages } = await ask("hint", { ...session.solved, patches: work.played, doubts: work.doubts }, signal);
      signal.throwIfAborted();
      const before = work.lesson && !this.#current ? { ...work.lesson, before: null } : null;
      session.amend({ lesson: { state, stages, at: 0, before } });
    } catch (error) {
      if (signal.aborted) return;
      [this.waiting, this.failure] = [false, /** @type {Error} */ (error).message];
      session.changed();
    }
  }

  /** @returns {void} */
  #render() {
    const { shell, session: { answer, hinting, history, work: { lesson, played } } } = this;
    const coming = lesson?.stages[lesson.at + 1];
    const finished = lesson?.state === "finished" && !coming;
    const lead = coming && leadTo(coming, this.stage);
    shell.find("hints").hidden = !hinting;
    shell.find("hint-next").textContent = finished ? "All done" : (lead ?? (lesson ? "Next hint" : "Give me a hint"));
    shell.find("hint-next").disabled = finished || !answer?.patches.length;
    const earlier = this.#current ? lesson?.at || lesson?.before || !played.length : history.past.at(-1)?.lesson;
    shell.find("hint-back").disabled = !lesson || !earlier;
    shell.find("why").hidden = !this.alarm;
    shell.find("play").hidden = Boolean(this.alarm);
  }
}
