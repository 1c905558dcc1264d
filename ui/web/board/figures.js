/** The parts of a board, as SVG. */

/** @import {Clue, Content, Patch, Puzzle} from "../core/types.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {Piece} from "./scene.js" */
import { channels } from "../core/colours.js";
import { cellsOf } from "../core/puzzle.js";
import { h } from "../shell/view.js";

export const CELL = 100; // the drawing's units
/** Of a square with sides of 1, clockwise from the top left: across and down. */
export const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const HATCH = 25; // between the stripes on a mistake
const LANE = 7; // between the outlines of a clue's places
/** Outlines that keep off the grid's lines. @type {Record<string, number>} */
const INSETS = { rival: 10, "hint-unfinished": 10, "hint-ghost": 8, "hint-supposed": 8, "hint-stretch": 12, "hint-forced": 6 };
const PALE = 170; // brightness of a badge, of 255, above which its digits are dark
/** @type {Record<string, number[]>} */
export const SIDES = { square: [60, 60], wide: [76, 50], tall: [50, 76] };
/** From a cell's middle: a star, a small cross and a question mark, as a tint alone could be taken for a patch. @type {Record<string, string>} */
const SIGNS = {
  "hint-target": "m0-24q3 21 24 24q-21 3-24 24q-3-21-24-24q21-3 24-24z",
  "hint-blocker": "m-9-9 18 18m0-18-18 18",
  "hint-unread": "m-11-12a11 11 0 1 1 15 10q-4 2-4 9m0 13v1",
};

/** @param {Patch} patch @param {number} inset @returns {Record<string, number>} */
function box([top, left, height, width], inset) {
  const [x, y] = [left * CELL + inset, top * CELL + inset];
  return { x, y, width: width * CELL - 2 * inset, height: height * CELL - 2 * inset, rx: 11 };
}

/** @param {Puzzle} puzzle @param {string} photo of just the board, to show instead of lines @returns {Child} */
export function drawGrid({ rows, cols }, photo) {
  const paper = h("rect.paper", box([0, 0, rows, cols], 0));
  if (photo) return [paper, h("image", { href: photo, width: cols * CELL, height: rows * CELL, preserveAspectRatio: "none" })];
  let lines = "";
  for (let row = 1; row < rows; row++) lines += `M0 ${row * CELL}H${cols * CELL}`;
  for (let col = 1; col < cols; col++) lines += `M${col * CELL} 0V${rows * CELL}`;
  return [paper, h("path.lines", { d: lines })];
}

/** @param {Clue} clue @param {string} [colour] makes it a badge, as in Patches @returns {View} */
export function drawClue({ row, col, number, shape }, colour = undefined) {
  const cross = colour ? [SIDES.wide, SIDES.tall] : [];
  const boxes = shape === "any" ? cross : [SIDES[shape]];
  const text = String(number ?? (boxes.length ? "" : "?"));
  const size = Math.min(boxes.length ? 34 : 48, (1.4 * (boxes[0]?.[0] ?? 84)) / Math.max(1, text.length));
  const [red, green, blue] = channels(colour ?? "#000000");
  const kinds = ["clue", shape, colour && "badge", 0.3 * red + 0.59 * green + 0.11 * blue > PALE && "pale"];
  return h(
    "g",
    { class: kinds, style: colour && `--own:${colour}`, transform: `translate(${(col + 0.5) * CELL} ${(row + 0.5) * CELL})` },
    boxes.map(([width, height]) => h("rect", { x: -width / 2, y: -height / 2, width, height, rx: 9 })),
    h("text", { dy: ".35em", "font-size": size }, text),
  );
}

/** A clue by itself, as a button or a legend shows it. @param {Content | null} content @param {string} [colour] @returns {View} */
export function drawBadge(content, colour) {
  return h(
    "svg.board.sample",
    { viewBox: `8 8 ${CELL - 16} ${CELL - 16}`, "aria-hidden": true },
    content && drawClue({ ...content, row: 0, col: 0 }, colour),
  );
}

