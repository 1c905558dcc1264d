/** "Watch how to play": a small Sashikaku solves itself. With reduced motion it waits for Next. */

/** @import {Shell} from "../shell/shell.js" */
import { marked, picture, refereed } from "../board/scene.js";
import { changed } from "../core/changes.js";
import { decode } from "../core/link.js";
import { say } from "../core/words.js";
import { button } from "../shell/controls.js";
import { h } from "../shell/view.js";

const BOARD = { puzzle: decode("1d4x4-3Ac1A0Ae2A0A1Ab"), badges: {} };
const LINES = ["goal", "drag", "zero", "difference", "one", "single-cell", "solved"];
/** One for each line but the first. */
const PATCHES = [
  [0, 0, 1, 4],
  [1, 1, 2, 2],
  [1, 3, 3, 1],
  [1, 0, 2, 1],
  [3, 0, 1, 1],
  [3, 1, 1, 2],
];
const CELL_MILLISECONDS = 330;
const READING_MILLISECONDS = 2600;

/** @param {Shell} shell */
export function showDemo(shell) {
  const moving = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let line = 0;
  let grown = 0;
  let timer = 0;
  const growing = () => moving && line > 0 && grown <= Math.max(...PATCHES[line - 1].slice(2));
  /** @type {(to: number, cells: number) => void} */
  const show = (to, cells) => {
    line = to % LINES.length;
    grown = cells;
    clearTimeout(timer);
    if (moving && !shell.life.aborted)
      timer = growing() ? setTimeout(show, CELL_MILLISECONDS, line, grown + 1) : setTimeout(show, READING_MILLISECONDS, line + 1, 1);
    changed();
  };
  const body = () => {
    const draft = growing() ? [PATCHES[line - 1].map((side, index) => (index < 2 ? side : Math.min(side, grown)))] : [];
    const patches = refereed(BOARD, PATCHES.slice(0, line - draft.length));
    return [
      h("div#demo-board.demo-board", picture({ ...BOARD, patches, marks: marked("draft", draft) })),
      h("p#demo-text.demo-text", { "aria-live": "polite" }, say(`demo.${LINES[line]}`)),
      h(
        "div.row",
        button(".grow", say("page.next"), () => show(line + 1, 1), { autofocus: true }),
        button(".primary", say("demo.close"), () => shell.close()),
      ),
    ];
  };
  shell.open({ id: "demo", kind: "small", title: () => say("demo.title"), body, closed: () => clearTimeout(timer) });
  show(0, 1);
}
