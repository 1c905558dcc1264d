/** A list of boards. As a class's sheets, each has the row that `patchlens check` would give it, and the teacher has the last word. */

/** @import {Doc, Place} from "../core/document.js" */
/** @import {Patch, Wall} from "../core/types.js" */
/** @import {Session} from "../solve/session.js" */
/** @import {Gap} from "../storage/gaps.js" */
import { without } from "../core/puzzle.js";
import { hasMarks, workKey, workOf } from "../core/puzzle-state.js";
import { ask, Task } from "../core/requests.js";
import { byPlace } from "../core/shelf.js";
import { language, say } from "../core/words.js";
import { allGaps, noteGaps, placeOf } from "../storage/gaps.js";
import { advance, gapOf, jobOf } from "../storage/queue.js";

/**
 * @typedef {Doc | Gap} Sheet
 * @typedef {{verdict: string, score: string, note: string, number: number | null, urgency: number, mistakes: Patch[], stray_walls: Wall[]}} Row
 *   the least urgency needs a look most
 */

const AT_A_TIME = 25; // sheets, which share one request's time

/** @param {Sheet} sheet @returns {string} all that its row rests on. No hint is part of it */
function keyOf(sheet) {
  return `${language} ${sheet.list?.verdict} ${"now" in sheet ? `${workKey(workOf(sheet.now))} ${Boolean(sheet.now.seen.shot)}` : sheet.message}`;
}

/** @param {Sheet} sheet @returns {string} its file and page */
export const pageOf = ({ list }) => String(list?.at.slice(0, 2));

export class Register {
  /** @type {Task<void>} */
  task = new Task();
  /** A list from one picture that is to be marked all the same. */
  asClass = "";
  /** @type {Map<string, Row>} */
  #rows = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {string} [list] @returns {Sheet[]} its boards, the pages that gave none and those that are not read yet, in the order in which they came */
  sheets(list = this.session.list) {
    const boards = this.session.boardsOf(list);
    const gaps = allGaps().filter((gap) => gap.list.id === list);
    const known = [...boards, ...without(gaps, boards, placeOf)];
    const job = jobOf(list);
    const unread = job ? job.todo.map((part) => gapOf(job, part, say("list.unread"))) : [];
    return [...known, ...without(unread, known, placeOf)].sort(byPlace);
  }

  /** The boards of one picture or text are puzzles to choose from. @param {Sheet[]} sheets @returns {boolean} */
  isClass(sheets) {
    const seen = sheets.flatMap((sheet) => ("now" in sheet ? [sheet.now.seen] : []));
    const several = new Set(sheets.map(pageOf)).size > 1;
    return sheets[0]?.list?.id === this.asClass || (several && seen.some((one) => hasMarks(one) || !one.source));
  }

  /** @param {Sheet} sheet @returns {number} from 1 */
  numberOf(sheet) {
    return this.sheets(sheet.list?.id).findIndex((other) => placeOf(other) === placeOf(sheet)) + 1;
  }

  /** @param {Sheet} sheet @param {number} [number] if it is known @returns {string} */
  nameOf(sheet, number) {
    return sheet.list?.pupil || sheet.list?.name || say("list.sheet", { number: number ?? this.numberOf(sheet) });
  }

  /** @param {Sheet} sheet @returns {Row | undefined} */
  row(sheet) {
    return this.#rows.get(keyOf(sheet));
  }

  /** Asks for the next few rows that are missing. */
  follow() {
    if (this.session.screen !== "boards" || this.task.waiting) return;
    const sheets = this.sheets();
    const missing = this.isClass(sheets) ? sheets.filter((sheet) => !this.row(sheet)).slice(0, AT_A_TIME) : [];
    const keys = missing.map(keyOf);
    this.task.follow(keys.join(), async (signal) => {
      const { rows } = await ask("marks", { sheets: missing.map((sheet) => this.request(sheet)) }, signal);
      for (const [index, key] of keys.entries()) this.#rows.set(key, rows[index]);
    });
  }

  /** @param {Sheet} sheet @returns {object} as the `marks` handler takes it */
  request(sheet) {
    const verdict = sheet.list?.verdict;
    if (!("now" in sheet)) return { message: sheet.message, verdict };
    return { ...this.session.verdicts.request(workOf(sheet.now)), pictured: Boolean(sheet.now.seen.shot), verdict };
  }

  /** @param {Sheet} sheet @param {Pick<Place, "pupil" | "verdict">} changes */
  annotate(sheet, changes) {
    const list = /** @type {Place} */ ({ ...sheet.list, ...changes });
    if ("now" in sheet) this.session.documents.put({ ...sheet, list });
    else noteGaps([{ ...sheet, list }]);
  }

  /** @param {Sheet} sheet @returns {() => void} brings it back */
  remove(sheet) {
    if ("now" in sheet) return this.session.discard([sheet]);
    const job = jobOf(sheet.list.id);
    if (job)
      advance(
        job,
        job.todo.filter((part) => placeOf(gapOf(job, part, "")) !== placeOf(sheet)),
      );
    noteGaps([], [sheet]);
    return () => noteGaps([sheet]);
  }
}
