/** The game on screen: its board, clock, status line and tools. */

/** @import {Board} from "../board/board.js" */
/** @import {Scene} from "../board/scene.js" */
/** @import {View} from "../shell/view.js" */
/** @import {Game} from "./game.js" */
/** @import {Page} from "./page.js" */
/** @import {Subject} from "./subjects.js" */
import { casesLabel } from "../board/cards.js";
import { drawBadge } from "../board/figures.js";
import { marked, marksOf, refereed } from "../board/scene.js";
import { badgeColours } from "../core/badges.js";
import { queryOf } from "../core/link.js";
import { timeText } from "../core/names.js";
import { SHAPES } from "../core/puzzle.js";
import { dotted, say, sentences } from "../core/words.js";
import { button, noticeView, REPEATS, whileSlow } from "../shell/controls.js";
import { offerPrint } from "../shell/printing.js";
import { h } from "../shell/view.js";
import { progressOf } from "../storage/progress.js";
import { offerSet } from "./making.js";
import { statusOf } from "./status.js";
import { aboutText, printable } from "./subjects.js";

const GREY = "#7d8794";

/** @param {Game} game @returns {Scene} */
export function gameScene({ subject, patches, walker: { stage }, wrong }) {
  return { ...subject, patches: refereed(subject, patches), marks: stage?.marks.length ? marksOf(stage) : marked("hint-mistake", wrong) };
}

/** @param {Subject} subject @returns {View} a sample of each shape that it uses, and its rule */
function legend(subject) {
  const { puzzle } = subject;
  const colour = badgeColours(subject) ? GREY : undefined;
  const used = SHAPES.filter((shape) =>
    puzzle.clues.some((clue) => clue.shape === shape && (colour || shape !== "any" || clue.number === null)),
  );
  const anyName = colour ? say("shape.any-shape") : say("shape.any-size");
  const samples = used.map((shape) =>
    h("span", drawBadge({ number: null, shape }, colour), shape === "any" ? anyName : say(`shape.${shape}`)),
  );
  const rule = sentences(say(`game.rule-${puzzle.rule}`), puzzle.clues.some(({ number }) => number === null) && say("game.no-number"));
  return h("div.key.soft", h("p#legend.legend", samples), h("p#rule", rule));
}

/** @param {Game} game @returns {string} */
export function clockText(game) {
  const { solved, first, spent } = progressOf(game.subject.id);
  const time = first ?? spent;
  if (!solved) return timeText(game.elapsed);
  return game.solved ? `✓ ${time === undefined ? "" : timeText(time)}` : say("game.practice");
}

/** @param {Page} page @returns {View} */
export const leaveButton = (page) => button("#leave.quiet", `← ${say("game.leave")}`, () => page.leave());

/** For a controller, which has no buttons for some of these. @param {Page} page */
export function showTools(page) {
  const labels = {
    erase: say("game.erase-patch"),
    undo: say("page.undo"),
    redo: say("page.redo"),
    restart: say("game.restart"),
    hint: say("page.hint"),
  };
  const tools = Object.entries(labels).map(([command, label], index) =>
    page.shell.item(label, () => page.run(command), { autofocus: !index }),
  );
  page.shell.open({ id: "tools", kind: "small", title: () => say("page.tools"), body: () => tools });
}

/** @param {Page} page @param {Game} game @param {Board} board @returns {View} */
export function gameView(page, game, board) {
  const { shell, records } = page;
  const { subject, solved, erasing, patches, steps } = game;
  const { id, puzzle } = subject;
  const { stage, coming } = game.walker;
  const { text, hinted } = statusOf(game);
  /** @type {(command: string, label: string, attributes?: object) => View} */
  const tool = (command, label, attributes) => button("", label, () => page.run(command), { "data-command": command, ...attributes });
  // No press changes the board unannounced.
  let lead = coming ? say("page.go-on") : say("page.hint");
  if (coming?.remove.length) lead = say("game.remove");
  if (coming?.place) lead = say("game.place");
  const cases = hinted && casesLabel(stage);
  return h(
    "main#game.game.stack",
    { class: [solved && "solved", erasing && "erasing", page.steered && "controller"] },
    h(
      "div.title",
      leaveButton(page),
      h(
        "div.grow",
        h("h1#name", subject.name),
        h("p#about.soft", dotted(aboutText(subject), progressOf(id).assisted && say("game.assisted"), records.text(id))),
      ),
      h("p#clock.clock", { role: "timer", "aria-label": say("game.time") }, clockText(game)),
    ),
    h("div#board", { key: id }, board.view(gameScene(game), say("board.keys-to-play")), board.zoomButton(puzzle)),
    h("p#status.status", { role: "status", tabindex: 0 }, text),
    h("p#status-where.unseen", { "aria-live": "polite" }, hinted && stage?.where),
    h(
      "div#toolbar.tools",
      tool("eraser", say("game.erase"), { "aria-pressed": erasing, disabled: solved || !patches.length }),
      tool("undo", say("page.undo"), { ...REPEATS, disabled: !steps.past.length }),
      tool("redo", say("page.redo"), { ...REPEATS, disabled: !steps.future.length }),
      tool("restart", say("game.restart"), { disabled: !patches.length }),
      tool("hint", solved ? say("game.result") : lead, { class: "primary" }),
    ),
    h(
      "div.below",
      noticeView() ?? whileSlow(game.walker.task) ?? (cases ? tool("cases", cases, { id: "show-cases", class: "cases" }) : legend(subject)),
    ),
    h(
      "div.row.even",
      button("#to-solver.quiet", say("game.to-solver"), () => shell.go("solve", `${queryOf(subject)}&game=${id}`)),
      button("#print.quiet", say("page.print"), () => offerPrint(shell, [printable(subject)], () => offerSet(shell))),
    ),
  );
}
