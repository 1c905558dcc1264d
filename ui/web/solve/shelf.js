/** The documents together: which of them an opened puzzle is, how they are listed, and which need not be kept. */

/** @import {Doc} from "./document.js" */
/** @import {PuzzleState} from "./puzzle-state.js" */
import { amended, blank, docOf, reopened, worked } from "./document.js";
import { codeOf, hasMarks, marksKey } from "./puzzle-state.js";

const MOST_UNTOUCHED = 30; // puzzles and lists that were only looked at

/** @param {Doc[]} docs @param {string} code @returns {boolean} whether that puzzle is, or was before a correction, open for hints */
export function guarded(docs, code) {
  return docs.some(({ hints, now, past, future }) => hints && [now, ...past, ...future].some((work) => codeOf(work) === code || work.read.code === code));
}

/**
 * A class's sheets may all hold one puzzle, so a board of a list is the same only as itself, read again from its file.
 * @param {Doc[]} docs the latest first @param {PuzzleState} fresh @param {Doc["list"]} list that it comes in @returns {Doc | undefined}
 */
function match(docs, fresh, list) {
  const { code, source } = fresh.read;
  const again = docs.filter(({ now: { read } }) => source && read.source === source && read.code === code && marksKey(read) === marksKey(fresh));
  if (list) return again.find((doc) => doc.list?.id !== list.id);
  const bare = !fresh.shot && !hasMarks(fresh);
  const holding = docs.find((doc) => codeOf(doc.now) === code && (bare || !doc.list));
  // A text says just what its clues are. A picture may be misread in the way that was corrected before.
  return fresh.shot ? (again[0] ?? holding ?? docs.find((doc) => !doc.list && doc.now.shot && doc.now.read.code === code)) : holding;
}

/**
 * @param {Doc[]} docs the latest first @param {PuzzleState} fresh
 * @param {{id: string, hints: boolean, list: Doc["list"]}} wishes `id` is for a new document
 * @returns {Doc} the document of a puzzle that is being opened
 */
export function placed(docs, fresh, { id, hints, list }) {
  const known = fresh.puzzle.clues.length ? match(docs, fresh, list) : undefined;
  let doc = known ?? docOf(id, fresh);
  if (known) doc = fresh.shot || hasMarks(fresh) ? reopened(known, fresh) : amended(known, { badges: { ...fresh.badges, ...known.now.badges } });
  const asItWas = known && codeOf(known.now) === codeOf(doc.now);
  return { ...doc, list: list ?? doc.list, hints: hints || doc.hints || (!asItWas && guarded(docs, codeOf(doc.now))) };
}

/** @param {Doc[]} docs @param {string | undefined} id of a list @returns {Doc[]} its boards, in order */
export function listed(docs, id) {
  return docs.filter(({ list }) => list && list.id === id).sort(byPlace);
}

/** @param {Pick<Doc, "list">} one @param {Pick<Doc, "list">} other @returns {number} */
export function byPlace(one, other) {
  return one.list?.at.map((part, index) => part - Number(other.list?.at[index])).find(Boolean) ?? 0;
}

/** @param {Doc[]} docs the latest first @returns {Doc[][]} each puzzle or list that there is to come back to, the latest first */
export function recent(docs) {
  /** @type {Map<string, Doc[]>} */
  const groups = new Map();
  for (const doc of docs.filter((one) => !blank(one))) {
    const key = doc.list?.id ?? doc.id;
    groups.set(key, [...(groups.get(key) ?? []), doc]);
  }
  return [...groups.values()];
}

/** @param {Doc[]} docs the latest first @param {number} [most] @returns {Doc[]} old ones that hold no work, and empty ones but the latest */
export function surplus(docs, most = MOST_UNTOUCHED) {
  return [...docs.filter(blank).slice(1), ...recent(docs).filter((group) => !group.some(worked)).slice(most).flat()];
}
