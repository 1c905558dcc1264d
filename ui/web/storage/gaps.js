/** The pages and files of a list that gave no board. A class's sheets need a row for these too. */

/** @import {Doc, Place} from "../core/document.js" */
import { changed } from "../core/changes.js";
import { without } from "../core/puzzle.js";
import { keepNote, recallNote } from "./store.js";

/** @typedef {{list: Place, message: string, blank?: boolean, original?: string}} Gap `original` names its picture in pictures.js */

/** @returns {Gap[]} of all lists */
export function allGaps() {
  const gaps = recallNote("gaps")?.gaps;
  const stored = Array.isArray(gaps) ? gaps.filter((gap) => Array.isArray(gap?.list?.at)) : [];
  return stored.map((gap) => ({ blank: gap.message === "No board was found on this page.", ...gap })); // as dedce49 told a blank one
}

/** @param {Pick<Doc, "list">} sheet @returns {string} */
export const placeOf = ({ list }) => `${list?.id} ${list?.at}`;

/** @param {Place} list @param {Gap[]} [gaps] @returns {Place} with the name and verdict that a teacher gave it while it had no board */
export const withEntries = (list, gaps = allGaps()) => ({ ...gaps.find((gap) => placeOf(gap) === placeOf({ list }))?.list, ...list });

/** @param {Gap[]} gaps @param {Pick<Doc, "list">[]} [gone] whose places lose their gaps */
export function noteGaps(gaps, gone = gaps) {
  const before = allGaps();
  keepNote("gaps", { gaps: [...without(before, gone, placeOf), ...gaps.map((gap) => ({ ...gap, list: withEntries(gap.list, before) }))] });
  changed();
}
