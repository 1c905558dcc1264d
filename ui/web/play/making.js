/** The dialogs that ask for new puzzles: one to play, or a set for a class as one PDF. */

import { asGame } from "../core/badges.js";
/** @import {Badged} from "../core/types.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Child} from "../shell/view.js" */
import { MAX_SIDE } from "../core/puzzle.js";
import { ask, Task } from "../core/requests.js";
import { capitalised, say } from "../core/words.js";
import { field, form, select } from "../shell/controls.js";
import { lettered, printDialog, printWishes } from "../shell/printing.js";
import { h } from "../shell/view.js";

/** The fields outlast their dialogs, so that the next starts from the last. @type {Record<string, string>[]} */
const [ONE, SET] = [
  { game: "patches", rows: "7", cols: "7" },
  { game: "shikaku", rows: "8", cols: "8", count: "28", name_line: "on" },
];
const LARGEST_PRINTED = 30;

/** @param {Record<string, string>} values @param {number} most cells on a side @returns {Child} */
function puzzleFields(values, most) {
  /** @type {(name: string, label: string) => Child} */
  const side = (name, label) => field(label, h("input", { name, type: "number", min: 2, max: most, required: true, value: values[name] }));

  const games = ["patches", "shikaku", "sashikaku"].map((game) => [game, capitalised(game)]);
  const levels = ["easy", "medium", "hard"].map((level) => [level, capitalised(say(`level.${level}`))]);
  return [
    field(say("page.game"), select({ name: "game", value: values.game }, games)),
    side("rows", say("page.rows")),
    side("cols", say("page.columns")),
    field(say("make.difficulty"), select({ name: "difficulty", value: values.difficulty }, [["", say("make.any-level")], ...levels])),
  ];
}

/** @param {Record<string, string>} values @returns {object} */
const puzzleWishes = ({ game, rows, cols, difficulty }) => ({ game, size: [Number(rows), Number(cols)], difficulty });

/** @param {Shell} shell @param {(made: Badged) => void} play */
export function offerRandom(shell, play) {
  /** @type {Task<void>} */
  const task = new Task();
  const submit = (/** @type {Record<string, string>} */ values) =>
    task.run(async (signal) => {
      const { puzzle } = await ask("generate", puzzleWishes(Object.assign(ONE, values)), signal);
      shell.close();
      play(asGame(puzzle, values.game));
    });
  const body = () =>
    form(
      "#new-form.stack.fields",
      submit,
      {},
      puzzleFields(ONE, MAX_SIDE),
      h("p#new-status.soft", { role: "status" }, task.waiting ? say("page.making") : task.failure),
      h("button.primary", { autofocus: true }, say("make.start")),
    );
  shell.open({ id: "new", kind: "small", title: () => say("make.title"), body, closed: () => task.cancel() });
}

/** @param {Shell} shell */
export function offerSet(shell) {
  const fields = () => [
    puzzleFields(SET, LARGEST_PRINTED),
    field(say("make.how-many"), h("input", { name: "count", type: "number", min: 1, max: 200, required: true, value: SET.count })),
    field(say("make.numbers"), h("input", { name: "numbers", placeholder: say("make.numbers-example"), value: SET.numbers })),
    field(say("page.title"), h("input", { name: "title", maxlength: 120, value: SET.title })),
  ];
  printDialog(shell, SET, { title: () => say("make.set"), fields, several: true }, (signal) => {
    const { count, numbers = "", title = "" } = SET;
    return ask(
      "set",
      { ...printWishes(SET), ...puzzleWishes(SET), count: Number(count), numbers: numbers.trim(), title, lettering: lettered(title) },
      signal,
    );
  });
}
