/** The one board that takes input, for viewing, editing, playing and drills. It hands its pointer and keys to a gesture. */

/** @import {Cell, Puzzle} from "../core/types.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {Gesture} from "./gesture.js" */
/** @import {Scene} from "./scene.js" */
import { changed } from "../core/changes.js";
import { codeOf } from "../core/link.js";
import { blockName, cellName, contentName, patchSize } from "../core/names.js";
import { clueAt, nextCell, single } from "../core/puzzle.js";
import { Task } from "../core/requests.js";
import { say } from "../core/words.js";
import { icon, signButton } from "../shell/controls.js";
import { decoded, scaled } from "../shell/files.js";
import { h, lazy } from "../shell/view.js";
import { CELL } from "./figures.js";
import { draftPiece, drawing, framed } from "./scene.js";
import { isLarge, Zoom } from "./zoom.js";

const SAMPLES = 16; // along each side of a picture, to tell its ground
const DARK = 110; // of 255

/** Marks on a picture take their colours from its ground, not from the page's theme. @param {string} photo @returns {Promise<string>} */
async function groundOf(photo) {
  const pixels =
    scaled(await decoded(photo), SAMPLES, SAMPLES)
      .getContext("2d")
      ?.getImageData(0, 0, SAMPLES, SAMPLES).data ?? [];
  const greens = pixels.filter((_, index) => index % 4 === 1).sort();
  return greens[greens.length / 2] < DARK ? "dark" : "light";
}

/** @param {string} way @param {number} count @returns {View} */
function ruler(way, count) {
  return lazy(h(`div.ruler.${way}`, { "aria-hidden": true }), count, () =>
    Array.from({ length: count }, (_, index) => h("span", h("i", index + 1))),
  );
}

/** What a screen reader can read through, as the drawing is one node. @param {Scene} scene @returns {View} */
function contents({ puzzle, patches: pieces = [] }) {
  const patches = pieces.filter(({ kind }) => !kind?.startsWith("gone")).map(({ patch }) => patch);
  return h(
    "div.unseen.contents",
    lazy(h("ul", { "aria-label": say("board.clues") }), codeOf(puzzle), () =>
      puzzle.clues.map((clue) => h("li", say("name.clue", { clue: contentName(clue), cell: cellName([clue.row, clue.col]) }))),
    ),
    lazy(h("ul", { "aria-label": say("board.patches") }), patches, () =>
      patches.map((patch) =>
        lazy(h("li", { key: patch }), 0, () => say("board.patch", { size: patchSize(patch), place: blockName(patch) })),
      ),
    ),
  );
}

export class Board {
  /** @type {SVGSVGElement | null} */
  #surface = null;
  /** @type {Zoom | null} */
  #zoom = null;
  /** @type {Task<string>} */
  #ground = new Task();
  #pointedAt = "";

  /** @param {Gesture} gesture */
  constructor(gesture) {
    this.gesture = gesture;
  }

  /** @param {Scene} scene @param {string} label for a screen reader @param {boolean} [cursorShows] even after a tap @returns {Child} */
  view(scene, label, cursorShows = false) {
    const { gesture } = this;
    const { puzzle, photo = "", marks = [] } = scene;
    const { cursor, draft, steered, selected } = gesture;
    this.#ground.follow(photo, () => groundOf(photo));
    const mounted = (/** @type {HTMLElement} */ frame) => {
      this.#surface = frame.querySelector(".board");
      this.#zoom = isLarge(puzzle) ? new Zoom(frame, puzzle) : null;
      this.#pointedAt = "";
    };
    const attributes = {
      role: "application",
      tabindex: 0,
      "aria-label": label,
      "data-ground": this.#ground.value,
      "data-draws": Boolean(gesture.hand().draw),
      ...this.#listeners(),
    };
    const shown = { ...scene, marks: draft ? [...marks, draftPiece(scene, draft)] : marks };
    const place = cursor && { cell: cellName(cursor), clue: contentName(clueAt(puzzle, cursor)), size: selected && patchSize(selected) };
    return [
      framed(
        puzzle,
        { class: ["numbered", isLarge(puzzle) && "roomy"], mounted },
        ruler("down", puzzle.rows),
        ruler("across", puzzle.cols),
        drawing(shown, steered || cursorShows ? cursor : null, attributes),
      ),
      h("p.unseen", { "aria-live": "polite" }, place && (selected ? say("board.cursor-in-patch", place) : say("board.cursor", place))),
      contents(scene),
    ];
  }

  /** @param {Puzzle} puzzle @returns {Child} for a large board */
  zoomButton(puzzle) {
    const enlarged = (this.#zoom?.scale ?? 1) > 1;
    const label = enlarged ? say("board.shrink") : say("board.enlarge");
    return (
      isLarge(puzzle) &&
      signButton(".quiet.zoom", [icon(enlarged ? "shrink" : "enlarge"), h("span", label)], label, () => this.#zoom?.toggle())
    );
  }

  /** Brings into view where a hint or else the first doubt points, once. Call it after drawing. @param {import("./scene.js").Piece[]} marks */
  reveal(marks) {
    const hinted = marks.filter(({ kind = "" }) => /^hint-(?!other|ghost|proven|stretch)/.test(kind)); // the rest may lie all over the board
    const places = (hinted.length ? hinted : marks.filter(({ kind }) => kind === "doubt").slice(0, 1)).map(({ patch }) => patch);
    if (String(places) !== this.#pointedAt) this.#zoom?.reveal(places);
    this.#pointedAt = String(places);
  }

  /** @returns {boolean} */
  get focused() {
    return Boolean(this.#surface?.matches(":focus"));
  }

  focus() {
    this.#surface?.focus({ preventScroll: true });
  }

  /** @param {string} command of a key or a controller @returns {boolean} whether it was for the board */
  run(command) {
    if (!this.gesture.run(command)) return false;
    changed();
    this.focus();
    queueMicrotask(() => this.#surface?.querySelector(".cursor rect")?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    return true;
  }

  /** @param {MouseEvent} event @returns {number[]} how many cells down and across it is */
  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#surface?.getScreenCTM()?.inverse());
    return [y / CELL, x / CELL];
  }

  /** @param {MouseEvent} event @returns {Cell} the one under it, or the nearest if it is off the board */
  #cellAt(event) {
    return nextCell(this.gesture.hand().puzzle, this.#pointAt(event).map(Math.floor), [0, 0]);
  }

  /** @returns {Record<string, (event: PointerEvent) => unknown>} */
  #listeners() {
    const { gesture } = this;
    return {
      pointerdown: (event) => {
        if (!event.isPrimary) gesture.takeBack();
        if (event.button !== 0 || !event.isPrimary) return;
        this.#surface?.setPointerCapture(event.pointerId);
        gesture.down(this.#cellAt(event));
      },
      pointermove: (event) => event.isPrimary && (gesture.pressed || event.pointerType !== "touch") && gesture.move(this.#cellAt(event)),
      pointerup: (event) => event.isPrimary && gesture.up(this.#pointAt(event)),
      pointercancel: () => gesture.takeBack(),
      click: (event) => {
        gesture.hand().pick?.(this.#cellAt(event), true);
        this.focus();
      },
      contextmenu: (event) => {
        if (!gesture.hand().draw) return;
        event.preventDefault();
        if (event.pointerType !== "touch") gesture.erase(single(this.#cellAt(event)));
      },
      // On a page just loaded, a phone's focus counts as visible too.
      focus: () => {
        gesture.steered ||= Boolean(this.#surface?.matches(":focus-visible")) && !matchMedia("(pointer: coarse)").matches;
      },
    };
  }
}
