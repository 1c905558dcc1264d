/** Wins and nicknames that the server has not yet confirmed, by chart. They outlast a reload. */

/** @import {Patch} from "../shared/types.js" */

/** @typedef {{version: 1, attempt: string, patches: Patch[] | null}} UnsentWin with no patches, only the nickname is news */

const PREFIX = "patchlens.unsent.";

/** What the browser would not store. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} chart @param {string} attempt @param {Patch[] | null} patches @returns {void} */
export function post(chart, attempt, patches) {
  const text = JSON.stringify({ version: 1, attempt, patches });
  try {
    localStorage.setItem(PREFIX + chart, text);
  } catch {
    unsaved.set(chart, text);
  }
}

/** @param {string} chart @returns {void} */
export function discard(chart) {
  if (!unsaved.delete(chart)) localStorage.removeItem(PREFIX + chart);
}

/** @param {string} chart @returns {UnsentWin | null} */
export function waiting(chart) {
  try {
    const letter = JSON.parse(unsaved.get(chart) ?? localStorage.getItem(PREFIX + chart) ?? "null");
    return letter?.version === 1 ? letter : null;
  } catch {
    return null;
  }
}
