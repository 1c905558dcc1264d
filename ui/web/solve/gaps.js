/** The pages and files of a list that gave no board. A class's sheets need a row for these too. */

/** @import {Doc} from "./document.js" */
import { keepNote, recallNote } from "../shared/settings.js";

/** @typedef {{list: NonNullable<Doc["list"]>, place: string, message: string, blank: boolean, original?: string}} Gap `original` names its picture in picture-store.js */

export const BLANK_PAGE = "No board was found on this page.";

/** @returns {Gap[]} of all lists */
export function allGaps() {
  const gaps = recallNote("gaps")?.gaps;
  const stored = Array.isArray(gaps) ? gaps.filter((gap) => Array.isArray(gap?.list?.at)) : [];
  return stored.map((gap) => ({ place: gap.list.name, blank: gap.message === BLANK_PAGE, ...gap })); // an earlier release stored neither
}

/** @param {Gap} one @param {{list: Doc["list"]}} other @returns {boolean} */
function samePlace({ list }, other) {
  return list.id === other.list?.id && String(list.at) === String(other.list.at);
}

/** Those of lists that are gone are dropped. @param {Gap} gap @param {Doc[]} docs @returns {void} */
export function noteGap(gap, docs) {
  const lists = new Set([gap, ...docs].map(({ list }) => list?.id));
  keepNote("gaps", { gaps: [...allGaps().filter((other) => lists.has(other.list.id) && !samePlace(gap, other)), gap] });
}

/** @param {Doc[]} boards of one list @returns {Gap[]} those that no board has filled since */
export function gapsAmong(boards) {
  return allGaps().filter((gap) => gap.list.id === boards[0]?.list?.id && !boards.some((doc) => samePlace(gap, doc)));
}

/** @param {Doc[]} boards of one list @returns {string} why it may lack some, each cause once */
export function whyIncomplete(boards) {
  const gaps = gapsAmong(boards).filter(({ blank }) => !blank);
  return [...new Set(gaps.map(({ message }) => message))].map((cause) => {
    const [first, ...others] = new Set(gaps.filter(({ message }) => message === cause).map((gap) => gap.place));
    const place = `${first}${others.length ? ` and ${others.length} more` : ""}`;
    return first ? `${place}: ${cause}` : cause;
  }).join(" ");
}
