/** One tab of the Solve page: which document it shows, and how. It knows nothing of the screen, and every part of that watches it. */

/** @import {Cell} from "../shared/types.js" */
/** @import {Doc} from "./document.js" */
/** @import {Memory} from "./document-store.js" */
/** @import {Answer, Ask, Judgement} from "./verdicts.js" */
/** @import {PuzzleState} from "./puzzle-state.js" */
import { History } from "../shared/history.js";
import { linked } from "../shared/link.js";
import { attempt, keepNote, recall, recallNote, remember } from "../shared/settings.js";
import { amended, blank, docOf, edited, stepped } from "./document.js";
import { gapsAmong } from "./gaps.js";
import { keepPreview } from "./picture-store.js";
import { byPlace, guarded, listed, placed } from "./shelf.js";
import { migrated } from "./stored.js";
import { Verdicts } from "./verdicts.js";
import { codeOf, marksKey, workOf } from "./puzzle-state.js";

/** @typedef {"coach" | "doubts" | "steps" | "clues" | "patches" | "size"} Tool */

export const EDITING = ["clues", "patches", "size"];
const OLD_KEY = "patchlens.work";
const MOST_EARLIER = 60; // puzzles that Undo leads back to
const NOTHING = docOf("", workOf({ puzzle: { rule: "area", rows: 6, cols: 6, clues: [] } }));

/** @returns {string} unlike any other. Names sort by age */
export function newName() {
  return `${Date.now()}.${Math.random().toString(36).slice(2, 10)}`;
}

