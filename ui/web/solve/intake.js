/** Every way in: the file picker, a drop, a paste, the samples and an empty board. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Reader} from "./reader.js" */
/** @import {Session} from "./session.js" */
import { html } from "../shared/dom.js";
import { holdsFolder, readableFiles } from "../shared/files.js";
import { IOS } from "../shared/platform.js";
import { FILES, ask } from "../shared/server.js";
import { workOf } from "./puzzle-state.js";

const NOTHING = "There is no image or text in that; copy a screenshot first.";

/** @param {Shell} shell @param {Session} session @param {Reader} reader @param {Coach} coach @returns {void} */
export function offerIntake(shell, session, reader, coach) {
  for (const [id, input] of [["open", "file"], ["another", "file"], ["open-file", "any-file"]]) shell.click(id, () => shell.find(input).click());
  for (const picker of [shell.find("file"), shell.find("any-file")]) {
    picker.addEventListener("change", () => {
      if (picker.files.length) reader.read([...picker.files]);
      picker.value = "";
    });
  }
  shell.find("any-file").accept = readableFiles(shell);
  for (const id of ["type", "empty"]) {
    shell.click(id, () => {
      const { rule, rows, cols } = session.work.puzzle;
      reader.cancel();
      session.open(workOf({ puzzle: { rule: id === "empty" ? rule : "area", rows, cols, clues: [] } }));
      session.view({ tool: "clues", selected: [0, 0] });
    });
  }
  listenForTransfers(shell, reader);
  offerPaste(shell, reader);
  ask("setup").then(({ samples, most_bytes, image_suffixes }) => {
    shell.find("any-file").accept = readableFiles(shell, [image_suffixes].flat());
    reader.mostBytes = most_bytes;
    shell.find("samples").replaceChildren(...samples.map((/** @type {string[]} */ sample) => sampleButton(shell, reader, coach, sample)));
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
    if (holdsFolder(transfer)) {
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
    // An iPhone cannot share a picture with the app, so there a Shortcut copies it.
    const first = button && IOS && Boolean(shell.host.device);
    const [main, lesser] = (first ? ["paste-now", "open"] : ["open", "paste-now"]).map((id) => shell.find(id));
    [main.className, lesser.className] = ["primary large", "quiet"];
    shell.find("lesser").prepend(lesser);
    shell.find("lesser").before(main);
    shell.find("paste-again").hidden = !first;
  };
  show(Boolean(navigator.clipboard?.read) && matchMedia("(hover: none)").matches);
  const paste = async () => {
    try {
      const files = (await Promise.all((await navigator.clipboard.read()).map(contentOf))).filter((file) => file.size);
      if (files.length) reader.read(files);
      else shell.notify(NOTHING);
    } catch {
      show(false);
      shell.notify("The browser did not allow that. Hold the dashed field on the first screen, and choose Paste.");
    }
  };
  for (const id of ["paste-now", "paste-again"]) shell.click(id, paste);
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

/**
 * The half-played one shows its mistake, and not its solution.
 * @param {Shell} shell @param {Reader} reader @param {Coach} coach @param {string[]} sample its file's name, and its label @returns {HTMLElement}
 */
function sampleButton(shell, reader, coach, [name, label]) {
  const [src, stuck] = [String(new URL(`samples/${name}`, FILES)), name.includes("stuck")];
  const click = () => fetch(src).then((response) => response.blob()).then(
    (file) => reader.read([file], {}, stuck).then(() => stuck && coach.skipTo(["which"])),
    () => shell.notify("The sample could not be loaded. Check the connection, then try again."),
  );
  return html("button", { click }, html("img", { src, alt: "", loading: "lazy", draggable: "false" }), label);
}
