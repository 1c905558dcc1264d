/** One tab of the Solve page: which document it shows, and how. It knows nothing of the screen. */

/** @import {Doc, Place} from "../core/document.js" */
/** @import {PuzzleState, Seen, Work} from "../core/puzzle-state.js" */
/** @import {Answer, Judgement} from "./verdicts.js" */
import { changed } from "../core/changes.js";
import { blank, docOf, refreshed, reopened } from "../core/document.js";
import { linked } from "../core/link.js";
import { seenOf, workKey, workOf } from "../core/puzzle-state.js";
import { cluesOf, guarded, listed, placed } from "../core/shelf.js";
import { advanced, stepped } from "../core/undo.js";
import { checked } from "../storage/document-format.js";
import { Documents } from "../storage/documents.js";
import { noteGaps, placeOf } from "../storage/gaps.js";
import { fromOneLine } from "../storage/migrations.js";
import { attempt, keepNote, read, recall, recallNote, remember, write } from "../storage/store.js";
import { Verdicts } from "./verdicts.js";

/** @typedef {{hints?: boolean, kept?: boolean, list?: Place}} Wishes for a puzzle that is being opened */
/** @typedef {"coach" | "doubts" | "steps" | "clues" | "patches" | "size"} Tool */

const NOTHING = docOf("", seenOf({ puzzle: { rule: "area", rows: 6, cols: 6, clues: [] } }));

export class Session {
  documents = new Documents();
  verdicts = new Verdicts();
  /** @type {"start" | "boards" | "puzzle"} */
  screen = "start";
  /** @type {Tool} */
  tool = "coach";
  onPicture = false;
  /** The document that shows, and the list that the screen of boards shows. */
  id = "";
  list = "";
  /** The document whose doubts were left for later. */
  postponed = "";
  /** The document that a live view follows, and whether its board is out of view. */
  followed = "";
  unseen = false;
  /** Counts the puzzles that were opened. */
  loads = 0;
  /** As it was last seen, for when another tab removes it. */
  #doc = NOTHING;
  #clock = 0;

  constructor() {
    const { now = "", list = "" } = recallNote("tab", "sessionStorage") ?? {};
    this.id = now;
    this.list = list;
    for (const area of /** @type {const} */ (["sessionStorage", "localStorage"])) this.#migrate(area);
  }

  /** @returns {Doc} */
  get doc() {
    this.#doc = this.documents.get(this.id) ?? (this.#doc.id === this.id ? this.#doc : NOTHING);
    return this.#doc;
  }

  /** @returns {Work} the person's own, which no hint has changed */
  get work() {
    return workOf(this.doc.now);
  }

  /** @returns {string} the visitor's own choice, with which each puzzle opens: "hints", "solution", or nothing yet */
  get mode() {
    return recall("mode");
  }

  /** @returns {boolean} */
  get editing() {
    return ["clues", "patches", "size"].includes(this.tool);
  }

  /** @returns {boolean} whether the doubts show. They come unasked, unless a hint is open or they were left for later */
  get checking() {
    const { tool, doc } = this;
    const unasked = tool === "coach" && this.postponed !== doc.id && !(doc.hints && doc.now.lesson);
    return this.work.doubts.length > 0 && (tool === "doubts" || unasked);
  }

  /** @returns {boolean} whether the verdict on a watched game waits until it is asked for */
  get silent() {
    const { hints, quiet, id } = this.doc;
    const work = this.judgement?.work;
    return Boolean(hints && quiet) && work !== "done" && !(work === "wrong" && id === this.followed && recall("tell"));
  }

  /** @returns {Answer | null} */
  get answer() {
    return this.verdicts.answer(this.work);
  }

  /** @returns {Judgement | null} */
  get judgement() {
    return this.verdicts.judgement(this.work);
  }

  /** @returns {boolean} whether other boards were read together with this one */
  get hasSiblings() {
    const { list } = this.doc;
    return Boolean(list) && this.boardsOf(list?.id).length > 1;
  }

  /** @param {string | undefined} list @returns {Doc[]} */
  boardsOf(list) {
    return listed(this.documents.all(), list);
  }

  /** @returns {{query: string, id: string}} what a history entry holds */
  get address() {
    const { screen, doc } = this;
    if (screen === "puzzle") return { query: `p=${cluesOf(doc)}${doc.hints ? "&show=hints" : ""}`, id: doc.id };
    return { query: screen === "start" && blank(doc) ? "" : `show=${screen}`, id: screen === "boards" ? this.list : "" };
  }

  /** Shows what an address asks for. Throws an Error that is fit to show. @param {URLSearchParams} query @param {string} [id] that its history entry holds */
  arrive(query, id = "") {
    if (query.has("p")) {
      const { puzzle, badges, hints } = linked(query);
      if (this.documents.get(id)) this.show(id, hints);
      else this.open(seenOf({ puzzle, badges }), { hints });
    } else {
      const list = id || this.list;
      this.view(query.get("show") === "boards" && this.boardsOf(list).length ? { screen: "boards", list } : { screen: "start" });
    }
  }

