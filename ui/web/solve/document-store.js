/** The documents in the browser's storage, each under its own key. What is stored is the truth, so all tabs agree. */

/** @import {Doc} from "./document.js" */
import { attempt } from "../shared/settings.js";
import { worked } from "./document.js";
import { surplus } from "./shelf.js";
import { packed, unpacked } from "./stored.js";

const PREFIX = "patchlens.puzzle.";
const MOST_LETTERS = 1_500_000; // of all documents together, which leaves room for the Play page's progress in any browser
const FEW = 3; // of the latest puzzles, which stay whole however little room there is
const UNAVAILABLE = "This browser is not saving your work, so it lasts only until you close or reload the page. Removing old puzzles may help.";

/** What could not be stored, for as long as the tab lasts. @type {Map<string, Doc>} */
const unsaved = new Map();

export class Memory {
  /** A document stays the same object for as long as its text does. @type {Map<string, {text: string, doc: Doc | null}>} */
  #known = new Map();
  #roomy = true;
  #warned = false;

  /** @param {(message: string) => void} warn */
  constructor(warn) {
    this.warn = warn;
  }

  /** @param {string} id @returns {Doc | null} */
  get(id) {
    const text = attempt(() => localStorage.getItem(PREFIX + id));
    if (text && text !== this.#known.get(id)?.text) this.#known.set(id, { text, doc: unpacked(text) });
    return unsaved.get(id) ?? ((text && this.#known.get(id)?.doc) || null);
  }

  /** @returns {Doc[]} the latest first */
  all() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = new Set([...keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.touched - a.touched);
  }

  /** @param {Doc} doc @returns {boolean} whether it will outlast the tab */
  put(doc) {
    const needless = !this.#roomy && doc.list && !worked(doc); // its file brings it back
    const saved = !needless && this.#write(doc);
    if (!saved && worked(doc) && !this.#warned) {
      this.#warned = true;
      this.warn(UNAVAILABLE);
    }
    if (saved) unsaved.delete(doc.id);
    else unsaved.set(doc.id, doc);
    return saved;
  }

  /** @param {Doc} doc @returns {void} */
  remove({ id }) {
    attempt(() => localStorage.removeItem(PREFIX + id));
    unsaved.delete(id);
    this.#known.delete(id);
  }

  /** Drops old puzzles that hold no work. Short of room, it drops more of them, and then the steps of the oldest. @returns {void} */
  tidy() {
    /** @type {() => boolean} */
    const full = () => [...this.#known.values()].reduce((sum, { text }) => sum + text.length, 0) > MOST_LETTERS;
    const docs = this.all();
    for (const doc of surplus(docs, full() ? FEW : undefined)) this.remove(doc);
    for (const doc of docs.slice(FEW).reverse()) {
      if (doc.past.length + doc.future.length > 2 && full()) this.#write({ ...doc, past: doc.past.slice(-1), future: doc.future.slice(-1) });
    }
    this.#roomy = !full();
  }

  /** @param {Doc} doc @returns {boolean} */
  #write(doc) {
    const text = packed(doc);
    const written = attempt(() => localStorage.setItem(PREFIX + doc.id, text)) !== null;
    if (written) this.#known.set(doc.id, { text, doc });
    return written;
  }
}
