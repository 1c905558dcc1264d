/** A puzzle as the code in the page's address; docs/formats.md describes it. */

/** @import {Badged, Content, Puzzle} from "./types.js" */
import { badgeColours } from "./badges.js";
import { channels } from "./colours.js";
import { MAX_NUMBER, MAX_SIDE, SHAPES } from "./puzzle.js";
import { say } from "./words.js";

const GAPS = "abcdefghijklmnopqrstuvwxyz";
const BY_LETTER = Object.fromEntries(SHAPES.map((shape) => [shape[0].toUpperCase(), shape]));

/** @param {number} cells @returns {string} */
function gap(cells) {
  return "z".repeat(Math.floor(cells / GAPS.length)) + (GAPS[(cells % GAPS.length) - 1] ?? "");
}

/** @param {Content | null} content @returns {string} such as "4T"; empty for an empty cell */
export function contentCode(content) {
  return content ? `${content.number ?? ""}${content.shape[0].toUpperCase()}` : "";
}

/** @param {string} code @returns {Content | null} */
export function contentOf(code) {
  return code ? { number: code.length > 1 ? Number.parseInt(code, 10) : null, shape: BY_LETTER[code.slice(-1)] } : null;
}

/** @type {WeakMap<Puzzle, string>} */
const codes = new WeakMap();

/** @param {Puzzle} puzzle @returns {string} */
export function codeOf(puzzle) {
  const code = codes.get(puzzle) ?? encode(puzzle);
  codes.set(puzzle, code);
  return code;
}

/** @param {Puzzle} puzzle @returns {string} */
function encode({ rule, rows, cols, clues }) {
  let body = "";
  let next = 0;
  for (const { row, col, number, shape } of [...clues].sort((a, b) => a.row - b.row || a.col - b.col)) {
    body += `${gap(row * cols + col - next)}${contentCode({ number, shape })}`;
    next = row * cols + col + 1;
  }
  return `1${rule[0]}${rows}x${cols}-${body}${gap(rows * cols - next)}`;
}

/** @param {string} code @returns {Puzzle} throws an Error with a message that is fit to show */
export function decode(code) {
  if (/^(?!1\D)\d+[a-z]/.test(code)) throw new Error(say("link.newer"));
  const damaged = new Error(say("link.damaged"));
  const match = /^1([ad])(\d+)x(\d+)-([a-z\dASWT]*)$/.exec(code);
  if (!match || /\d([a-z]|$)/.test(match[4])) throw damaged;
  const [rows, cols] = [Number(match[2]), Number(match[3])];
  if (Math.min(rows, cols) < 1 || Math.max(rows, cols) > MAX_SIDE) throw damaged;
  const clues = [];
  let next = 0;
  for (const [, digits, letter] of match[4].matchAll(/(\d*)(\D)/g)) {
    if (Number(digits) > MAX_NUMBER) throw damaged;
    const shape = BY_LETTER[letter];
    if (shape) clues.push({ row: Math.floor(next / cols), col: next % cols, number: digits ? Number(digits) : null, shape });
    next += shape ? 1 : GAPS.indexOf(letter) + 1;
  }
  if (next !== rows * cols) throw damaged;
  return { rule: match[1] === "a" ? "area" : "difference", rows, cols, clues };
}

/** The code, and each badge's colour as three hex digits. @param {Badged} badged @returns {string} */
export function queryOf({ puzzle, badges }) {
  const colours = badgeColours({ puzzle, badges });
  if (!colours || !Object.keys(badges).length) return `p=${codeOf(puzzle)}`;
  const parts = puzzle.clues.flatMap(({ row, col }) => channels(colours[`${row},${col}`]));
  return `p=${codeOf(puzzle)}&c=${parts.map((part) => Math.round(part / 17).toString(16)).join("")}`;
}

/** @param {URLSearchParams} query @returns {Badged & {hints: boolean}} throws as `decode` does */
export function linked(query) {
  const puzzle = decode(query.get("p") ?? "");
  const colours = query.get("c")?.match(/[\da-f]{3}/g) ?? [];
  const clues = colours.length === puzzle.clues.length ? puzzle.clues : [];
  const badges = Object.fromEntries(clues.map(({ row, col }, index) => [`${row},${col}`, `#${colours[index].replace(/./g, "$&$&")}`]));
  return { puzzle, badges, hints: /^h/i.test(query.get("show") ?? "") }; // the word comes last, where links are cut
}

/** As a chat or a mail passes it on: with punctuation stuck to its end, or with "&amp;". @param {string} search @returns {URLSearchParams} */
export function queryIn(search) {
  const query = new URLSearchParams(search.replaceAll("&amp;", "&"));
  return new URLSearchParams([...query].map(([name, value]) => [name, /^[a-z\d][a-z\d-]*/i.exec(value)?.[0] ?? value]));
}

/** @param {string} text @returns {Map<string, URLSearchParams>} the queries of the page's links in it, by their puzzle's code */
export function linksIn(text) {
  const queries = [...text.matchAll(/\?[\w=&;%-]+/g)].map(([search]) => queryIn(search));
  return new Map(queries.map((query) => [query.get("p") ?? "", query]));
}
