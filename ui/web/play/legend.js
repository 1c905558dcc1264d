/** What the clues of one puzzle mean. */

/** @import {Shape} from "../shared/types.js" */
/** @import {Subject} from "./subjects.js" */
import { badgeColours } from "../shared/badges.js";
import { html, svg } from "../shared/dom.js";
import { CELL, drawClue } from "../shared/figures.js";

const GREY = "#7d8794";
/** @type {[Shape, string][]} */
const SHAPES = [["square", "Square"], ["wide", "Wide"], ["tall", "Tall"], ["any", "Any shape"]];

/** @param {Subject} subject @returns {string} */
export function ruleText({ puzzle, badges }) {
  const meaning = puzzle.rule === "area" ? "counts the cells" : "is the long side minus the short one";
  const blanks = puzzle.clues.filter(({ number }) => number === null);
  const asked = !badgeColours(puzzle, badges) && blanks.some(({ shape }) => shape === "any");
  const blank = asked ? " A ? is a clue whose rectangle may have any size." : " No number: any size.";
  return `A number ${meaning}.${blanks.length ? blank : ""}`;
}

/** @param {Subject} subject @returns {HTMLElement[]} a sample of each shape that it uses */
export function legend({ puzzle, badges }) {
  const colour = badgeColours(puzzle, badges) ? GREY : undefined;
  const used = SHAPES.filter(([shape]) => puzzle.clues.some((clue) => clue.shape === shape && (colour || shape !== "any" || clue.number === null)));
  return used.map(([shape, name]) => html("span", {},
    svg("svg", { class: "board", viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" }, drawClue({ row: 0, col: 0, number: null, shape }, colour)),
    colour || shape !== "any" ? name : "Any size and shape"));
}
