/** What a board shows, as data, and the picture of it. */

/** @import {Badged, Badges, Cell, Patch, Puzzle, Stage} from "../core/types.js" */
/** @import {Attributes, Child, View} from "../shell/view.js" */
import { allBadges, badgeColours, coloursOf } from "../core/badges.js";
import { codeOf } from "../core/link.js";
import { brokenRule, cluesIn, holds, single, unfinished } from "../core/puzzle.js";
import { mistakesIn } from "../core/walker.js";
import { h, lazy } from "../shell/view.js";
import { CELL, drawClue, drawGrid, drawPiece } from "./figures.js";

/**
 * @typedef {{patch: Patch, colour?: string, label?: string, kind?: string, owner?: Cell, tag?: string, grows?: boolean}} Piece
 *   `kind` is a CSS class. A hint's mark takes the colour of its `owner`, and its `tag` is a move's number or a place's letter
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {Badges} badges
 * @property {string} [photo] a picture of just the board, which stands in for its lines and clues
 * @property {Piece[]} [patches]
 * @property {Piece[]} [marks] over them: doubt, suspect, rival, region, draft, wall, and a hint's
 */

const RIM = 4; // in the drawing's units
const OWNED = ["proven", "forced"]; // the marks that take their clue's colour

/** @param {string} kind @param {Patch[]} patches @returns {Piece[]} */
export const marked = (kind, patches) => patches.map((patch) => ({ patch, kind }));

/** @param {Patch} patch @returns {string} */
const sizeLabel = ([, , height, width]) => `${height}×${width}`;

/** @param {Badged} badged @param {Patch[]} patches @returns {Piece[]} each with its colour and size */
export function coloured(badged, patches) {
  const colours = coloursOf(badged, patches);
  return patches.map((patch, index) => ({ patch, colour: colours[index], label: sizeLabel(patch) }));
}

/** @param {Badged} badged @param {Patch[]} patches @returns {Piece[]} as in a game, where one that breaks a rule shows it */
export function refereed(badged, patches) {
  return coloured(badged, patches).map((piece) => {
    const fault = brokenRule(badged.puzzle, piece.patch);
    if (!fault) return piece;
    if (!unfinished(badged.puzzle, piece.patch)) return { patch: piece.patch, kind: "broken", label: `✕ ${piece.label}` };
    return { ...piece, kind: "broken growing", colour: fault === "no-clue" ? "var(--soft)" : piece.colour };
  });
}

/** In Patches it takes its clue's colour as soon as it holds one. @param {Scene} scene @param {Patch} patch @returns {Piece} */
export function draftPiece(scene, patch) {
  const [clue, ...others] = cluesIn(scene.puzzle, patch);
  const colours = badgeColours(scene);
  const colour = clue && !others.length ? colours?.[`${clue.row},${clue.col}`] : colours && "var(--soft)";
  return { patch, kind: "draft", colour: colour ?? undefined, label: sizeLabel(patch) };
}

/** @param {Stage | undefined} stage of a hint @returns {Piece[]} */
export function marksOf(stage) {
  if (!stage) return [];
  // The cells of a striped patch stand out enough.
  const striped = mistakesIn(stage);
  const needed = stage.marks.filter(({ kind, patch }) => kind !== "other" || !striped.some((mistake) => holds(mistake, patch)));
  return needed.map(({ kind, patch, clue, label, grows }) => ({
    patch,
    kind: `hint-${kind}`,
    owner: OWNED.includes(kind) ? clue : undefined,
    tag: label,
    grows,
  }));
}

/** @param {Scene} scene @param {Cell | null} [cursor] @param {Attributes} [attributes] @returns {View} an SVG, whose layers are each made only when they change */
export function drawing(scene, cursor = null, attributes = { "aria-hidden": true }) {
  const { puzzle, badges, photo = "", patches = [], marks = [] } = scene;
  const { rows, cols, clues } = puzzle;
  const colours = badgeColours(scene);
  const code = codeOf(puzzle);
  const taken = new Set(clues.map(({ row, col }) => `${row},${col}`));
  const owned = marks.some(({ owner }) => owner) ? allBadges(puzzle, badges) : {};
  /** @type {(pieces: Piece[]) => View} */
  const layer = (pieces) => lazy(h("g", { "aria-hidden": true }), [code, pieces], () => pieces.map((piece) => drawPiece(piece, taken)));
  const viewBox = `${-RIM} ${-RIM} ${cols * CELL + 2 * RIM} ${rows * CELL + 2 * RIM}`;
  return h(
    "svg.board",
    { viewBox, class: [colours && "badged", photo && "photo"], ...attributes },
    h("g", drawGrid(puzzle, photo)),
    layer(patches),
    layer(marks.map((piece) => (piece.owner ? { ...piece, colour: owned[String(piece.owner)] } : piece))),
    lazy(h("g", { "aria-hidden": true }), [code, colours], () => clues.map((clue) => drawClue(clue, colours?.[`${clue.row},${clue.col}`]))),
    layer(cursor ? marked("cursor", [single(cursor)]) : []),
  );
}

/** @param {Puzzle} puzzle @param {Attributes} attributes @param {Child[]} parts @returns {View} */
export function framed({ rows, cols }, attributes, ...parts) {
  return h(
    "div.board-frame",
    { key: `${rows} ${cols}`, style: `--rows:${rows};--cols:${cols}`, ...attributes },
    h("div.board-sheet", parts),
  );
}

/** A board that takes no input. @param {Scene} scene @returns {View} */
export const picture = (scene) => framed(scene.puzzle, {}, drawing(scene));
