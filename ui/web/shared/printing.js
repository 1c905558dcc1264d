/** Asks how puzzles are to be printed, and saves them as a PDF. */

/** @import {Shell} from "./shell.js" */
/** @import {Doubt, Puzzle} from "./types.js" */
import { download, html } from "./dom.js";
import { ask } from "./server.js";
import { recall, remember } from "./settings.js";

/** @typedef {{puzzle: Puzzle, title: string, doubts?: Doubt[]}} Printable the sheet warns of open doubts */

const PER_PAGE = [1, 2, 4, 6, 9, 12];
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO|VE)\b/;

/** @param {Shell} shell @param {Printable[]} puzzles @returns {void} */
export function offerPrint(shell, puzzles) {
  const several = puzzles.length > 1;
  const paper = choice([["a4", "A4"], ["letter", "US Letter"]]);
  paper.value = recall("paper") || (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4");
  const perPage = choice([["", "As many as fit well"], ...PER_PAGE.map((count) => [`${count}`, `${count}`])]);
  const answers = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", style: "width:22px" }));
  const save = /** @type {HTMLButtonElement} */ (html("button", { class: "primary", autofocus: "" }, "Save PDF"));
  const note = html("p", { role: "status", style: "color:var(--warn)" }, doubtsNote(puzzles));
  const closed = new AbortController();

  /** @param {SubmitEvent} event @returns {Promise<void>} */
  async function submit(event) {
    event.preventDefault();
    remember("paper", paper.value);
    Object.assign(save, { disabled: true, textContent: "Making the PDF…" });
    const wishes = { paper: paper.value, per_page: Number(perPage.value) || null, answers: answers.checked };
    try {
      download(await ask("print", { puzzles, ...wishes }, closed.signal), `patchlens-puzzle${several ? "s" : ""}.pdf`);
      dialog.close();
    } catch (error) {
      note.textContent = /** @type {Error} */ (error).message;
      Object.assign(save, { disabled: false, textContent: "Save PDF" });
    }
  }

  const title = several ? `Print ${puzzles.length} puzzles` : "Print this puzzle";
  const close = html("button", { class: "quiet", "aria-label": "Close", click: () => dialog.close() }, "✕");
  const fields = [field("Paper", paper), several && field("Puzzles on a page", perPage), field(`Answer${several ? "s" : ""} at the back`, answers)];
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { id: "printing", class: "small sheet", "aria-label": title },
      html("header", {}, html("h2", {}, title), close),
      html("form", { class: "stack", submit }, ...fields, note, save))
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  shell.find("printing")?.remove();
  shell.root.append(dialog);
  shell.open("printing");
}

/** @param {string[][]} options each a value and its label @returns {HTMLSelectElement} */
function choice(options) {
  return /** @type {HTMLSelectElement} */ (html("select", {}, ...options.map(([value, label]) => html("option", { value }, label))));
}

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
function field(label, control) {
  return html("label", {}, html("span", { class: "grow" }, label), control);
}

/** @param {Printable[]} puzzles @returns {string} */
function doubtsNote(puzzles) {
  const numbers = puzzles.flatMap(({ doubts }, index) => (doubts?.length ? [index + 1] : []));
  if (!numbers.length) return "";
  const which = puzzles.length === 1 ? "This board" : `Board${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;
  return `${which} may be misread. The sheet will say so, unless you check the reading first.`;
}
