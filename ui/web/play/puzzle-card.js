/** A puzzle's card: a thumbnail, a few lines and its state. */

/** @import {Patch} from "../core/types.js" */
/** @import {Attributes, View} from "../shell/view.js" */
/** @import {Entry} from "../storage/progress.js" */
/** @import {Subject} from "./subjects.js" */
import { drawing, refereed } from "../board/scene.js";
import { badgeColours } from "../core/badges.js";
import { timeText } from "../core/names.js";
import { onBoard } from "../core/puzzle.js";
import { say } from "../core/words.js";
import { button } from "../shell/controls.js";
import { h, lazy } from "../shell/view.js";

/** @param {Entry} entry @returns {"new" | "begun" | "solved"} */
export function stateOf({ opened, solved }) {
  if (solved) return "solved";
  return opened === null ? "new" : "begun";
}

/** @param {Entry} entry @returns {string} */
export function stateText(entry) {
  if (!entry.solved) return say(`home.${stateOf(entry)}`);
  return entry.first === null ? say("home.solved-helped") : say("home.solved", { time: timeText(entry.first) });
}

/** It has no numbers, so nothing can be solved while the clock stands. @param {Subject | undefined} subject @param {Patch[]} patches @returns {View} */
export function thumbnail(subject, patches) {
  return lazy(h("span.thumbnail"), [subject?.query, patches], () => {
    if (!subject) return null;
    const { puzzle } = subject;
    const fitting = patches.filter((patch) => onBoard(puzzle, patch));
    const pieces = refereed(subject, fitting).map((piece) => ({ ...piece, label: undefined }));
    const colours = badgeColours(subject);
    const clues = puzzle.clues.map((clue) => ({ ...clue, number: null, shape: colours ? clue.shape : "square" }));
    const grey = Object.fromEntries(clues.map(({ row, col }) => [`${row},${col}`, "#6b7480"]));
    const attributes = { "aria-hidden": true, class: !colours && "dotted" };
    return drawing({ puzzle: { ...puzzle, rule: "area", clues }, badges: colours ?? grey, patches: pieces }, null, attributes);
  });
}

/**
 * @param {Subject | undefined} subject undefined while it is on its way @param {Entry} entry
 * @param {Record<string, string>} lines by their class; `name` comes first @param {() => unknown} open @param {Attributes} [attributes] @returns {View}
 */
export function tile(subject, entry, lines, open, attributes = {}) {
  const words = Object.entries(lines).map(([kind, text]) => h(`span.${kind}`, text));
  return button(".tile", [thumbnail(subject, entry.patches), h("span.words", words)], open, {
    "data-state": stateOf(entry),
    ...attributes,
  });
}
