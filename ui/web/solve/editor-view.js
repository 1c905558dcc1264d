/** The editor's three panes: the keypad, the player's patches, and the board's size and rule. */

/** @import {Cell, Puzzle} from "../core/types.js" */
/** @import {View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { cellName, contentName } from "../core/names.js";
import { notify } from "../core/notices.js";
import { clueAt, MAX_SIDE, sizesOf } from "../core/puzzle.js";
import { withFrame } from "../core/puzzle-state.js";
import { joined, say } from "../core/words.js";
import { button, icon, REPEATS, select, signButton, switcher } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { photoOf } from "./scene.js";

const MOST_SIZES = 14;

/** @param {Puzzle} puzzle @param {Cell | null} cell @returns {string} */
function caption(puzzle, cell) {
  if (!cell) return say("editor.no-cell");
  const content = clueAt(puzzle, cell);
  if (!content) return say("editor.empty-cell", { cell: cellName(cell) });
  const [clue, all] = [contentName(content), sizesOf(puzzle, content).map((size) => size.join("\u00a0×\u00a0"))];
  const sizes = joined("commas", [...all.slice(0, MOST_SIZES), all.length > MOST_SIZES && "…"]);
  return all.length ? say("editor.sizes", { clue, sizes }) : say("editor.no-size", { clue });
}

/** @param {App} app @returns {View} */
function keypad({ editor, session }) {
  const { cursor } = editor.gesture;
  const state = { disabled: !cursor };
  const shapes = Object.entries({ square: say("shape.square"), wide: say("shape.wide"), tall: say("shape.tall"), any: say("shape.any") });
  return h(
    "div#keypad.pane",
    REPEATS,
    h("p#sizes.soft.caption", caption(session.work.puzzle, cursor)),
    h(
      "div#digits.keys",
      [..."1234567890"].map((key) => button("", key, () => editor.type(key), state)),
    ),
    h(
      "div.keys.shapes",
      shapes.map(([shape, label]) => button("", [h(`i.${shape}`), label], () => editor.type(shape[0]), state)),
      signButton("", icon("backspace"), say("editor.backspace"), () => editor.type("Backspace"), state),
      button("", say("editor.clear"), () => editor.type("Delete"), state),
    ),
  );
}

/** @param {App} app @returns {View} */
function patchPane({ editor, session }) {
  const { played, walls } = session.work;
  return h(
    "div#patch-pane.pane",
    h("p.soft.advice", say("editor.patches-advice")),
    h(
      "div.keys",
      button("", say("editor.remove-all"), () => editor.mark({ played: [], walls: [] }), { disabled: !played.length && !walls.length }),
    ),
  );
}

/** A size applies as it is typed, so that the board is not redrawn under the next click. @param {App} app @returns {View} */
function sizePane({ editor, session }) {
  const { puzzle } = session.work;
  /** @type {(side: "rows" | "cols", label: string, fewer: string, more: string) => View} */
  const stepper = (side, label, fewer, more) => {
    const input = (/** @type {any} */ { target }) => editor.resize(side, Number(target.value));
    const focus = (/** @type {any} */ { target }) => Object.assign(target, { defaultValue: target.value });
    const change = (/** @type {any} */ { target }) => {
      if (Number(target.value) === session.work.puzzle[side]) return;
      editor.resize(side, Number(target.defaultValue));
      target.value = session.work.puzzle[side];
      notify(say("editor.bad-size", { most: MAX_SIDE }));
    };
    return h(
      "div.side",
      h("label", { for: side }, label),
      signButton("", "−", fewer, () => editor.resize(side, puzzle[side] - 1)),
      h("input", { id: side, type: "number", min: 1, max: MAX_SIDE, inputmode: "numeric", value: puzzle[side], input, focus, change }),
      signButton("", "+", more, () => editor.resize(side, puzzle[side] + 1)),
    );
  };
  const change = (/** @type {any} */ { target }) => session.edit((state) => withFrame(state, { rule: target.value }));
  return h(
    "div#size-pane.pane",
    h(
      "div.sides",
      REPEATS,
      stepper("rows", say("page.rows"), say("editor.fewer-rows"), say("editor.more-rows")),
      stepper("cols", say("page.columns"), say("editor.fewer-columns"), say("editor.more-columns")),
    ),
    h(
      "div.keys",
      select({ id: "rule", "aria-label": say("editor.rule"), value: puzzle.rule, change }, [
        ["area", say("editor.area")],
        ["difference", say("editor.difference")],
      ]),
    ),
  );
}

/** @param {App} app @returns {View} */
export function editorView(app) {
  const { session } = app;
  const { tool, work, onPicture } = session;
  return h(
    "section#editor.editor",
    { "aria-label": say("editor.title") },
    (tool === "clues" ? keypad : tool === "patches" ? patchPane : sizePane)(app),
    h(
      "div.tabs",
      switcher(
        say("editor.tabs"),
        { clues: say("board.clues"), patches: say("editor.patches"), size: say("editor.size") },
        tool,
        (chosen) => session.view({ tool: chosen }),
      ),
      photoOf(work) &&
        signButton("#edit-photo", icon("picture"), say("solve.on-picture"), () => session.view({ onPicture: !onPicture }), {
          "aria-pressed": onPicture,
        }),
      button("#done.primary", say("page.done"), () => session.view({ tool: "coach" })),
    ),
  );
}
