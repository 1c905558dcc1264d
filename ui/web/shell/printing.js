/** Asks how puzzles are to be printed, and saves them as a PDF. */

/** @import {Doubt, Puzzle} from "../core/types.js" */
/** @import {Values} from "./controls.js" */
/** @import {Shell} from "./shell.js" */
/** @import {Child} from "./view.js" */
import { codeOf } from "../core/link.js";
import { ask, Task } from "../core/requests.js";
import { say, sentences } from "../core/words.js";
import { noteHelp } from "../storage/progress.js";
import { recall, remember } from "../storage/store.js";
import { button, field, form, progressRow } from "./controls.js";
import { saveFile } from "./files.js";
import { h } from "./view.js";

/** @typedef {{puzzle: Puzzle, title: string, doubts?: Doubt[], id?: string}} Printable the sheet warns of open doubts; `id` is that of its progress */

const PAPERS = Object.entries({ a4: "A4", letter: "US Letter" });
const PER_PAGE = [1, 2, 4, 6, 9, 12];
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO|VE)\b/;
const EM_PIXELS = 64; // as in patchlens/render/paper/lettering.py
const WIDEST_CANVAS = 8192;
const MOST_REMARKS = 3;

/** @returns {string} the one last chosen, or else the country's */
export function usualPaper() {
  return recall("paper") || (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4");
}

/** @param {Values} values @returns {object} as the handlers take them */
export function printWishes({ paper, name_line, answers, per_page }) {
  return { paper, name_line: Boolean(name_line), answers: Boolean(answers), ...(per_page ? { per_page: Number(per_page) } : {}) };
}

/**
 * @param {Shell} shell @param {Values} values which it keeps up to date
 * @param {{title: () => string, fields: () => Child, several: boolean, note?: () => string, foot?: () => Child, done?: () => number}} parts
 *   `done` counts the puzzles that are made so far, of `values.count`
 * @param {(signal: AbortSignal) => Promise<Blob>} make the PDF
 */
export function printDialog(shell, values, { title, fields, several, note, foot, done }, make) {
  /** @type {Task<void>} */
  const task = new Task();
  values.paper = usualPaper();
  const input = (/** @type {Values} */ typed) => {
    if (task.waiting) task.cancel(); // it would give what is no longer asked for
    Object.assign(values, { name_line: "", answers: "" }, typed);
  };
  const progress = () => {
    const [made, total] = [done?.() ?? 0, Number(values.count)];
    const text = made ? say("print.progress", { done: made, total }) : "";
    return progressRow(text, () => task.cancel(), made ? made / total : undefined);
  };
  const submit = () =>
    task.waiting ||
    task.run(async (signal) => {
      remember("paper", values.paper);
      const pdf = await make(signal);
      shell.close();
      saveFile(shell, pdf, `patchlens-puzzle${several ? "s" : ""}.pdf`);
    });
  /** @type {(label: string, name: string) => Child} */
  const tick = (label, name) => field(label, { type: "checkbox", name, checked: Boolean(values[name]) });
  const body = () =>
    form(
      ".stack.fields",
      { submit, input },
      fields(),
      field(say("print.paper"), { name: "paper", value: values.paper }, PAPERS),
      tick(say("print.name-line"), "name_line"),
      tick(several ? say("print.answers") : say("print.answer"), "answers"),
      h(
        "div.stack.foot",
        h("p.warning", { role: "status" }, task.failure || note?.()),
        task.waiting && progress(),
        h("button.primary", { "aria-busy": task.waiting }, task.waiting ? say("print.making") : say("print.save")),
      ),
      foot?.(),
    );
  shell.open({ id: "printing", title, body, closed: () => task.cancel() });
}

/** @param {Values} values @returns {Child} */
export const titleField = ({ title }) => field(say("page.title"), { name: "title", maxlength: 120, value: title });

/** @param {Shell} shell @param {Printable[]} puzzles @param {() => void} [makeSet] is offered in their place */
export function offerPrint(shell, puzzles, makeSet = undefined) {
  const several = puzzles.length > 1;
  /** @type {Values} */
  const values = { title: puzzles[0].title };
  /** @type {Task<{remarks?: [number, string][]}>} */
  const remarks = new Task();
  const note = () => {
    const request = { puzzles: puzzles.map(({ puzzle }) => ({ puzzle })), ...printWishes(values), remarks: true };
    remarks.follow(JSON.stringify(printWishes(values)), (signal) => ask("print", request, signal));
    return sentences(doubtsNote(puzzles), remarks.failure, remarksNote(remarks.value?.remarks ?? [], several));
  };
  const counts = PER_PAGE.map((count) => [count, `${count}`]);
  const fields = () =>
    several ? field(say("print.per-page"), { name: "per_page" }, [["", say("print.per-page-auto")], ...counts]) : titleField(values);
  const title = () => (several ? say("print.several", { count: puzzles.length }) : say("print.one"));
  const foot = () => makeSet && button("", say("print.make-set"), makeSet);
  printDialog(shell, values, { title, fields, several, note, foot }, async (signal) => {
    const titled = puzzles.map(({ puzzle, doubts, title: own }) => {
      const title = several ? own : values.title;
      return { puzzle, doubts, title, lettering: lettered(title) };
    });
    const sheet = await ask("print", { puzzles: titled, ...printWishes(values) }, signal);
    for (const { id, puzzle } of values.answers ? puzzles : []) noteHelp(codeOf(puzzle), id); // whoever prints an answer has had help
    return sheet;
  });
}

/** @param {[number, string][]} remarks each about the puzzle at that place @param {boolean} several @returns {string} */
function remarksNote(remarks, several) {
  const told = remarks
    .slice(0, MOST_REMARKS)
    .map(([at, message]) => (several ? say("print.remark", { number: at + 1, message }) : message));
  return sentences(...told, remarks.length > MOST_REMARKS && say("print.more-remarks", { count: remarks.length - MOST_REMARKS }));
}

/** @param {Printable[]} puzzles @returns {string} */
function doubtsNote(puzzles) {
  const numbers = puzzles.flatMap(({ doubts }, index) => (doubts?.length ? [index + 1] : []));
  if (!numbers.length) return "";
  const several = say("print.doubts", { count: numbers.length, numbers: numbers.join(", ") });
  return sentences(puzzles.length > 1 ? several : say("print.doubt"), say("print.doubt-advice"));
}

/**
 * A title that the PDF's own font may lack, drawn in this browser's fonts.
 * @param {string} title @returns {{width: number, ink: string} | null}
 */
export function lettered(title) {
  const canvas = document.createElement("canvas");
  const pen = /[^ -ÿ]/.test(title) && canvas.getContext("2d");
  if (!pen) return null;
  const font = `bold ${EM_PIXELS}px sans-serif`;
  pen.font = font;
  const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(title);
  canvas.width = Math.min(WIDEST_CANVAS, Math.ceil(width) + 2);
  canvas.height = Math.min(2 * EM_PIXELS, Math.ceil(above + below) + 2);
  pen.font = font;
  pen.fillText(title, 1, above + 1, WIDEST_CANVAS - 2);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  let ink = "";
  for (let at = 0; at < data.length; at += 4) ink += String.fromCharCode(data[at + 3] * (1 - data[at + 1] / 255));
  return { width: canvas.width, ink: btoa(ink) };
}
