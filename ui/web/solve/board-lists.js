/** The cards that both the list of boards and the list of recent puzzles are made of. */

/** @import {Patch, Wall} from "../shared/types.js" */
/** @import {PuzzleState} from "./puzzle-state.js" */
import { coloursOf } from "../shared/badges.js";
import { Board } from "../shared/board.js";
import { html } from "../shared/dom.js";
import { across } from "../shared/puzzle.js";

/** @param {PuzzleState} work @param {{mistakes: Patch[], stray_walls: Wall[]} | null} [faults] @returns {HTMLElement} its clues and the player's marks, and never its solution */
export function preview({ puzzle, badges, played, walls, unread }, faults = null) {
  const kinds = {
    wall: walls.map(across),
    "hint-unread": unread.map((cell) => [...cell, 1, 1]),
    "hint-mistake": faults?.mistakes ?? [],
    "hint-wall": faults?.stray_walls.map(across) ?? [],
  };
  const marks = Object.entries(kinds).flatMap(([kind, patches]) => patches.map((patch) => ({ patch, kind })));
  const [host, colours] = [html("span", { class: "preview" }), coloursOf(puzzle, badges, played)];
  new Board(host).draw({ puzzle, badges, marks, patches: played.map((patch, index) => ({ patch, colour: colours[index] })) });
  return host;
}

/** A card stays the same element while what it shows does, so that no press is lost. */
export class Cards {
  /** @type {Map<string, {from: unknown[], card: HTMLElement}>} */
  #made = new Map();

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {string} key @returns {HTMLElement | undefined} */
  find(key) {
    return this.#made.get(key)?.card;
  }

  /** @param {{key: string, from: unknown[], make: () => HTMLElement}[]} wanted @returns {void} */
  show(wanted) {
    const focused = [...this.#made].find(([, { card }]) => card.matches(":focus"))?.[0];
    this.#made = new Map(wanted.map(({ key, from, make }) => {
      const known = this.#made.get(key);
      return [key, known?.from.every((part, index) => part === from[index]) ? known : { from, card: make() }];
    }));
    const cards = [...this.#made.values()].map(({ card }) => card);
    const kept = new Set(/** @type {Element[]} */ (cards));
    for (const old of [...this.host.children]) if (!kept.has(old)) old.remove();
    for (const [index, card] of cards.entries()) if (this.host.children[index] !== card) this.host.insertBefore(card, this.host.children[index] ?? null);
    if (focused) this.find(focused)?.focus({ preventScroll: true });
  }
}