export class Session {
  /** @type {"start" | "boards" | "puzzle"} */
  screen = "start";
  /** @type {Tool} */
  tool = "coach";
  /** @type {Cell | null} */
  selected = null;
  onScreenshot = false;
  /** The document of a game that is being watched, and whether its player wants to be told of a mistake. */
  watched = "";
  telling = false;
  /** The list that the screen of boards shows. */
  list = "";
  /** Counts the puzzles that were opened. */
  loads = 0;
  /** The ids of the puzzles that this tab has shown: past a puzzle's first step, Undo leads to the one before. */
  #trail = new History("");
  /** As it was last seen, for when another tab removes it. */
  #doc = NOTHING;
  #mode = "";
  #clock = 0;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** As the tab was left. @param {Memory} memory @param {Ask} ask */
  constructor(memory, ask) {
    this.memory = memory;
    this.verdicts = new Verdicts(ask, () => this.changed());
    const tab = recallNote("tab", "sessionStorage");
    if ([tab?.past, tab?.future].every(Array.isArray)) {
      Object.assign(this.#trail, { now: tab.now, past: tab.past, future: tab.future });
      this.list = tab.list;
    }
    for (const store of /** @type {const} */ (["sessionStorage", "localStorage"])) this.#migrate(store);
  }

  /** @returns {Doc} */
  get doc() {
    const id = this.#trail.now;
    this.#doc = this.memory.get(id) ?? (this.#doc.id === id ? this.#doc : NOTHING);
    return this.#doc;
  }

  /** @returns {PuzzleState} */
  get work() {
    return this.doc.now;
  }

  /** @returns {boolean} */
  get hinting() {
    return this.doc.hints;
  }

  /** @returns {boolean} whether the verdict on the player's work waits until it is asked for */
  get silent() {
    const work = this.judgement?.work;
    return this.hinting && this.doc.id === this.watched && work !== "done" && !(work === "wrong" && this.telling);
  }

  /** @returns {boolean} whether a game is being watched while another puzzle is open */
  get aside() {
    return Boolean(this.watched) && this.watched !== this.doc.id;
  }

  /** @returns {string} the visitor's own choice, with which each puzzle opens: "hints", "solution", or nothing yet */
  get mode() {
    return recall("mode") || this.#mode;
  }

  /** @returns {Answer | null} */
  get answer() {
    return this.verdicts.answer(this.work);
  }

  /** @returns {Judgement | null} */
  get judgement() {
    return this.verdicts.judgement(this.work);
  }

  /** @returns {Doc[]} the boards that were read together with this one, if there are several */
  get siblings() {
    const boards = this.doc.list ? listed(this.memory.all(), this.doc.list.id) : [];
    return boards.length > 1 ? boards : [];
  }

  /** @returns {{query: string, id: string}} what a history entry holds */
  get address() {
    const { screen, doc } = this;
    if (screen === "puzzle") return { query: `p=${codeOf(doc.now)}${doc.hints ? "&show=hints" : ""}`, id: doc.id };
    return { query: screen === "start" && blank(doc) ? "" : `show=${screen}`, id: screen === "boards" ? this.list : "" };
  }

  /**
   * Shows what an address asks for. Throws an Error that is fit to show.
   * @param {URLSearchParams} query @param {string} [id] that its history entry holds, if it was shown before @returns {void}
   */
  arrive(query, id = "") {
    if (query.has("p")) {
      const { puzzle, badges, hints } = linked(query);
      if (this.memory.get(id)) this.show(id, hints);
      else this.open(workOf({ puzzle, badges }), hints);
    } else {
      const list = id || this.list;
      const boards = query.get("show") === "boards" && listed(this.memory.all(), list).length > 1;
      this.view(boards ? { screen: "boards", list } : { screen: "start" });
    }
  }

  /** @param {() => void} watcher called after every change @returns {void} */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {void} */
  changed() {
    const { work, work: { puzzle }, selected, list } = this;
    const usable = this.tool === "clues" || this.tool === "patches";
    if (selected && !(usable && selected[0] < puzzle.rows && selected[1] < puzzle.cols)) this.selected = null;
    if (this.screen === "puzzle") this.verdicts.follow(work);
    const { now, past, future } = this.#trail;
    keepNote("tab", { now, past: past.slice(-MOST_EARLIER), future, list }, "sessionStorage");
    for (const watcher of this.#watchers) watcher();
  }

  /** @param {Partial<Pick<Session, "screen" | "tool" | "selected" | "onScreenshot" | "list" | "telling">>} changes @returns {void} */
  view(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  /** The visitor's choice, for the puzzle that shows and for those to come. @param {string} mode @returns {void} */
  choose(mode) {
    this.#mode = mode;
    remember("mode", mode);
    if (this.screen === "puzzle") this.#put({ ...this.doc, hints: mode === "hints" }, true);
    this.view({ tool: "coach" });
  }

  /** The one way in which the document that shows is changed. @param {(doc: Doc) => Doc} action @returns {void} */
  act(action) {
    const before = this.doc;
    const after = action(before);
    const hidden = !after.hints && codeOf(after.now) !== codeOf(before.now) && guarded(this.memory.all(), codeOf(after.now));
    if (after !== before) this.#put(hidden ? { ...after, hints: true } : after);
    this.changed();
  }

  /** One step that can be undone. @param {Partial<PuzzleState> | null} changes @returns {void} */
  edit(changes) {
    if (changes) this.#trail.future = [];
    this.act((doc) => edited(doc, changes));
  }

  /** @param {Partial<PuzzleState>} changes that are no step of their own @returns {void} */
  amend(changes) {
    this.act((doc) => amended(doc, changes));
  }

  /** @param {"undo" | "redo"} direction @returns {boolean} */
  canStep(direction) {
    const side = direction === "undo" ? "past" : "future";
    return this.doc[side].length > 0 || this.#trail[side].some((id) => this.memory.get(id));
  }

  /** @param {"undo" | "redo"} direction @returns {void} */
  step(direction) {
    if (this.doc[direction === "undo" ? "past" : "future"].length) this.act((doc) => stepped(doc, direction));
    else if (this.canStep(direction)) {
      do this.#trail[direction]();
      while (!this.memory.get(this.#trail.now));
      this.changed();
    }
  }

  /** Files a puzzle that was read, and does not show it. @param {PuzzleState} fresh @param {boolean} hints @param {Doc["list"]} list @returns {Doc} */
  file(fresh, hints, list) {
    const doc = placed(this.memory.all(), fresh, { id: newName(), hints: hints || this.mode === "hints", list });
    return this.#put(doc, doc.hints);
  }

  /** @param {PuzzleState} fresh @param {boolean} [hints] whether it comes with a wish for them @returns {void} */
  open(fresh, hints = false) {
    this.show(this.file(fresh, hints, null).id);
    this.memory.tidy();
  }

  /**
   * A sheet that the camera has seen joins the list, and shows. It is never taken for an earlier one, as a class's
   * sheets may all hold one puzzle.
   * @param {PuzzleState} fresh @param {boolean} [afresh] whether it begins a list @param {boolean} [hints] @returns {Doc}
   */
  collect(fresh, afresh = false, hints = false) {
    if (afresh || !this.list) this.list = newName();
    const boards = listed(this.memory.all(), this.list);
    const others = [...boards, ...gapsAmong(boards)].sort(byPlace);
    const list = { id: this.list, at: [(others.at(-1)?.list?.at[0] ?? -1) + 1, 1, 0], name: `sheet ${others.length + 1}` };
    keepPreview(fresh.shot?.original);
    this.show(this.file({ ...fresh, read: { ...fresh.read, source: "" } }, hints, list).id);
    this.memory.tidy();
    return this.doc;
  }

  /** A puzzle, as it was left. @param {string} id @param {boolean} [hints] whether to hide its solution @returns {void} */
  show(id, hints = false) {
    const doc = this.memory.get(id);
    if (!doc) return;
    if (id !== this.#trail.now) {
      if (blank(this.doc)) this.#trail.now = id;
      else this.#trail.push(id);
      this.loads++;
    }
    this.#put({ ...doc, hints: doc.hints || hints }, hints);
    this.view({ screen: "puzzle", tool: "coach" });
  }

  /** @param {Doc[]} docs @returns {() => void} brings them back */
  discard(docs) {
    for (const doc of docs) this.memory.remove(doc);
    this.#doc = NOTHING;
    this.changed();
    return () => {
      for (const doc of docs) this.memory.put(doc);
      this.changed();
    };
  }

  /** Whether a solution may show is said of the puzzle, so other boards with the same clues follow. @param {Doc} doc @param {boolean} [said] whether it has just been @returns {Doc} */
  #put(doc, said = false) {
    const twins = said ? this.memory.all().filter((other) => other.hints !== doc.hints && codeOf(other.now) === codeOf(doc.now)) : [];
    for (const twin of twins) this.memory.put({ ...twin, hints: doc.hints });
    this.#clock = Math.max(this.#clock + 1, Date.now());
    const touched = { ...doc, touched: this.#clock };
    this.memory.put(touched);
    return touched;
  }

  /** A tab's own copy had its steps, and the shared one just its latest state. @param {"sessionStorage" | "localStorage"} store @returns {void} */
  #migrate(store) {
    const old = migrated(attempt(() => window[store].getItem(OLD_KEY)) ?? "");
    if (!old) return;
    const { docs, at } = old;
    /** @type {(work: PuzzleState) => string} */
    const key = (work) => `${codeOf(work)} ${work.shot?.crop} ${marksKey(work)}`;
    const copy = store === "localStorage" && this.memory.all().some(({ now }) => key(now) === key(docs[at].now));
    const fresh = copy ? [] : docs.filter(({ id }) => !this.memory.get(id));
    const saved = fresh.map((doc) => this.memory.put({ ...doc, hints: doc.hints || this.mode === "hints", touched: Date.now() - Number(doc !== docs[at]) }));
    const ids = docs.map(({ id }) => id);
    if (store === "sessionStorage" && fresh.length) Object.assign(this.#trail, { now: ids[at], past: ids.slice(0, at), future: ids.slice(at + 1).reverse() });
    if (!saved.includes(false)) window[store].removeItem(OLD_KEY);
  }
}
