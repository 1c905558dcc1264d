/** What the line under a game's board says, and what its clues mean. */

/** @import {Content, Patch, Puzzle} from "../core/types.js" */
/** @import {Game} from "./game.js" */
import { contentName, drawnText, patchSize } from "../core/names.js";
import { brokenRule, clueAt, cluesIn, measure, same, single, unfinished, without } from "../core/puzzle.js";
import { say, sentences } from "../core/words.js";

/** @param {Puzzle} puzzle @param {Patch[]} patches @returns {string} such as "2 of 9 drawn", of those that keep the rules */
export function keptText(puzzle, patches) {
  return drawnText(patches.filter((patch) => !brokenRule(puzzle, patch)).length, puzzle);
}

/** @param {Puzzle} puzzle @param {Content} clue @returns {string} what it asks for */
function clueText({ rule }, { number, shape }) {
  const shaped = shape !== "any" && say(`game.must-be-${shape}`);
  if (number === null) return sentences(say("game.clue-any-size"), shaped);
  if (rule === "area") return sentences(say("game.clue-area", { count: number }), shaped);
  return sentences(number ? say("game.clue-difference", { number }) : say("game.clue-zero"), shaped);
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} such as "2 × 3, difference 1." */
function sizeText({ rule }, patch) {
  return say(`game.${rule}`, { size: patchSize(patch), number: measure(rule, patch[2], patch[3]) });
}

/** @param {Puzzle} puzzle @param {Patch} patch @returns {string} what is amiss with it, or nothing */
export function faultText(puzzle, patch) {
  const fault = brokenRule(puzzle, patch);
  const held = cluesIn(puzzle, patch);
  if (!fault) return "";
  if (fault === "no-clue") return say("game.no-clue");
  if (fault === "two-clues") return say("game.many-clues", { count: held.length });
  if (unfinished(puzzle, patch)) return say("game.unfinished");
  return say(`game.wrong-${fault}`, { clue: contentName(held[0]) });
}

/** @param {Game} game @returns {{text: string, hinted?: boolean}} */
export function statusOf({ subject: { puzzle }, gesture: { cursor, draft, selected }, patches, solved, steps, wrong, erasing, walker }) {
  const clue = cursor && same(draft, single(cursor)) && clueAt(puzzle, cursor);
  if (erasing) return { text: say("game.erasing") };
  if (draft) return { text: sentences(clue ? clueText(puzzle, clue) : sizeText(puzzle, draft), say("game.second-corner")) };
  if (solved) return { text: say("game.solved") };
  if (walker.task.waiting || walker.task.failure) return { text: walker.task.failure || say("game.hint-coming") };
  if (walker.stage) return { text: walker.stage.text, hinted: true };
  if (wrong.length) return { text: say("game.striped", { count: wrong.length }) };
  const before = steps.past.at(-1) ?? [];
  const count = !steps.future.length && !without(patches, before).length ? before.length - patches.length : 0;
  if (count) return { text: say("game.removed", { count }) };
  const broken = [...(selected ? [selected] : []), ...patches].find((patch) => brokenRule(puzzle, patch));
  if (broken) return { text: sentences(sizeText(puzzle, broken), faultText(puzzle, broken)) };
  if (patches.length) return { text: say("game.drawn", { drawn: keptText(puzzle, patches) }) };
  return { text: say("game.goal") };
}
