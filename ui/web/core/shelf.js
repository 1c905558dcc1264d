/** The documents together: which of them an opened puzzle is, how they are listed, and which need not be kept. */

/** @import {Doc, Place} from "./document.js" */
/** @import {Seen} from "./puzzle-state.js" */
import { blank, docOf, newName, refreshed, reopened, worked } from "./document.js";
import { codeOf } from "./link.js";
import { hasMarks, marksKey, workOf } from "./puzzle-state.js";

const MOST_UNTOUCHED = 30; // puzzles and lists that were only looked at

/** @param {Doc} doc @returns {string} the code of its clues, as corrected */
export const cluesOf = ({ now }) => codeOf(workOf(now).puzzle);

/** @param {Doc[]} docs @param {string} code @returns {boolean} whether that puzzle is, or was before a correction, open for hints */
export function guarded(docs, code) {
  const hinted = docs.flatMap(({ hints, now, past, future }) => (hints ? [now, ...past, ...future] : []));
  return hinted.some((state) => codeOf(workOf(state).puzzle) === code || codeOf(state.seen.puzzle) === code);
}

/**
 * A puzzle is known by its clues, but a pupil's sheet only by its capture, as a class's sheets may all hold one puzzle.
 * @param {Doc[]} docs the latest first @param {Seen} fresh @param {Place | null} list that it comes in @returns {Doc | undefined}
 */
function match(docs, fresh, list) {
  const { source, puzzle, shot } = fresh;
  const code = codeOf(puzzle);
  const again = docs.filter(
    ({ now: { seen } }) => source && seen.source === source && codeOf(seen.puzzle) === code && marksKey(seen) === marksKey(fresh),
  );
  if (list)
    return again.find((doc) => doc.list?.id !== list.id && (!doc.list || String(doc.list.at.slice(1)) === String(list.at.slice(1))));
  const bare = !shot && !hasMarks(fresh);
  const holding = docs.find((doc) => cluesOf(doc) === code && (!doc.list || (bare && !doc.now.seen.shot && !hasMarks(doc.now.seen))));
  // A text says just what its clues are. A picture may be misread in the way that was corrected before.
  return shot
    ? (again[0] ?? holding ?? docs.find(({ list, now: { seen } }) => !list && seen.shot && codeOf(seen.puzzle) === code))
    : holding;
}

/**
 * A board that comes in a list is always a new document. If it was read before, it starts with the corrections that it had then.
 * @param {Doc[]} docs the latest first @param {Seen} fresh @param {Place | null} list @returns {Doc} the document of a puzzle that is being opened
 */
export function placed(docs, fresh, list) {
  const known = fresh.puzzle.clues.length ? match(docs, fresh, list) : undefined;
  let doc = known ?? docOf(newName(), fresh);
  if (known && (fresh.shot || hasMarks(fresh))) doc = refreshed({ ...known, quiet: false }, reopened(known.now, fresh));
  else if (known)
    doc = { ...known, now: { ...known.now, seen: { ...known.now.seen, badges: { ...fresh.badges, ...known.now.seen.badges } } } };
  if (list) doc = { ...doc, id: newName(), list: { ...known?.list, ...list } };
  const asItWas = known && cluesOf(known) === cluesOf(doc);
  return { ...doc, hints: doc.hints || (!asItWas && guarded(docs, cluesOf(doc))) };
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

/** @param {Doc[]} docs the latest first @param {number} [most] @returns {Doc[]} old ones that a file or a link brings back whole, and empty ones but the latest */
export function surplus(docs, most = MOST_UNTOUCHED) {
  const looked = recent(docs).filter((group) => !group.some((doc) => doc.kept || worked(doc)));
  return [...docs.filter(blank).slice(1), ...looked.slice(most).flat()];
}
