/** Asks the coach about the position when that is wanted, and walks through its stages. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Cell, Patch, Stage} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @import {Lesson, PuzzleState} from "./puzzle-state.js" */
import { among, cellName, clueAt, contentName, holds, overlap } from "../shared/puzzle.js";
import { ask } from "../shared/server.js";
import { following, hasMarks, stateKey } from "./puzzle-state.js";

/** The button that leads to each kind of stage. @type {Record<string, string>} */
const LEADS = { which: "Show me where", look: "Where to look", why: "Why?", place: "Show the patch", remove: "Take it off" };

/** @param {Stage} stage @returns {boolean} */
function changesBoard({ place, remove, erase }) {
  return Boolean(place || remove.length || erase?.length);
}

/** @param {Stage} coming @param {Stage | undefined} shown @returns {string} what the button says */
function leadTo({ kind, remove, erase = [] }, shown) {
  if (kind === shown?.kind) return "Go on";
  return kind === "remove" && remove.length + erase.length > 1 ? "Take them off" : LEADS[kind];
}

/** @param {PuzzleState} work @param {Cell} cell of a clue @param {Patch} patch @param {boolean} only whether there is no other solution @returns {Lesson} */
function revealing({ puzzle, played, doubts }, cell, patch, only) {
  const remove = played.filter((other) => overlap(other, patch));
  const caveat = doubts.length ? "If the clues were read rightly, the" : only ? "The" : "In one of the solutions, the";
  const replaced = remove.length ? " It takes the place of what you had drawn there." : "";
  const text = `${caveat} ${contentName(clueAt(puzzle, cell))} takes this ${patch[2]} × ${patch[3]}.${replaced}`;
  const stage = { kind: "place", title: "Its patch", text, where: `It begins at ${cellName(patch)}.`, marks: [{ kind: "patch", patch }], remove, place: patch };
  return { state: "revealed", stages: [stage], at: 0, before: null };
}

