/** Every way in: the file picker, a drop, a paste, the samples and an empty board. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Reader} from "./reader.js" */
/** @import {Session} from "./session.js" */
import { html } from "../shared/dom.js";
import { FILES, ask } from "../shared/server.js";
import { workOf } from "./session.js";

const NOTHING = "There is no image or text in that; copy a screenshot first.";

/** @param {Shell} shell @param {Session} session @param {Reader} reader @returns {void} */
export function offerIntake(shell, session, reader) {
  const picker = shell.find("file");
  for (const id of ["open", "another"]) shell.click(id, () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files.length) reader.read([...picker.files]);
    picker.value = "";
  });
  for (const id of ["type", "empty"]) {
    shell.click(id, () => {
      reader.cancel();
      session.load(workOf({ puzzle: { ...session.work.puzzle, clues: [] } }));
      session.view({ tool: "clues", selected: [0, 0] });
    });
  }
  listenForTransfers(shell, reader);
  offerPaste(shell, reader);
  ask("setup").then(({ samples, most_bytes, image_suffixes }) => {
    picker.accept += `,${image_suffixes}`;
    reader.mostBytes = most_bytes;
    shell.find("samples").replaceChildren(...samples.map((/** @type {string[]} */ sample) => sampleButton(shell, reader, sample)));
  }, (error) => shell.notify(error.message));
}

/** @param {Shell} shell @param {Reader} reader @returns {void} */
function listenForTransfers(shell, reader) {
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    event.preventDefault();
    shell.dialog?.close();
    const text = transfer?.getData("text/plain") ?? "";
    const files = isTable(text) ? [] : [...(transfer?.files ?? [])];
    if ([...(transfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      shell.notify("That is a folder. Open it, and drop the files that are in it.");
    } else if (files.length || text.trim()) reader.read(files.length ? files : [new Blob([text])]);
    else shell.notify(NOTHING);
  };
  shell.listen("paste", (event) => {
    const number = /^\s*\d+\s*$/.test(event.clipboardData?.getData("text/plain") ?? "");
    if (!(number && shell.root.activeElement?.matches("input"))) receive(event, event.clipboardData);
  });
  shell.listen("drop", (event) => receive(event, event.dataTransfer));
  for (const type of ["dragover", "dragleave", "drop"]) {
    shell.listen(type, (event) => {
      event.preventDefault();
      shell.find("page").classList.toggle("dragging", type === "dragover");
    });
  }
  // Some phone keyboards insert their clipboard as typing.
  shell.find("paste").addEventListener("beforeinput", (/** @type {InputEvent} */ event) => {
    event.preventDefault();
    if (event.dataTransfer) receive(event, event.dataTransfer);
    else if (event.data && event.data.length > 1) reader.read([new Blob([event.data])]);
  });
}

/** One tap, where a touch screen's browser lets a page read the clipboard. @param {Shell} shell @param {Reader} reader @returns {void} */
function offerPaste(shell, reader) {
  /** @type {(button: boolean) => void} */
  const show = (button) => {
    shell.find("paste-now").hidden = !button;
    shell.find("paste").hidden = button;
  };
  show(Boolean(navigator.clipboard?.read) && matchMedia("(hover: none)").matches);
  shell.click("paste-now", async () => {
    try {
      const files = (await Promise.all((await navigator.clipboard.read()).map(contentOf))).filter((file) => file.size);
      if (files.length) reader.read(files);
      else shell.notify(NOTHING);
    } catch {
      show(false);
      shell.notify("The browser did not allow that. Hold the dashed field, and choose Paste.");
    }
  });
}

/** @param {ClipboardItem} item @returns {Promise<Blob>} empty if it is neither picture nor text */
async function contentOf(item) {
  const [image, text] = [/^image\//, /^text\/(plain|uri-list)/].map((kind) => item.types.find((type) => kind.test(type)));
  const words = text ? await item.getType(text) : new Blob();
  return image && !isTable(await words.text()) ? item.getType(image) : words;
}

/** A spreadsheet offers a picture of its cells beside their text, and the text is exact. @param {string} text @returns {boolean} */
function isTable(text) {
  return text.includes("\t");
}

/** @param {Shell} shell @param {Reader} reader @param {string[]} sample its file's name, and its label @returns {HTMLElement} */
function sampleButton(shell, reader, [name, label]) {
  const src = String(new URL(`samples/${name}`, FILES));
  const click = () => fetch(src).then((response) => response.blob()).then(
    (file) => reader.read([file]),
    () => shell.notify("The sample could not be loaded. Check the connection, then try again."),
  );
  return html("button", { click }, html("img", { src, alt: "", loading: "lazy", draggable: "false" }), label);
}
