/** What the line under a game's board says, and what its clues mean. */

/** @import {Content, Patch, Puzzle} from "../core/types.js" */
/** @import {Game} from "./game.js" */
import { contentName, drawnText, patchSize } from "../core/names.js";
import { among, brokenRule, clueAt, cluesIn, measure, same, single, unfinished } from "../core/puzzle.js";
import { say, sentences } from "../core/words.js";

/** @param {Puzzle} puzzle @param {Patch[]} patches @returns {string} such as "2 of 9 drawn", of those that keep the rules */
export function keptText(puzzle, patches) {
  return drawnText(patches.filter((patch) => !brokenRule(puzzle, patch)).length, puzzle);
}

/** @param {Puzzle} puzzle @param {Content} clue @returns {string} what it asks for */
function clueText({ rule }, { number, shape }) {
  const shaped = { any: "", square: say("page.it-must-be"), wide: say("page.it-must-be-wider"), tall: say("page.it-must-be-taller") }[
    shape
  ];
  if (number === null) return sentences(say("page.this-clues-patch-may"), shaped);
  if (rule === "area") return sentences(say("page.this-clues-patch-count", { count: number }), shaped);
  return sentences(number ? say("page.sides-this-clues", { number }) : say("page.this-clues-patch"), shaped);
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} such as "2 × 3, difference 1." */
function sizeText({ rule }, patch) {
  const facts = { size: patchSize(patch), number: measure(rule, patch[2], patch[3]) };
  return rule === "area" ? say("page.size-area-number", facts) : say("page.size-difference-number", facts);
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} what is amiss with it, or nothing */
export function faultText(puzzle, patch) {
  const [fault, held] = [brokenRule(puzzle, patch), cluesIn(puzzle, patch)];
  if (!fault) return "";
  if (fault === "no-clue") return say("page.no-clue-yet");
  if (fault === "two-clues") return say("page.count-clues-every", { count: held.length });
  if (unfinished(puzzle, patch)) return say("page.not-finished-drag");
  const clue = contentName(held[0]);
  return fault === "size" ? say("page.wrong-size-for", { clue }) : say("page.wrong-shape-for", { clue });
}

/** @param {Game} game @returns {{text: string, hinted?: boolean}} */
export function statusOf({ subject: { puzzle }, gesture: { cursor, draft, selected }, patches, solved, steps, wrong, erasing, walker }) {
  const clue = cursor && same(draft, single(cursor)) && clueAt(puzzle, cursor);
  if (erasing) return { text: say("page.choose-patch-erase") };
  if (draft) return { text: sentences(clue ? clueText(puzzle, clue) : sizeText(puzzle, draft), say("page.choose-opposite-corner")) };
  if (solved) return { text: say("page.solved-restart-play") };
  if (walker.task.waiting || walker.task.failure) return { text: walker.task.failure || say("page.looking-for-hint") };
  if (walker.stage) return { text: walker.stage.text, hinted: true };
  if (wrong.length) {
    return { text: say("page.solver-found-striped", { count: wrong.length }) };
  }
  const before = steps.past.at(-1) ?? [];
  const count = !steps.future.length && patches.every((patch) => among(before, patch)) ? before.length - patches.length : 0;
  if (count) return { text: say("page.removed-undo-brings", { count }) };
  const broken = [...(selected ? [selected] : []), ...patches].find((patch) => brokenRule(puzzle, patch));
  if (broken) return { text: sentences(sizeText(puzzle, broken), faultText(puzzle, broken)) };
  if (patches.length) return { text: say("page.drawn-tap-one", { drawn: keptText(puzzle, patches) }) };
  return { text: say("page.fill-board-with") };
}
