/** The editor's three panes: the keypad, the player's patches, and the board's size and rule. */

/** @import {Cell, Puzzle} from "../core/types.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { cellName, contentName } from "../core/names.js";
import { notify } from "../core/notices.js";
import { clueAt, MAX_SIDE, SHAPES, sizesOf } from "../core/puzzle.js";
import { withFrame } from "../core/puzzle-state.js";
import { joined, say } from "../core/words.js";
import { button, icon, REPEATS, SIDE_INPUT, select, signButton, switcher } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { photoOf } from "./scene.js";

const MOST_SIZES = 14;

/** @param {Puzzle} puzzle @param {Cell | null} cell @returns {string} */
function caption(puzzle, cell) {
  if (!cell) return say("editor.no-cell");
  const content = clueAt(puzzle, cell);
  if (!content) return say("editor.empty-cell", { cell: cellName(cell) });
  const clue = contentName(content);
  const all = sizesOf(puzzle, content).map((size) => size.join("\u00a0×\u00a0"));
  const sizes = joined("commas", [...all.slice(0, MOST_SIZES), all.length > MOST_SIZES && "…"]);
  return all.length ? say("editor.sizes", { clue, sizes }) : say("editor.no-size", { clue });
}

/** @param {App} app @returns {View} */
function keypad({ editor, session }) {
  const { cursor } = editor.gesture;
  /** @type {(face: Child, key: string) => View} */
  const keyButton = (face, key) => button("", face, () => editor.type(key), { disabled: !cursor });
  const digits = [..."1234567890"].map((digit) => keyButton(digit, digit));
  return h(
    "div#keypad.pane",
    REPEATS,
    h("p#sizes.soft.caption", caption(session.work.puzzle, cursor)),
    h("div#digits.keys", digits),
    h(
      "div.keys.shapes",
      SHAPES.map((shape) => keyButton([h(`i.${shape}`), say(`shape.${shape}`)], shape[0])),
      signButton("", icon("backspace"), say("editor.backspace"), () => editor.type("Backspace"), { disabled: !cursor }),
      keyButton(say("editor.clear"), "Delete"),
    ),
  );
}

/** @param {App} app @returns {View} */
function patchPane({ editor, session }) {
  const { played, walls } = session.work;
  const clear = () => editor.mark({ played: [], walls: [] });
  return h(
    "div#patch-pane.pane",
    h("p.soft.advice", say("editor.patches-advice")),
    h("div.keys", button("", say("editor.remove-all"), clear, { disabled: !played.length && !walls.length })),
  );
}

/** A size applies as it is typed, so that the board is not redrawn under the next click. @param {App} app @returns {View} */
function sizePane({ editor, session }) {
  const { puzzle } = session.work;
  /** @type {(side: "rows" | "cols") => View} */
  const stepper = (side) =>
    h(
      "div.side",
      h("label", { for: side }, say(`page.${side}`)),
      signButton("", "−", say(`editor.fewer-${side}`), () => editor.resize(side, puzzle[side] - 1)),
      h("input", {
        ...SIDE_INPUT,
        id: side,
        value: puzzle[side],
        input: (/** @type {any} */ { target }) => editor.resize(side, Number(target.value)),
        focus: (/** @type {any} */ { target }) => Object.assign(target, { defaultValue: target.value }),
        change: (/** @type {any} */ { target }) => {
          if (Number(target.value) === session.work.puzzle[side]) return;
          editor.resize(side, Number(target.defaultValue));
          target.value = session.work.puzzle[side];
          notify(say("editor.bad-size", { most: MAX_SIDE }));
        },
      }),
      signButton("", "+", say(`editor.more-${side}`), () => editor.resize(side, puzzle[side] + 1)),
    );
  const change = (/** @type {any} */ { target }) => session.edit((state) => withFrame(state, { rule: target.value }));
  const rules = ["area", "difference"].map((rule) => [rule, say(`editor.${rule}`)]);
  return h(
    "div#size-pane.pane",
    h("div.sides", REPEATS, stepper("rows"), stepper("cols")),
    h("div.keys", select({ id: "rule", "aria-label": say("editor.rule"), value: puzzle.rule, change }, rules)),
  );
}

/** @type {Record<string, (app: App) => View>} */
const PANES = { clues: keypad, patches: patchPane, size: sizePane };

/** @param {App} app @returns {View} */
export function editorView(app) {
  const { session } = app;
  const { tool, work, onPicture } = session;
  const tabs = { clues: say("board.clues"), patches: say("editor.patches"), size: say("editor.size") };
  return h(
    "section#editor.editor",
    { "aria-label": say("editor.title") },
    PANES[tool](app),
    h(
      "div.tabs",
      switcher(say("editor.tabs"), tabs, tool, (chosen) => session.view({ tool: chosen })),
      photoOf(work) &&
        signButton("#edit-photo", icon("picture"), say("solve.on-picture"), () => session.view({ onPicture: !onPicture }), {
          "aria-pressed": onPicture,
        }),
      button("#done.primary", say("page.done"), () => session.view({ tool: "coach" })),
    ),
  );
}
