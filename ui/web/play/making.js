/** The dialogs that ask for new puzzles: one to play, or a set for a class as one PDF. */

import { asGame } from "../core/badges.js";
/** @import {Badged} from "../core/types.js" */
/** @import {Values} from "../shell/controls.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Child} from "../shell/view.js" */
import { changed } from "../core/changes.js";
import { MAX_SIDE } from "../core/puzzle.js";
import { ask, Task } from "../core/requests.js";
import { capitalised, say } from "../core/words.js";
import { field, form, progressRow } from "../shell/controls.js";
import { lettered, printDialog, printWishes, titleField } from "../shell/printing.js";
import { h } from "../shell/view.js";

/** The fields outlast their dialogs, so that the next starts from the last. @type {Values} */
const ONE = { game: "patches", rows: "7", cols: "7" };
/** @type {Values} */
const SET = { game: "shikaku", rows: "8", cols: "8", count: "28", name_line: "on" };
/** The puzzles of a set that was not finished, so that the next try goes on from them. */
const begun = { wishes: "", made: /** @type {object[]} */ ([]) };
const LARGEST_PRINTED = 30;

/** @param {Values} values @param {number} most cells on a side @returns {Child} */
function puzzleFields(values, most) {
  /** @type {(name: string) => Child} */
  const side = (name) => field(say(`page.${name}`), { name, type: "number", min: 2, max: most, required: true, value: values[name] });
  const games = ["patches", "shikaku", "sashikaku"].map((game) => [game, capitalised(game)]);
  const levels = ["easy", "medium", "hard"].map((level) => [level, capitalised(say(`level.${level}`))]);
  return [
    field(say("page.game"), { name: "game", value: values.game }, games),
    side("rows"),
    side("cols"),
    field(say("make.difficulty"), { name: "difficulty", value: values.difficulty }, [["", say("make.any-level")], ...levels]),
  ];
}

/** @param {Values} values @returns {object} */
const puzzleWishes = ({ game, rows, cols, difficulty }) => ({ game, size: [Number(rows), Number(cols)], difficulty });

/** @param {Shell} shell @param {(made: Badged) => void} play */
export function offerRandom(shell, play) {
  /** @type {Task<void>} */
  const task = new Task();
  const submit = (/** @type {Values} */ values) =>
    task.run(async (signal) => {
      const { puzzle } = await ask("generate", puzzleWishes(Object.assign(ONE, values)), signal);
      shell.close();
      play(asGame(puzzle, values.game));
    });
  const body = () =>
    form(
      ".stack.fields",
      { submit, input: () => task.cancel() },
      puzzleFields(ONE, MAX_SIDE),
      h("p.soft", { role: "status" }, task.waiting ? say("page.making") : task.failure),
      task.waiting && progressRow("", () => task.cancel()),
      h("button.primary", { autofocus: true, "aria-busy": task.waiting }, say("make.start")),
    );
  shell.open({ id: "new", kind: "small", title: () => say("make.title"), body, closed: () => task.cancel() });
}

/** @param {Shell} shell */
export function offerSet(shell) {
  const fields = () => [
    puzzleFields(SET, LARGEST_PRINTED),
    field(say("make.how-many"), { name: "count", type: "number", min: 1, max: 200, required: true, value: SET.count }),
    field(say("make.numbers"), { name: "numbers", placeholder: say("make.numbers-example"), value: SET.numbers }),
    titleField(SET),
  ];
  const done = () => Math.min(begun.made.length, Number(SET.count));
  printDialog(shell, SET, { title: () => say("make.set"), fields, several: true, done }, makeSet);
}

/** @param {AbortSignal} signal @returns {Promise<Blob>} the PDF */
async function makeSet(signal) {
  const { count, numbers = "", title = "" } = SET;
  const wishes = { ...puzzleWishes(SET), numbers: numbers.trim() };
  if (begun.wishes !== JSON.stringify(wishes)) Object.assign(begun, { wishes: JSON.stringify(wishes), made: [] });
  const request = { ...printWishes(SET), ...wishes, count: Number(count), title, lettering: lettered(title), made: begun.made };
  let reply = await ask("set", request, signal);
  for (; reply.more; reply = await ask("set", request, signal)) {
    begun.made.push(...reply.more);
    changed();
  }
  begun.made = [];
  return reply;
}