/** @param {Piece} piece @param {Set<string>} taken the cells with clues @returns {View} */
export function drawPiece({ patch, colour, label, tag, grows, kind = "patch" }, taken) {
  if (kind.endsWith("wall")) return drawWall(patch, kind);
  const turn = tag && kind !== "doubt" ? (Number(tag) || tag.charCodeAt(0) - 64) - 1 : 0; // 1 and A are first
  const outline = h("rect", box(patch, (INSETS[kind] ?? 3.5) + (kind === "hint-forced" ? 0 : LANE * turn)));
  const [top, left] = patch;
  const sign = !taken.has(`${top},${left}`) && SIGNS[kind];
  return h(
    "g",
    { key: `${kind} ${patch}`, class: [kind, grows && "grows", tag && `lane-${turn}`], style: colour && `--own:${colour}` },
    outline,
    kind === "hint-mistake" && struckOut(patch, taken),
    sign && h("path.sign", { d: `M${(left + 0.5) * CELL} ${(top + 0.5) * CELL}${sign}` }),
    label && drawLabel(patch, label, taken),
    tag && drawTag(patch, tag, turn),
  );
}

/** Each turn has another corner, so that the tags of outlines that overlap stay apart. @param {Patch} patch @param {string} tag @param {number} turn @returns {View} */
function drawTag(patch, tag, turn) {
  const { x, y, width, height } = box(patch, 20);
  const [right, down] = CORNERS[turn % 4];
  return h(
    "g.tag",
    { transform: `translate(${x + right * width} ${y + down * height})` },
    h("circle", { r: 17 }),
    h("text", { dy: ".35em" }, tag),
  );
}

/** @param {Patch} cells the two that it parts @param {string} kind @returns {View} */
function drawWall([top, left, height, width], kind) {
  const [x, y] = [(left + width / 2) * CELL, (top + height / 2) * CELL];
  const line = h("path.line", { d: width > height ? `M${x} ${y - CELL / 2}v${CELL}` : `M${x - CELL / 2} ${y}h${CELL}` });
  return h("g", { class: kind }, line, kind === "hint-wall" && drawCross(x, y));
}

/** @param {number} x @param {number} y @returns {View} */
function drawCross(x, y) {
  return h("g.cross", { transform: `translate(${x} ${y})` }, h("circle", { r: 19 }), h("path", { d: "M-7-7 7 7M7-7-7 7" }));
}

/** In the patch's first cell that has no clue. @param {Patch} patch @param {string} label @param {Set<string>} taken @returns {View} */
function drawLabel([top, left, height, width], label, taken) {
  const next = width > 1 ? [top, left + 1] : [top + 1, left];
  const crowded = taken.has(`${top},${left}`);
  const [row, col] = crowded && height * width > 1 ? next : [top, left];
  const tight = crowded && height * width === 1;
  const squeezed = label.length > 5 && col === left + width - 1 ? { textLength: 78, lengthAdjust: "spacingAndGlyphs" } : {};
  return h("text", { class: tight && "tight", x: col * CELL + 11, y: row * CELL + (tight ? 7 : 10), dy: ".85em", ...squeezed }, label);
}

/**
 * Stripes and a cross, so that a mistake is not told by colour alone. The cross is at the foot of a cell with no clue,
 * as labels are at the head.
 * @param {Patch} patch @param {Set<string>} taken @returns {Child}
 */
function struckOut(patch, taken) {
  const { x, y, width, height } = box(patch, 8);
  let stripes = "";
  for (let reach = HATCH; reach < width + height; reach += HATCH) {
    const [across, down] = [Math.min(reach, width), Math.min(reach, height)];
    stripes += `M${x + across} ${y + reach - across}L${x + reach - down} ${y + down}`;
  }
  const cells = cellsOf(patch).reverse();
  const [row, col] = cells.find((cell) => !taken.has(String(cell))) ?? cells[0];
  return [h("path.stripes", { d: stripes }), drawCross((col + 0.83) * CELL, (row + 0.83) * CELL)];
}
