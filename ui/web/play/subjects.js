/** All that can be played: charts, daily puzzles and any other. A puzzle is the same one, whichever way leads to it. */

/** @import {Badged, Badges, Puzzle} from "../core/types.js" */
/** @import {Move} from "../storage/progress.js" */
import { asGame, gameName } from "../core/badges.js";
import { changed } from "../core/changes.js";
import { codeOf, linked, queryOf } from "../core/link.js";
import { boardSize } from "../core/names.js";
import { ask } from "../core/requests.js";
import { dotted, joined, say } from "../core/words.js";
import { movesOf } from "../storage/game-log.js";
import { dailyOf, idOf, progressIds, progressOf } from "../storage/progress.js";
import { attempt, recall, remember } from "../storage/store.js";
import { atStake, dayText, isDay, latestDay, shifted, yesterday } from "./days.js";

/**
 * @typedef {object} Subject
 * @property {string} id of its progress
 * @property {string} name
 * @property {string} query of its address
 * @property {Puzzle} puzzle
 * @property {Badges} badges
 * @property {string} [difficulty] which only a chart has
 * @property {{game: string, day: string}} [daily]
 *
 * @typedef {{charts: (Puzzle & {id: string, name: string, difficulty: string})[], first_day: string}} Catalogue
 */

export const DAILY_GAMES = ["patches", "shikaku"];
const LONG_DAY = /** @type {const} */ ({ day: "numeric", month: "long", year: "numeric" });

/** The daily puzzles that this visit has been sent. @type {Map<string, Puzzle>} */
const sent = new Map();
/** @type {Map<string, Promise<{puzzle: Puzzle}>>} */
const asked = new Map();

/** @param {string} link @returns {Badged | null} null if it is damaged */
function inLink(link) {
  return attempt(() => linked(new URLSearchParams(link)));
}

/** @param {string} game @param {string} day @param {Puzzle} puzzle @returns {Subject} */
function dailySubject(game, day, puzzle) {
  return {
    ...asGame(puzzle, game),
    id: `${game}-${day}`,
    name: say(`daily.${game}`),
    query: `daily=${game}&day=${day}`,
    daily: { game, day },
  };
}

/** @param {Badged} badged @returns {Subject} */
function looseSubject(badged) {
  return { ...badged, id: codeOf(badged.puzzle), name: gameName(badged), query: queryOf(badged) };
}

/** @returns {{subject: Subject, moves: Move[], when: number}[]} the latest first */
export function watchedGames() {
  const games = progressIds().flatMap((id) => {
    const { watched } = progressOf(id);
    const moves = movesOf(watched);
    if (!watched || !moves.length || !Number.isFinite(watched.when)) return [];
    const saved = inLink(String(watched.link));
    return saved && codeOf(saved.puzzle) === id ? [{ subject: looseSubject(saved), moves, when: watched.when }] : [];
  });
  return games.sort((a, b) => b.when - a.when);
}

/** @param {Subject} subject @returns {string} such as "Mon 1 Jun · 6 × 6" */
export function aboutText({ puzzle, difficulty, daily }) {
  return dotted(daily && dayText(daily.day), boardSize(puzzle), difficulty && say(`level.${difficulty}`));
}

/** @param {Subject} subject @returns {{id: string, puzzle: Puzzle, title: string}} */
export function printable({ id, puzzle, name, daily }) {
  return { id, puzzle, title: joined("commas", [name, daily && dayText(daily.day, LONG_DAY)]) };
}

export class Subjects {
  /** @param {Catalogue} catalogue */
  constructor({ charts, first_day: firstDay }) {
    this.firstDay = firstDay;
    /** @type {Subject[]} */
    this.charts = charts.map(({ id, name, difficulty, rule, rows, cols, clues }) => {
      return { id, name, difficulty, query: `chart=${id}`, puzzle: { rule, rows, cols, clues }, badges: {} };
    });
  }

  /** @param {string} id @returns {Subject | undefined} unless the server must be asked, or the id names nothing */
  find(id) {
    const chart = this.charts.find((other) => other.id === id);
    if (chart) return chart;
    const [game, day] = dailyOf(id);
    const saved = inLink(progressOf(id).link ?? `p=${id}`);
    if (!game) return saved && codeOf(saved.puzzle) === id ? looseSubject(saved) : undefined;
    const puzzle = saved?.puzzle ?? sent.get(id) ?? inLink(`p=${new URLSearchParams(recall("dailies")).get(id)}`)?.puzzle;
    return puzzle && isDay(day) ? dailySubject(game, day, puzzle) : undefined;
  }

  /** @param {Badged} badged @returns {Subject} */
  ofPuzzle(badged) {
    const loose = looseSubject(badged);
    const { patches, solved } = progressOf(loose.id);
    // A chart that has been played under its code keeps that game.
    const chart = !patches.length && !solved && this.charts.find((other) => codeOf(other.puzzle) === loose.id);
    const id = idOf(loose.id);
    return chart || (id !== loose.id && this.find(id)) || loose;
  }

  /** @param {string} game @param {string} day @returns {Promise<Subject>} rejects with a message that is fit to show */
  async daily(game, day) {
    if (!DAILY_GAMES.includes(game) || !isDay(day)) throw new Error(say("daily.bad-link"));
    if (day < this.firstDay) throw new Error(say("daily.too-early", { day: dayText(this.firstDay, LONG_DAY) }));
    if (day > latestDay()) throw new Error(say("daily.not-out-yet", { day: dayText(day, LONG_DAY) }));
    return this.#obtain(game, day);
  }

  /**
   * Keeps this day's puzzles and the next's, so that tomorrow's visit waits for no server and no engine.
   * @param {string} day @returns {Promise<void>}
   */
  async stock(day) {
    const codes = new URLSearchParams();
    for (const each of [day, shifted(day, 1)]) {
      const both = await Promise.all(DAILY_GAMES.map((game) => this.#obtain(game, each)));
      for (const { id, puzzle } of both) codes.set(id, codeOf(puzzle));
      changed();
    }
    remember("dailies", String(codes));
  }

  /** @param {string} game @param {string} day @returns {Promise<Subject>} */
  async #obtain(game, day) {
    const id = `${game}-${day}`;
    const known = this.find(id);
    if (known) return known;
    const request = asked.get(id) ?? ask("daily", { game, day }).finally(() => asked.delete(id));
    asked.set(id, request);
    const { puzzle } = await request;
    sent.set(id, puzzle);
    return dailySubject(game, day, puzzle);
  }

  /** @returns {Subject[]} the latest first. A puzzle needs a patch to be listed, unless a streak hangs on it */
  unfinished() {
    const urgent = DAILY_GAMES.filter((game) => atStake(game)).map((game) => `${game}-${yesterday()}`);
    const entries = progressIds().map((id) => ({ id, ...progressOf(id) }));
    const begun = entries.filter(
      (entry) => entry.opened !== null && !entry.solved && !entry.shelved && (entry.patches.length || urgent.includes(entry.id)),
    );
    return begun.sort((a, b) => (b.touched ?? b.opened ?? 0) - (a.touched ?? a.opened ?? 0)).flatMap(({ id }) => this.find(id) ?? []);
  }

  /** @param {string} [after] a chart's id @returns {Subject} the next chart that is not yet solved */
  nextChart(after = "") {
    const start = this.charts.findIndex(({ id }) => id === after) + 1;
    const turn = [...this.charts.slice(start), ...this.charts.slice(0, start)];
    return turn.find(({ id }) => !progressOf(id).solved) ?? turn[0];
  }
}