export class Coach {
  waiting = false;
  failure = "";
  /** Counts the taps on clues. */
  reveals = 0;
  /** What the last request was about. @type {{state: string, lesson: Lesson | null} | null} */
  #asked = null;
  #asking = new AbortController();
  /** The kinds of stage at which the coming hint opens. @type {string[]} */
  #wanted = [];

  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.click("hint-next", () => this.next());
    shell.click("hint-back", () => this.#back());
    shell.click("why", () => {
      session.choose("hints");
      this.skipTo(["why", "which"]);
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

  /** Whoever takes a hint has chosen hints, unless they have said otherwise. @returns {void} */
  next() {
    const { session, session: { work, work: { lesson } } } = this;
    if (!session.mode) session.choose("hints");
    if (session.tool !== "coach") session.view({ tool: "coach" });
    const stage = lesson?.stages[lesson.at + 1];
    if (!lesson || !stage) {
      if (!this.waiting) this.retry();
    } else if (changesBoard(stage)) session.edit(following(work, { ...lesson, at: lesson.at + 1 }));
    else session.amend({ lesson: { ...lesson, at: lesson.at + 1 } });
  }

  /** @param {string[]} kinds of stage in the hint about a mistake: the first that it has is shown @returns {void} */
  skipTo(kinds) {
    const [lesson, { screen, hinting, judgement }] = [this.#current, this.session];
    if (screen !== "puzzle" || !hinting || judgement?.work !== "wrong") return;
    if (lesson) this.session.amend({ lesson: { ...lesson, at: placeOf(lesson, kinds) } });
    else {
      if (!this.waiting) this.retry();
      this.#wanted = kinds;
    }
  }

  /** @returns {void} */
  retry() {
    this.#ask();
    this.session.changed();
  }

  /** Draws one clue's patch, or takes back the one that was just asked for. @param {Cell} cell @returns {boolean} false if the cell is to be edited instead */
  reveal(cell) {
    const { session, session: { answer, hinting, work, work: { puzzle, doubts, played, lesson } } } = this;
    const patch = answer?.patches.find((candidate) => holds(candidate, cell));
    const doubted = doubts.some(({ row, col }) => row === cell[0] && col === cell[1]);
    if (!hinting || !patch || doubted || !clueAt(puzzle, cell)) return false;
    this.reveals++;
    if (!among(played, patch)) session.edit(following(work, revealing(work, cell, patch, answer?.status === "unique")));
    else if (lesson?.state === "revealed" && among(played.slice(-1), patch)) this.#back();
    return true;
  }

  /** @returns {Lesson | null} unless it has changed the board, and so speaks of an earlier position */
  get #current() {
    const { lesson } = this.session.work;
    return lesson && !changesBoard(lesson.stages[lesson.at]) ? lesson : null;
  }

  /** @returns {string} */
  get #state() {
    return `${this.session.doc.id} ${stateKey(this.session.work)}`;
  }

  /** @returns {void} */
  #back() {
    const { session, session: { doc, work: { lesson } } } = this;
    if (lesson && this.#current) session.amend({ lesson: lesson.at ? { ...lesson, at: lesson.at - 1 } : lesson.before });
    else if (doc.past.length) session.step("undo");
  }

  /** Drops a request about other work. Asks unbidden only about a position. @returns {void} */
  #follow() {
    const { work, answer, hinting, silent, tool, screen } = this.session;
    if (this.#asked && (this.#asked.lesson !== work.lesson || this.#asked.state !== this.#state)) {
      this.#asking.abort();
      [this.#asked, this.waiting, this.failure, this.#wanted] = [null, false, "", []];
    }
    const wanted = screen === "puzzle" && hinting && !silent && tool !== "patches" && !work.lesson && hasMarks(work);
    if (wanted && !this.#asked && answer?.patches.length) this.#ask();
  }

  /** @returns {Promise<void>} */
  async #ask() {
    const { session, session: { work } } = this;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    [this.#asked, this.waiting, this.failure] = [{ state: this.#state, lesson: work.lesson }, true, ""];
    try {
      const { state, stages } = await ask("hint", session.verdicts.request(work), signal);
      this.#follow(); // another tab may have moved on
      signal.throwIfAborted();
      const lesson = { state, stages, at: 0, before: work.lesson && !this.#current ? { ...work.lesson, before: null } : null };
      session.amend({ lesson: { ...lesson, at: placeOf(lesson, this.#wanted) } });
    } catch (error) {
      if (signal.aborted) return;
      [this.waiting, this.failure] = [false, /** @type {Error} */ (error).message];
      session.changed();
    }
  }

  /** @returns {void} */
  #render() {
    const { shell, waiting, session: { answer, judgement, hinting, doc, work, work: { lesson } } } = this;
    const coming = lesson?.stages[lesson.at + 1];
    const finished = lesson?.state === "finished" && !coming;
    const lead = coming ? leadTo(coming, this.stage) : finished ? (work.unread.length ? "No more hints" : "All done") : lesson ? "Next hint" : "Give me a hint";
    const next = shell.find("hint-next");
    if (next.textContent !== (waiting ? "Thinking…" : lead)) next.textContent = waiting ? "Thinking…" : lead;
    next.setAttribute("aria-busy", waiting);
    next.disabled = finished || !answer?.patches.length;
    const earlier = this.#current ? lesson?.at || lesson?.before || !hasMarks(work) : doc.past.length;
    next.toggleAttribute("data-plain", !waiting && !coming && !finished); // its label says no more than "hint"
    shell.find("hint-back").disabled = !lesson || !earlier;
    for (const id of ["hint-next", "hint-back"]) shell.find(id).hidden = !hinting;
    shell.find("why").hidden = hinting || judgement?.work !== "wrong";
  }
}

/** @param {Lesson} lesson @param {string[]} kinds @returns {number} the place of the first of them that a hint about a mistake has */
function placeOf({ state, stages, at }, kinds) {
  const places = ["mistake", "conflict"].includes(state) ? kinds.map((wanted) => stages.findIndex(({ kind }) => kind === wanted)) : [];
  return places.find((place) => place >= 0) ?? at;
}