  /** @param {Partial<Pick<Session, "screen" | "tool" | "onPicture" | "id" | "list" | "postponed" | "followed" | "unseen">>} changes */
  view(changes) {
    Object.assign(this, changes);
    keepNote("tab", { now: this.id, list: this.list }, "sessionStorage");
    changed();
  }

  /** The visitor's choice, for the puzzle that shows and for those to come. @param {string} mode */
  choose(mode) {
    remember("mode", mode);
    if (this.screen === "puzzle") this.put({ ...this.doc, hints: mode === "hints" }, true);
    this.view({ tool: "coach" });
  }

  /** The one way in which the document that shows is changed. @param {(doc: Doc) => Doc} action */
  act(action) {
    const before = this.doc;
    const after = action(before);
    const hidden = !after.hints && cluesOf(after) !== cluesOf(before) && guarded(this.documents.all(), cluesOf(after));
    if (after !== before) this.put(hidden ? { ...after, hints: true } : after);
  }

  /** @param {(state: PuzzleState) => PuzzleState} change @param {boolean} [isStep] whether Undo takes it back by itself */
  edit(change, isStep = true) {
    const now = change(this.doc.now);
    if (now !== this.doc.now) this.act((doc) => (isStep ? advanced(doc, now) : { ...doc, now }));
  }

  /** @param {string} direction "undo" or "redo" */
  step(direction) {
    this.act((doc) => stepped(doc, direction));
  }

  /** Files a puzzle that was read, and does not show it. @param {Seen} fresh @param {Wishes} [wishes] @returns {Doc} */
  file(fresh, { hints, kept, list } = {}) {
    const doc = placed(this.documents.all(), fresh, list ?? null);
    const hidden = doc.hints || hints || this.mode === "hints";
    return this.put({ ...doc, hints: hidden, kept: doc.kept || kept }, hidden);
  }

  /** @param {Seen} fresh @param {Wishes} [wishes] */
  open(fresh, wishes) {
    this.show(this.file(fresh, wishes).id);
    this.documents.tidy();
  }

  /** A new picture of one sheet of a list takes its place, as a step that can be undone. @param {Place} place @param {Seen} fresh @param {string} [name] */
  retake(place, fresh, name = place.name) {
    const doc = this.boardsOf(place.id).find((other) => placeOf(other) === placeOf({ list: place }));
    const list = { ...place, ...doc?.list, name, verdict: undefined }; // one that was given by hand was of the old picture
    if (doc) this.show(this.put({ ...refreshed(doc, reopened(doc.now, fresh)), list, kept: true }).id);
    else this.open(fresh, { list, kept: true });
  }

  /** A puzzle, as it was left. @param {string} id @param {boolean} [hints] whether to hide its solution */
  show(id, hints = false) {
    const doc = this.documents.get(id);
    if (!doc) return;
    if (id !== this.id) this.loads++;
    this.put({ ...doc, hints: doc.hints || hints }, hints);
    this.view({ id, screen: "puzzle", tool: "coach" });
  }

  /** @param {Doc[]} docs @returns {() => void} brings them back */
  discard(docs) {
    noteGaps([], docs); // which these boards had filled
    for (const doc of docs) this.documents.remove(doc);
    this.#doc = NOTHING;
    return () => {
      for (const doc of docs) this.documents.put(doc);
    };
  }

  /** Whether a solution may show is said of the puzzle, so other boards with the same clues follow. @param {Doc} doc @param {boolean} [said] whether it has just been @returns {Doc} */
  put(doc, said = false) {
    const twins = said ? this.documents.all().filter((other) => other.hints !== doc.hints && cluesOf(other) === cluesOf(doc)) : [];
    for (const twin of twins) this.documents.put({ ...twin, hints: doc.hints });
    this.#clock = Math.max(this.#clock + 1, Date.now());
    const touched = { ...doc, touched: this.#clock };
    this.documents.put(touched);
    return touched;
  }

  /** Work of versions 1 and 2. A tab's own copy had its steps, and the shared one just its latest state. @param {"sessionStorage" | "localStorage"} area */
  #migrate(area) {
    const old = attempt(() => fromOneLine(read("work", area) ?? "0"));
    if (!old || !attempt(() => old.docs.map(({ now }) => checked(now)))) return;
    /** @type {(doc: Doc) => string} */
    const key = ({ now }) => `${now.seen.shot?.crop} ${workKey(workOf(now))}`;
    const copy = area === "localStorage" && this.documents.all().some((doc) => key(doc) === key(old.shown));
    const fresh = copy ? [] : old.docs.filter(({ id }) => !this.documents.get(id));
    const saved = fresh.map((doc) =>
      this.documents.put({ ...doc, hints: doc.hints || this.mode === "hints", touched: Date.now() - Number(doc !== old.shown) }),
    );
    if (area === "sessionStorage" && fresh.length) this.id = old.shown.id;
    if (!saved.includes(false)) write("work", null, area);
  }
}
