/** A doubt about the reading: the place in the screenshot, and what it may hold. */

/** @import {Content, Doubt} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @import {Shot} from "./puzzle-state.js" */
import { html, svg } from "../shared/dom.js";
import { clueAt, contentName } from "../shared/puzzle.js";
import { settingCell, topic } from "./puzzle-state.js";

/** @param {Shot} shot @param {string} crop @param {number} row @param {number} col @returns {SVGElement} that cell of the screenshot */
function closeup({ rows, cols }, crop, row, col) {
  const frame = { class: "closeup", viewBox: `${col - 0.15} ${row - 0.15} 1.3 1.3`, role: "img", "aria-label": "This cell in the screenshot" };
  return svg("svg", frame, svg("image", { href: crop, width: cols, height: rows, preserveAspectRatio: "none" }));
}

/** @param {Session} session @param {Doubt} doubt @param {string} crop @param {() => void} adjust marks the grid @returns {HTMLElement[]} */
export function doubtCard(session, doubt, crop, adjust) {
  const { puzzle, doubts, shot } = session.work;
  const { row, col } = doubt;
  const title = html("h2", {}, doubts.length > 1 ? `${doubts.length} things to check` : "Check the reading");
  const words = html("div", { class: "words" }, title, html("p", {}, doubt.message));
  const choices = html("div", { class: "choices" });
  /** @type {(label: string, click: () => void) => void} */
  const offer = (label, click) => choices.append(html("button", { click }, label));

  if (row === null || col === null) {
    offer("It is right", () => session.edit({ doubts: session.work.doubts.filter((other) => topic(other) !== topic(doubt)) }));
    if (shot) offer("Mark the board", adjust);
    return [words, choices];
  }
  /** @type {(verb: string, content: Content | null) => void} */
  const offerContent = (verb, content) => offer(`${verb} ${contentName(content)}`, () => session.edit(settingCell(session.work, [row, col], content)));
  if (shot && crop) words.prepend(closeup(shot, crop, row, col));
  offerContent("Keep", clueAt(puzzle, [row, col]));
  for (const other of doubt.alternatives) offerContent("Make it", other);
  offer("Type it", () => session.view({ tool: "clues", selected: [row, col] }));
  return [words, choices];
}
