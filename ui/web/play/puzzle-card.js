/** A puzzle's card: a thumbnail, a few lines and its state. */

/** @import {Entry} from "../shared/progress.js" */
/** @import {Patch} from "../shared/types.js" */
/** @import {Subject} from "./subjects.js" */
import { badgeColours } from "../shared/badges.js";
import { html, svg } from "../shared/dom.js";
import { CELL, SIDES } from "../shared/figures.js";
import { onBoard } from "../shared/puzzle.js";
import { pieces, timeText } from "./looks.js";

/** @param {Entry} entry @returns {"new" | "begun" | "solved"} */
export function stateOf({ opened, solved }) {
  if (solved) return "solved";
  return opened === null ? "new" : "begun";
}

/** @param {Entry} entry @returns {string} */
export function stateText(entry) {
  const solved = entry.first === null ? "Solved with help" : `Solved in ${timeText(entry.first)}`;
  return { new: "Not opened", begun: "In progress", solved }[stateOf(entry)];
}

/** Draws a small board with no numbers, so nothing can be solved while the clock stands. @param {Subject} subject @param {Patch[]} patches @returns {SVGElement} */
function thumbnail({ puzzle, badges }, patches) {
  const { rows, cols, clues } = puzzle;
  const colours = badgeColours(puzzle, badges);
  const lines = [
    ...Array.from({ length: rows - 1 }, (_, row) => `M0 ${(row + 1) * CELL}H${cols * CELL}`),
    ...Array.from({ length: cols - 1 }, (_, col) => `M${(col + 1) * CELL} 0V${rows * CELL}`),
  ];
  const drawn = pieces(puzzle, patches.filter((patch) => onBoard(puzzle, patch)), badges).map(({ patch: [top, left, height, width], colour }) => svg("rect", {
    class: "piece", style: `--own:${colour ?? "var(--bad)"}`, rx: 16, x: left * CELL + 5, y: top * CELL + 5, width: width * CELL - 10, height: height * CELL - 10,
  }));
  const dots = clues.map(({ row, col }) => `M${(col + 0.5) * CELL} ${(row + 0.5) * CELL}h0`);
  const marks = !colours ? [svg("path", { class: "dots", d: dots.join("") })] : clues.map(({ row, col, shape }) => {
    const [width, height] = SIDES[shape] ?? SIDES.square;
    const place = { x: (col + 0.5) * CELL - width / 2, y: (row + 0.5) * CELL - height / 2, width, height };
    return svg("rect", { ...place, rx: shape === "any" ? width / 2 : 12, fill: colours[`${row},${col}`] });
  });
  return svg("svg", { viewBox: `0 0 ${cols * CELL} ${rows * CELL}`, "aria-hidden": "true" },
    svg("rect", { class: "ground", width: cols * CELL, height: rows * CELL, rx: 16 }), svg("path", { class: "rules", d: lines.join("") }), ...drawn, ...marks);
}

/**
 * The button itself stays, so that a press is not lost while its card changes.
 * @param {HTMLElement} card @param {Subject | undefined} subject undefined while it is on its way @param {Entry} entry
 * @param {Record<string, string>} lines by their class; `name` comes first @returns {void}
 */
export function fillCard(card, subject, entry, lines) {
  const shown = JSON.stringify([subject?.query, entry.patches, lines]);
  if (contents.get(card) === shown) return;
  contents.set(card, shown);
  card.dataset.state = stateOf(entry);
  card.replaceChildren(
    html("span", { class: "thumbnail" }, subject && thumbnail(subject, entry.patches)),
    html("span", { class: "words" }, ...Object.entries(lines).map(([kind, text]) => html("span", { class: kind }, text))),
  );
}

/** @type {WeakMap<HTMLElement, string>} */
const contents = new WeakMap();
