/** The one notice that a page shows: a failure, a question, or a job that is under way. */

import { changed } from "./changes.js";
import { say } from "./words.js";

/**
 * @typedef {[label: string, work: () => unknown]} Action
 * @typedef {Action | false | 0 | "" | null | undefined} Offer an action, unless its condition has failed
 * @typedef {{text: string, actions: Offer[], tone: "warn" | "good" | "busy", share?: number}} Notice `share` is how much of a job is done
 */

/** @type {Notice | null} */
export let notice = null;

/** @param {string} text empty to clear @param {Offer[]} [actions] @param {Notice["tone"]} [tone] @param {number} [share] */
export function notify(text, actions = [], tone = "warn", share = undefined) {
  notice = text ? { text, actions, tone, share } : null;
  changed();
}

/** @param {string} name of what was removed @param {() => void} restore */
export function offerUndo(name, restore) {
  const undo = () => {
    notify("");
    restore();
  };
  notify(say("page.removed", { name }), [[say("page.undo"), undo]], "good");
}

/** @param {unknown} error whose message is fit to show */
export function complain(error) {
  notify(/** @type {Error} */ (error).message);
}
