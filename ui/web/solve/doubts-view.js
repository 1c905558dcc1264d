/** The doubts about a reading, all together, and the fixes of a board with no solution. Each choice is drawn as its badge. */

/** @import {Work} from "../core/puzzle-state.js" */
/** @import {Cell, Content, Doubt} from "../core/types.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { drawBadge } from "../board/figures.js";
import { badgeColours } from "../core/badges.js";
import { contentCode, contentOf } from "../core/link.js";
import { cellName, contentName } from "../core/names.js";
import { clueAt } from "../core/puzzle.js";
import { cellOf, confirmed, topic, withClue } from "../core/puzzle-state.js";
import { ask, Task } from "../core/requests.js";
import { language, say } from "../core/words.js";
import { button, icon, signButton } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { cropOf } from "../storage/pictures.js";

const NEW_BADGE = "#7d8794";
/** Words the doubts of a reading that was made in another language. @type {Task<{texts: string[]}>} */
const rewording = new Task();

/** @param {Work} work @param {Cell | null} cell @returns {Child} that cell of the picture */
export function closeup({ shot }, cell) {
  if (!shot || !cell) return null;
  const [row, col] = cell;
  const href = cropOf(shot.crop);
  if (!href || row >= shot.rows || col >= shot.cols) return null;
  const frame = { viewBox: `${col - 0.15} ${row - 0.15} 1.3 1.3`, role: "img", "aria-label": say("check.closeup") };
  return h("svg.closeup", frame, h("image", { href, width: shot.cols, height: shot.rows, preserveAspectRatio: "none" }));
}

/** @param {Work} work @param {Cell} cell @param {Content | null} content @returns {View} as it would look there */
function badge(work, cell, content) {
  const colours = badgeColours(work);
  return drawBadge(content, colours ? (colours[String(cell)] ?? NEW_BADGE) : undefined);
}

/** @param {Work} work @param {Doubt} doubt @returns {string} */
export function doubtText({ checks, language: written }, doubt) {
  const messages = checks.map(({ data }) => data ?? null);
  rewording.follow(written === language ? "" : language + JSON.stringify(messages), (signal) => ask("reword", { messages }, signal));
  return rewording.value?.texts[checks.indexOf(doubt)] || doubt.message || say("check.disputed");
}

/** @param {App} app @param {Doubt} doubt @returns {Child} */
function choices({ session, editor, marker }, doubt) {
  const { work, doc } = session;
  const cell = cellOf(doubt);
  const answered = !work.doubts.includes(doubt);
  if (!cell) {
    return [
      button("", say("check.right"), () => session.edit((state) => confirmed(state, [doubt])), { "aria-pressed": answered }),
      work.shot && button("", say("page.mark-board"), () => marker.adjust()),
    ];
  }
  // The reading comes first, whatever is chosen, so that no button moves under a finger.
  const now = clueAt(work.puzzle, cell);
  const contents = [clueAt(doc.now.seen.puzzle, cell), ...doubt.alternatives, now];
  const buttons = [...new Set(contents.map(contentCode))].map(contentOf).map((content) => {
    const present = contentCode(content) === contentCode(now);
    const clue = contentName(content);
    const choose = () => session.edit((state) => withClue(state, cell, content));
    const name = present ? say("check.keep", { clue }) : say("check.change", { clue });
    const state = { class: present && "present", "aria-pressed": present && answered };
    return signButton(".choice", badge(work, cell, content), name, choose, state);
  });
  return [buttons, signButton(".choice.quiet", icon("edit"), say("check.type"), () => editor.select(cell))];
}

/** @param {App} app @returns {View} */
export function doubtsView(app) {
  const { session } = app;
  const { work } = session;
  const { checks, doubts } = work;
  const rows = checks.map((doubt, index) =>
    h(
      "li",
      { key: topic(doubt), class: doubt.row === null && "whole" },
      checks.length > 1 && h("b.number", index + 1),
      closeup(work, cellOf(doubt)),
      h("p", doubtText(work, doubt)),
      h("div.choices", choices(app, doubt)),
    ),
  );
  const several = doubts.length < checks.length ? say("check.rest-right") : say("check.all-right");
  const rest = () => session.edit((state) => confirmed(state, doubts));
  return h(
    "div#doubts.finding",
    { class: checks.length > 2 && "many", "aria-live": "polite" },
    h(
      "header.words",
      h("h2", checks.length > 1 ? say("check.count", { count: doubts.length }) : say("check.title")),
      button(".quiet", say("check.later"), () => session.view({ tool: "coach", postponed: session.id })),
    ),
    h("ol", rows),
    (checks.length > 1 || checks[0].row !== null) && button("#rest-right", checks.length > 1 ? several : say("check.right"), rest),
  );
}

/** @param {App} app @returns {Child} */
export function fixButtons({ session, session: { work, answer } }) {
  return (answer?.fixes ?? []).map(({ row, col, clue }) => {
    const cell = [row, col];
    const before = clueAt(work.puzzle, cell);
    const name = say("check.fix", { before: contentName(before), after: contentName(clue), cell: cellName(cell) });
    const face = [
      !session.editing && closeup(work, cell),
      badge(work, cell, before),
      "→",
      badge(work, cell, clue),
      h("small.soft", say("check.fix-cell", { row: row + 1, col: col + 1 })),
    ];
    return signButton(".fix", face, name, () => session.edit((state) => withClue(state, cell, clue)), { key: name });
  });
}
