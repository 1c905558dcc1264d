/** Keeps the work through a reload: the puzzle in the address, its doubts and cropped screenshot in the browser. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Work} from "./session.js" */
import { decode, encode } from "../shared/link.js";
import { blank } from "./session.js";

const KEY = "patchlens.work";
/** The tab's own copy first; the shared one is for a phone that has dropped the tab's. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @param {(typeof STORES)[number]} store @returns {(Work & {code: string}) | null} */
function saved(store) {
  try {
    const { version, code, doubts, shot } = JSON.parse(window[store].getItem(KEY) ?? "");
    const whole = doubts.every((/** @type {any} */ doubt) => Array.isArray(doubt.alternatives));
    const picture = shot === null || shot.crop.startsWith("data:image/");
    return version === 1 && whole && picture ? { code, puzzle: decode(code), doubts, shot } : null;
  } catch {
    return null;
  }
}

/** @param {Shell} shell @returns {Work} */
export function restore(shell) {
  const code = shell.query.get("p");
  const kept = code === null ? saved(STORES[0]) : STORES.map(saved).find((work) => work?.code === code);
  if (kept) return { puzzle: kept.puzzle, doubts: kept.doubts, shot: kept.shot };
  try {
    if (code !== null) return { puzzle: decode(code), doubts: [], shot: null };
  } catch (error) {
    shell.notify(/** @type {Error} */ (error).message);
  }
  return blank(6, 6);
}

/** @param {Shell} shell @param {Work} work @returns {void} */
export function keep(shell, { puzzle, doubts, shot }) {
  const code = encode(puzzle);
  shell.setAddress(`p=${code}`);
  for (const store of shot ? STORES : STORES.slice(0, 1)) {
    try {
      window[store].setItem(KEY, JSON.stringify({ version: 1, code, doubts, shot }));
    } catch {
      // Storage is off or full: the address still holds the puzzle.
    }
  }
}
