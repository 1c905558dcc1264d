/** The one notice that a page shows: a failure, a question, or a job that is under way. */

import { changed } from "./changes.js";

/**
 * @typedef {[label: string, work: () => unknown]} Action
 * @typedef {{text: string, actions: Action[], tone: "warn" | "good" | "busy", share?: number}} Notice `share` is how much of a job is done
 */

/** @type {Notice | null} */
export let notice = null;

/** @param {string} text empty to clear @param {Action[]} [actions] @param {Notice["tone"]} [tone] @param {number} [share] */
export function notify(text, actions = [], tone = "warn", share = undefined) {
  notice = text ? { text, actions, tone, share } : null;
  changed();
}

/** @param {unknown} error whose message is fit to show */
export function complain(error) {
  notify(/** @type {Error} */ (error).message);
}
