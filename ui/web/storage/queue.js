/** The files that are still to be read. They are stored until then, so that neither a reload nor a broken line loses them. */

/** @import {Place} from "../core/document.js" */
/** @import {Gap} from "./gaps.js" */
import { newName } from "../core/document.js";
import { joined, say } from "../core/words.js";
import { fetched, forget, hold, keep } from "./pictures.js";
import { keepNote, recallNote } from "./store.js";

/**
 * @typedef {{at: number, name: string, page: number, pages: number | null}} Part a page of the file at that place; `pages` is null until it is known
 * @typedef {object} Job
 * @property {string} id which is also that of the list that its boards make
 * @property {number} files
 * @property {Record<string, string>} wishes for the `read` handler; `hints` also hides the solution
 * @property {boolean} [sample] the half-played sample, which always opens afresh and with hints
 * @property {boolean} [kept] a photo or a paste, which no file could bring back
 * @property {Place} [into] the sheet of a list that it is to replace
 * @property {string} [origin] its first file's name
 * @property {string} over the document that showed when it began
 * @property {number} visits that have taken it up again
 * @property {Part[]} todo
 */

/** The job that is read, or waits to be; and the last list whose reading was ended early, which only the user takes up again. */
const NOTES = ["waiting", "stopped"];

/** @param {Job} job @param {number} at @returns {string} */
const fileName = (job, at) => `${job.id}/${at}`;

/** @param {Blob[]} files @param {Pick<Job, "wishes" | "sample" | "kept" | "into" | "over">} manner @param {number} mostBytes @returns {Job} */
export function enqueue(files, manner, mostBytes) {
  const names = files.map((file) => /** @type {File} */ (file).name ?? "");
  const todo = names.map((name, at) => ({ at, name: files.length > 1 ? name : "", page: Number(manner.wishes.page ?? 1), pages: null }));
  const job = { ...manner, id: newName(), files: files.length, origin: names[0], visits: 0, todo };
  for (const [at, file] of files.entries()) hold("files", fileName(job, at), { file });
  keepNote("waiting", job);
  (async () => {
    for (const [at, { size }] of files.entries()) if (size <= mostBytes) await keep("files", fileName(job, at)); // one at a time in memory
  })();
  return job;
}

/** @param {Job} job @param {Part} part @returns {Promise<Blob | null>} */
export async function fileOf(job, { at }) {
  return (await fetched("files", fileName(job, at)))?.file ?? null;
}

/** @param {Job} job @param {Part[]} todo what is left of it */
export function advance(job, todo) {
  const left = new Set(todo.map(({ at }) => at));
  for (const { at } of job.todo) if (!left.has(at)) forget("files", fileName(job, at));
  job.todo = todo;
  for (const note of NOTES) if (jobIn(note)?.id === job.id) keepNote(note, todo.length ? job : null);
}

/** @param {string} note one of NOTES @returns {Job | null} */
function jobIn(note) {
  const job = recallNote(note);
  return Array.isArray(job?.todo) ? job : null;
}

export const waiting = () => jobIn("waiting");

/** @returns {Job[]} */
export const allJobs = () => NOTES.flatMap((note) => jobIn(note) ?? []);

/** @param {string} [list] @returns {Job | undefined} what is left to read of it */
export const jobOf = (list) => allJobs().find(({ id }) => id === list);

/** @param {Job} job the one that waits */
export function setAside(job) {
  keepNote("stopped", job);
  keepNote("waiting", null);
}

/** @param {Job} job @param {() => void} makeRoom ends the one that waits */
export function takeUp(job, makeRoom) {
  if (waiting()?.id === job.id) return;
  keepNote("stopped", null);
  makeRoom();
  keepNote("waiting", job);
}

/** @param {Job} job @returns {string[]} the names in pictures.js of the files that are left */
export const filesOf = (job) => job.todo.map(({ at }) => fileName(job, at));

/** @param {Part} part @returns {string} such as "a.pdf, page 2"; empty for a lone picture */
export function partName({ name, page, pages }) {
  return joined("commas", [name, (pages ?? page) > 1 && say("name.page", { page })]);
}

/** @param {Job} job @param {Part} part @param {string} message @param {number} [index] on its page @returns {Gap} */
export function gapOf({ id }, part, message, index = 0) {
  return { list: { id, at: [part.at, part.page, index], name: partName(part) }, message, blank: false };
}
