/** Asks how puzzles are to be printed, and saves them as a PDF. */

/** @import {Shell} from "./shell.js" */
/** @import {Doubt, Puzzle} from "./types.js" */
import { html } from "./dom.js";
import { saveFile } from "./files.js";
import { encode } from "./link.js";
import { Progress } from "./progress.js";
import { ask } from "./server.js";
import { recall, remember } from "./settings.js";

/** @typedef {{puzzle: Puzzle, title: string, doubts?: Doubt[], id?: string}} Printable the sheet warns of open doubts; `id` is that of its progress */

const PER_PAGE = [1, 2, 4, 6, 9, 12];
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO|VE)\b/;
const EM_PIXELS = 64; // as in patchlens/render/paper/lettering.py
const WIDEST_CANVAS = 8192;
const MOST_REMARKS = 3;

/** @returns {string} the one last chosen, or else the country's */
export function usualPaper() {
  return recall("paper") || (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4");
}

/**
 * @param {Shell} shell
 * @param {{heading: string, fields: HTMLElement[], several: boolean, named?: boolean}} parts `named` ticks the name line
 * @param {(wishes: {paper: string, name_line: boolean, answers: boolean}, signal: AbortSignal) => Promise<Blob>} make the PDF
 * @returns {{form: HTMLElement, note: HTMLElement, wishes: () => object, signal: AbortSignal}} the signal ends with the dialog
 */
export function printDialog(shell, { heading, fields, several, named = false }, make) {
  const paper = choice([["a4", "A4"], ["letter", "US Letter"]]);
  paper.value = usualPaper();
  const [nameLine, answers] = [named, false].map((on) => /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", checked: on && "", style: "width:22px" })));
  const save = /** @type {HTMLButtonElement} */ (html("button", { class: "primary", autofocus: "" }, "Save PDF"));
  const note = html("p", { role: "status", style: "color:var(--warn)" });
  const closed = new AbortController();
  let refusal = "";
  const wishes = () => ({ paper: paper.value, name_line: nameLine.checked, answers: answers.checked });

  /** @param {SubmitEvent} event @returns {Promise<void>} */
  async function submit(event) {
    event.preventDefault();
    remember("paper", paper.value);
    if (note.textContent === refusal) note.textContent = "";
    Object.assign(save, { disabled: true, textContent: "Making the PDF…" });
    try {
      saveFile(shell, await make(wishes(), closed.signal), `patchlens-puzzle${several ? "s" : ""}.pdf`);
      dialog.close();
    } catch (error) {
      refusal = /** @type {Error} */ (error).message;
      note.textContent = refusal;
      Object.assign(save, { disabled: false, textContent: "Save PDF" });
      save.scrollIntoView({ block: "nearest" });
    }
  }

  const close = html("button", { class: "quiet", "aria-label": "Close", click: () => dialog.close() }, "✕");
  const common = [field("Paper", paper), field("A line for the name", nameLine), field(`Answer${several ? "s" : ""} at the back`, answers)];
  const form = html("form", { class: "stack", submit }, ...fields, ...common, note, save);
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { id: "printing", class: "small sheet", "aria-label": heading }, html("header", {}, html("h2", {}, heading), close), form)
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  shell.dialog?.close();
  shell.find("printing")?.remove();
  shell.root.append(dialog);
  shell.open("printing");
  return { form, note, wishes, signal: closed.signal };
}

/** @param {Shell} shell @param {Printable[]} puzzles @param {() => void} [makeSet] is offered in their place @returns {void} */
export function offerPrint(shell, puzzles, makeSet = undefined) {
  const several = puzzles.length > 1;
  const perPage = choice([["", "As many as fit well"], ...PER_PAGE.map((count) => [`${count}`, `${count}`])]);
  const name = /** @type {HTMLInputElement} */ (html("input", { maxlength: "120", value: puzzles[0].title, style: "width:70%" }));
  const paging = () => ({ per_page: Number(perPage.value) || null });
  const heading = several ? `Print ${puzzles.length} puzzles` : "Print this puzzle";
  const fields = [several ? field("Puzzles on a page", perPage) : field("Title", name)];
  const dialog = printDialog(shell, { heading, fields, several }, async (wishes, signal) => {
    const titled = puzzles.map(({ puzzle, doubts, title: own }) => {
      const title = several ? own : name.value;
      return { puzzle, doubts, title, lettering: lettered(title) };
    });
    const sheet = await ask("print", { puzzles: titled, ...wishes, ...paging() }, signal);
    if (wishes.answers) await noteHelp(puzzles);
    return sheet;
  });
  if (makeSet) dialog.form.append(html("button", { type: "button", click: makeSet }, "Make a set for a class…"));
  dialog.note.textContent = doubtsNote(puzzles);

  let latest = 0;
  /** @returns {Promise<void>} */
  async function warn() {
    const asked = ++latest;
    const request = { puzzles: puzzles.map(({ puzzle }) => ({ puzzle })), ...dialog.wishes(), ...paging(), remarks: true };
    const text = await ask("print", request, dialog.signal).then(({ remarks }) => remarksNote(remarks ?? [], several), (error) => error.message);
    if (asked === latest) dialog.note.textContent = `${doubtsNote(puzzles)} ${text}`.trim();
  }
  dialog.form.addEventListener("change", ({ target }) => target === name || warn());
  warn();
}

/** Whoever prints an answer has had help. @param {Printable[]} puzzles @returns {Promise<void>} */
async function noteHelp(puzzles) {
  const progress = new Progress(() => {}); // the Play page says so itself if it cannot save
  const { charts = [] } = puzzles.some(({ id, puzzle }) => !id && puzzle.rule === "difference") ? await ask("atlas") : {};
  const ids = new Map(charts.map((/** @type {Puzzle & {id: string}} */ chart) => [encode(chart), chart.id]));
  for (const { id, puzzle } of puzzles) progress.noteHelp(id ?? ids.get(encode(puzzle)), encode(puzzle));
}

/** @param {[number, string][]} remarks each about the puzzle at that place @param {boolean} several @returns {string} */
function remarksNote(remarks, several) {
  const told = remarks.slice(0, MOST_REMARKS).map(([at, text]) => (several ? `Board ${at + 1}: ${text}` : text));
  return [...told, ...(remarks.length > MOST_REMARKS ? [`And ${remarks.length - MOST_REMARKS} more.`] : [])].join(" ");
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

/** @param {string[][]} options each a value and its label @returns {HTMLSelectElement} */
export function choice(options) {
  return /** @type {HTMLSelectElement} */ (html("select", {}, ...options.map(([value, label]) => html("option", { value }, label))));
}

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
export function field(label, control) {
  return html("label", {}, html("span", { class: "grow" }, label), control);
}

/** @param {Printable[]} puzzles @returns {string} */
function doubtsNote(puzzles) {
  const numbers = puzzles.flatMap(({ doubts }, index) => (doubts?.length ? [index + 1] : []));
  if (!numbers.length) return "";
  const which = puzzles.length === 1 ? "This board" : `Board${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;
  return `${which} may be misread. The sheet will say so, unless you check the reading first.`;
}
