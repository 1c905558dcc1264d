/** Gives each patch a colour unlike its neighbours', as patchlens/render/colours.py does for a board with no badges. */

/** @import {Patch} from "./types.js" */
/** @typedef {number[]} Colour red, green, blue */
import { overlap } from "./puzzle.js";

const DISTINCT = 95;
const GOLDEN_TURN = 0.381966;
const SATURATION = 0.72;
/** By place, as far as they have been needed. @type {Colour[][]} */
const OPTIONS = [];

/** A patch's colour rests on its place and on its neighbours before it. @param {Patch[]} patches @returns {string[]} */
export function patchColours(patches) {
  /** @type {Colour[]} */
  const colours = [];
  for (const [top, left, height, width] of patches) {
    const around = [top - 1, left - 1, height + 2, width + 2];
    const neighbours = colours.filter((_, index) => overlap(patches[index], around));
    OPTIONS[7 * top + left] ??= options(7 * top + left);
    const choices = OPTIONS[7 * top + left];
    const gaps = choices.map((choice) => Math.min(DISTINCT, ...neighbours.map((other) => distance(choice, other))));
    colours.push(choices[gaps.indexOf(Math.max(...gaps))]);
  }
  return colours.map(toHex);
}

/** @param {Colour} colour @returns {string} */
export function toHex(colour) {
  return `#${colour.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {string} hex such as "#c81e5a" @returns {Colour} */
export function channels(hex) {
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
}

/** @param {Colour} one @param {Colour} other @returns {number} */
export function distance(one, other) {
  return Math.sqrt([2, 4, 2].reduce((sum, weight, part) => sum + weight * (one[part] - other[part]) ** 2, 0));
}

/** @param {number} place @returns {Colour[]} */
function options(place) {
  return Array.from({ length: 8 }, (_, step) => {
    const hue = 0.58 + place * GOLDEN_TURN + step * 0.13;
    const lightness = [0.52, 0.44, 0.6][(place + step) % 3];
    const reach = SATURATION * Math.min(lightness, 1 - lightness);
    return [0, 8, 4].map((channel) => {
      const hour = (channel + 12 * hue) % 12;
      return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(hour - 3, 9 - hour, 1))));
    });
  });
}
