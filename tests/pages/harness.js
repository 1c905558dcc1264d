// Stand-ins for a browser's storage and for the handlers. With no catalogue loaded, each sentence is its id.
import { decode } from "../../ui/web/core/link.js";
import { notify } from "../../ui/web/core/notices.js";
import { seenOf } from "../../ui/web/core/puzzle-state.js";
import { cancelAll, useTransport } from "../../ui/web/core/requests.js";
import { keysIn, write } from "../../ui/web/storage/store.js";

export const EXAMPLE = decode("1a4x4-4Sb4Tb2Te6Wc");
export const SOLUTION = [
  [0, 0, 2, 2],
  [0, 2, 2, 1],
  [0, 3, 4, 1],
  [2, 0, 2, 3],
];
export const WRONG = [1, 2, 2, 1];

export class Storage {
  #room = Infinity;
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > this.#room) throw new Error("full");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
  limitTo(letters) {
    this.#room = letters;
  }
}

export function newBrowser() {
  cancelAll();
  notify("");
  Object.assign(globalThis, { localStorage: new Storage(), sessionStorage: new Storage() });
  for (const key of keysIn("")) write(key, null);
}

export function serve(answer) {
  useTransport(async (name, body) => JSON.stringify(await answer(name, JSON.parse(body))));
}

// Lets every request that can be answered be answered.
export const settled = () => new Promise(setImmediate);

export function pictured(puzzle, parts = {}) {
  return seenOf({
    puzzle,
    shot: { crop: "crop", rows: puzzle.rows, cols: puzzle.cols, seen: { badges: [], guesses: [] } },
    source: "file",
    ...parts,
  });
}

const stage = (kind, parts) => ({ kind, title: kind, text: kind, where: "", marks: [], remove: [], place: null, ...parts });

// The handlers, for EXAMPLE alone.
export function handlers(name, { played = [], sheets, tried }) {
  if (name === "marks") return { rows: sheets.map((sheet) => ({ verdict: sheet.verdict ?? handlers("solve", sheet).work })) };
  const [mistakes, missing] = [
    [played, SOLUTION],
    [SOLUTION, played],
  ].map(([some, others]) => some.filter((patch) => !others.map(String).includes(String(patch))));
  const work = mistakes.length ? "wrong" : !missing.length ? "done" : played.length ? "right-so-far" : "untouched";
  if (name === "solve") return { status: "unique", patches: SOLUTION, work, work_title: work, mistakes, stray_walls: [] };
  if (mistakes.length) return { state: "mistake", stages: [stage("verdict"), stage("why"), stage("remove", { remove: mistakes })] };
  if (!missing.length) return { state: "finished", stages: [stage("verdict", { title: "done" })] };
  return {
    state: "next",
    stages: [stage("look", { title: tried ? "look" : "right-so-far" }), stage("why"), stage("place", { place: missing[0] })],
  };
}
