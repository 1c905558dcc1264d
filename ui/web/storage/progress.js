/** A player's progress in the browser. Each puzzle has its own key, so that two tabs never write over each other. */

/** @import {Patch} from "../core/types.js" */
import { changed } from "../core/changes.js";
import { notify } from "../core/notices.js";
import { without } from "../core/puzzle.js";
import { say } from "../core/words.js";
import { attempt, holdOnly, keepNote, keysIn, read, recallNote, write } from "./store.js";

/**
 * @typedef {object} Entry
 * @property {1} version
 * @property {number | null} opened when the clock started, in milliseconds since 1970
 * @property {Patch[]} patches
 * @property {boolean} assisted
 * @property {boolean} solved at least once
 * @property {number | null} first the first unassisted solve's time, in milliseconds
 * @property {number} [touched] when it was last opened or changed
 * @property {number} [moved] when its patches last changed
 * @property {boolean} [shelved] taken off the list of unfinished puzzles, until it is opened again
 * @property {number} [spent] milliseconds on the screen until the first solve, where the clock stops in between
 * @property {string} [link] the puzzle and its colours as an address's query, so that it opens with no server
 * @property {boolean} [punctual] a daily puzzle that counts for the streak
 * @property {Patch[]} [wrong] those that the solver had found wrong when it handed the game over
 * @property {{version: number, seen: number, until?: number, moves: Move[]}} [log] the game until its first win, and its milliseconds on the screen until then
 * @property {{version: number, when: number, link: string, moves: Move[]}} [watched] the latest game of it that was watched
 *
 * @typedef {[at: number, removed: Patch[], drawn: Patch[]]} Move
 */

const FOLDER = "progress.";
const DAILY_ID = /^(patches|shikaku)-(\d{4}-\d\d-\d\d)$/;
const EXPORT_FORMAT = "patchlens-progress";
const MOST_HELPED = 300; // puzzles whose answers were seen before they were played

/** @type {Entry} */
const FRESH = { version: 1, opened: null, patches: [], assisted: false, solved: false, first: null };

/** The puzzles whose progress a newer Patchlens has stored. @type {Set<string>} */
const newer = new Set();
/** An entry stays the same object for as long as its text does. @type {Map<string, {text: string, entry: Entry}>} */
const parsed = new Map();

/** @param {unknown} list @returns {boolean} */
export function isPatches(list) {
  return Array.isArray(list) && list.every((patch) => Array.isArray(patch) && patch.length === 4 && patch.every(Number.isInteger));
}

/** @param {any} entry @returns {entry is Entry} */
function valid(entry) {
  /** @type {(value: any) => boolean} */
  const time = (value) => value === null || (Number.isFinite(value) && value >= 0);
  const flags = typeof entry?.assisted === "boolean" && typeof entry.solved === "boolean";
  if (!flags || entry.version !== 1) return false;
  const { opened, first, patches, touched = 0, moved = 0, spent = 0, link = "", punctual = false, wrong = [] } = entry;
  const lists = [patches, wrong].every(isPatches);
  return lists && [opened, first, touched, moved, spent].every(time) && typeof link === "string" && typeof punctual === "boolean";
}

/** @param {string} id @returns {string[]} a daily puzzle's game and day; empty for any other */
export function dailyOf(id) {
  return DAILY_ID.exec(id)?.slice(1) ?? [];
}

/** What was first stays first, and help once taken stays taken. @param {Entry} old @param {Entry} next @returns {Entry} */
function merged(old, next) {
  const assisted = old.solved ? old.assisted : old.assisted || next.assisted;
  const unhelped = assisted ? null : next.first;
  const first = old.solved ? old.first : unhelped;
  const spent = old.solved || (old.spent ?? 0) > (next.spent ?? -1) ? old.spent : next.spent;
  const punctual = old.punctual || next.punctual;
  return { ...old, ...next, opened: old.opened ?? next.opened, assisted, solved: old.solved || next.solved, first, spent, punctual };
}

/** @param {Entry} entry @returns {number} a solve with no help is best, and any solve is better than none */
function rank({ solved, first }) {
  if (!solved) return 0;
  return first === null ? 1 : 2;
}

/** @param {Entry} ours @param {Entry} theirs @returns {boolean} whether theirs has got further */
function further(ours, theirs) {
  if (rank(ours) !== rank(theirs)) return rank(theirs) > rank(ours);
  if (ours.solved) return (theirs.opened ?? Infinity) < (ours.opened ?? Infinity); // the first solve stands
  return theirs.patches.length > ours.patches.length;
}

/** Help taken in either place counts against a game that is not yet won. @param {Entry} ours @param {Entry} theirs @returns {Entry} */
function better(ours, theirs) {
  const [best, other] = further(ours, theirs) ? [theirs, ours] : [ours, theirs];
  const logs = { log: best.log, watched: (theirs.watched?.when ?? 0) > (ours.watched?.when ?? 0) ? theirs.watched : ours.watched };
  if (best.solved) return { ...other, ...best, ...logs, spent: best.spent, punctual: best.punctual || other.punctual };
  const times = [best.opened, other.opened].filter((time) => time !== null);
  return { ...merged(other, best), ...logs, wrong: best.wrong, opened: times.length ? Math.min(...times) : null };
}

