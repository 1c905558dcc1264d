/** The documents in the browser's storage, each under its own key. What is stored is the truth, so all tabs agree. */

/** @import {Doc} from "../core/document.js" */
import { changed } from "../core/changes.js";
import { worked } from "../core/document.js";
import { notify } from "../core/notices.js";
import { surplus } from "../core/shelf.js";
import { say } from "../core/words.js";
import { packed, unpacked } from "./document-format.js";
import { holdOnly, keysIn, read, write } from "./store.js";

const FOLDER = "puzzle.";
const MOST_LETTERS = 1_500_000; // of all documents together, which leaves room for the Play page's progress in any browser
const FEW = 3; // of the latest puzzles, which stay whole however little room there is

export class Documents {
  /** A document stays the same object for as long as its text does. @type {Map<string, {text: string, doc: Doc | null}>} */
  #known = new Map();
  /** Those that only this tab holds. @type {Set<string>} */
  #unsaved = new Set();
  #warned = false;

  /** @param {string} id @returns {Doc | null} */
  get(id) {
    const text = read(FOLDER + id);
    if (!text) return null;
    if (text !== this.#known.get(id)?.text) this.#known.set(id, { text, doc: unpacked(text) });
    return this.#known.get(id)?.doc ?? null;
  }

  /** @returns {Doc[]} the latest first */
  all() {
    return keysIn(FOLDER)
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => b.touched - a.touched);
  }

  /** @param {Doc} doc @returns {boolean} whether it will outlast the tab */
  put(doc) {
    const text = packed(doc);
    const letters = [...this.#known.values()].reduce((sum, known) => sum + known.text.length, 0);
    const needless = letters > MOST_LETTERS && doc.list && !doc.kept && !worked(doc); // its file brings it back
    if (needless) holdOnly(FOLDER + doc.id, text);
    const saved = !needless && write(FOLDER + doc.id, text);
    this.#known.set(doc.id, { text, doc });
    this.#unsaved[saved ? "delete" : "add"](doc.id);
    if (!saved && (doc.list || doc.kept || worked(doc))) this.warn();
    changed();
    return saved;
  }

  /** @param {Doc} doc */
  remove({ id }) {
    write(FOLDER + id, null);
    this.#known.delete(id);
    changed();
  }

  /** Drops old puzzles that were only looked at, and that a file or a link brings back. @param {number} [most] that stay */
  tidy(most) {
    for (const doc of surplus(this.all(), most)) this.remove(doc);
  }

  /** Says that storage is full, once. Nothing goes unless the user asks for it. */
  warn() {
    if (this.#warned) return;
    this.#warned = true;
    const text = say("storage.full");
    queueMicrotask(() => notify(text, [[say("storage.make-room"), () => this.#makeRoom()]])); // after whatever the present action says
  }

  #makeRoom() {
    notify("");
    this.#warned = false;
    this.tidy(FEW);
    const docs = this.all();
    for (const doc of docs.slice(FEW))
      if (doc.past.length + doc.future.length > 1) this.put({ ...doc, past: doc.past.slice(-1), future: [] });
    for (const { id } of docs) if (this.#unsaved.has(id)) this.put(/** @type {Doc} */ (this.get(id)));
  }
}