/** @param {string} id of a chart or a daily puzzle, or any other puzzle's code @returns {Entry} */
export function progressOf(id) {
  const text = read(FOLDER + id);
  if (text === null) return FRESH;
  const known = parsed.get(id);
  if (known?.text === text) return known.entry;
  const entry = attempt(() => JSON.parse(text));
  if (valid(entry)) {
    parsed.set(id, { text, entry });
    return entry;
  }
  if (entry?.version > 1) {
    notify(say("storage.newer"));
    newer.add(id);
    return put(id, FRESH);
  }
  if (write(`damaged.${id}.${Date.now()}`, text)) write(FOLDER + id, null);
  else holdOnly(FOLDER + id, JSON.stringify(FRESH));
  notify(say("storage.damaged"));
  return FRESH;
}

/** @param {string} id @param {Entry} entry @returns {Entry} */
function put(id, entry) {
  const text = JSON.stringify(entry);
  if (newer.has(id)) holdOnly(FOLDER + id, text);
  else if (!write(FOLDER + id, text)) notify(say("storage.not-saving"));
  changed();
  return entry;
}

/** @param {string} id @param {Partial<Entry>} changes @returns {Entry} */
export function updateProgress(id, changes) {
  const old = progressOf(id);
  return put(id, merged(old, { ...old, ...changes }));
}

/** Takes the server's measure of the first solve for the browser's. @param {string} id @param {number} first */
export function retime(id, first) {
  put(id, { ...progressOf(id), first });
}

/** @returns {string[]} */
export const progressIds = () => keysIn(FOLDER).sort();

/** @param {string} code of a puzzle that is no chart @returns {string} the id of its progress: a begun daily puzzle's, or the code */
export function idOf(code) {
  return progressIds().find((id) => dailyOf(id).length && new URLSearchParams(progressOf(id).link).get("p") === code) ?? code;
}

/** @returns {string[]} the codes of puzzles whose answers were seen, the latest last */
export function helped() {
  const codes = recallNote("helped")?.codes;
  return Array.isArray(codes) ? codes : [];
}

/** Its answer has been seen. That is noted by its clues too, so it counts by whichever way it is played later. @param {string} code @param {string | null} [id] */
export function noteHelp(code, id = null) {
  const known = id ?? idOf(code);
  if (id || progressOf(known).opened !== null) updateProgress(known, { assisted: true });
  keepNote("helped", { codes: [...without(helped(), [code]), code].slice(-MOST_HELPED) });
}

/** @returns {string} a file's text */
export function exported() {
  const entries = progressIds()
    .map((id) => [id, progressOf(id)])
    .filter(([, entry]) => JSON.stringify(entry) !== JSON.stringify(FRESH));
  return JSON.stringify({ format: EXPORT_FORMAT, version: 1, puzzles: Object.fromEntries(entries) });
}

/**
 * @typedef {object} Import of one puzzle
 * @property {string} id
 * @property {"new" | "result" | "further" | "behind" | "differs" | "same"} brought `differs`: each board has patches that the other lacks
 * @property {Patch[][]} boards here, and in the file
 */

/** Keeps the better result and the fuller board of each puzzle. Throws an Error that is fit to show. @param {string} text @returns {Import[]} */
export function importProgress(text) {
  const file = attempt(() => JSON.parse(text));
  if (file?.format === EXPORT_FORMAT && file.version > 1) throw new Error(say("import.newer"));
  const entries = Object.entries(file?.puzzles ?? {});
  if (file?.format !== EXPORT_FORMAT || !entries.every(([, entry]) => valid(entry))) {
    throw new Error(say("import.damaged"));
  }
  return entries.map(([id, theirs]) => {
    const ours = progressOf(id);
    const kept = put(id, ours === FRESH ? theirs : better(ours, theirs));
    return { id, brought: brought(ours, theirs, kept), boards: [ours.patches, theirs.patches] };
  });
}

/** @param {Entry} ours @param {Entry} theirs @param {Entry} kept @returns {Import["brought"]} */
function brought(ours, theirs, kept) {
  if (ours === FRESH) return "new";
  if (rank(kept) !== rank(ours) || kept.first !== ours.first || Boolean(kept.punctual) !== Boolean(ours.punctual)) return "result";
  if (rank(ours) > rank(theirs)) return "behind";
  const [lacks, adds] = kept.solved ? [] : [without(ours.patches, theirs.patches).length, without(theirs.patches, ours.patches).length];
  if (lacks) return adds ? "differs" : "behind";
  return adds || kept.watched !== ours.watched ? "further" : "same";
}
