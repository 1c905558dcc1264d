/** Every way in: the file pickers, a drop, a paste, a sample and an empty board. */

/** @import {Puzzle} from "../core/types.js" */
/** @import {Child} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { changed } from "../core/changes.js";
import { decode } from "../core/link.js";
import { complain, notify } from "../core/notices.js";
import { seenOf } from "../core/puzzle-state.js";
import { ask } from "../core/requests.js";
import { say } from "../core/words.js";
import { button } from "../shell/controls.js";
import { fileInput } from "../shell/files.js";
import { IOS } from "../shell/platform.js";
import { h } from "../shell/view.js";

/** The Guide's worked example. */
export const EXAMPLE = decode("1a4x4-4Sb4Tb2Te6Wc");
const TEXTS = [".txt", ".csv", ".tsv", ".json", ".jsonl"];
const TOUCH = matchMedia("(hover: none)").matches;

/** A spreadsheet offers a picture of its cells beside their text, and the text is exact. @param {string} text @returns {boolean} */
const isTable = (text) => text.includes("\t");

/** @param {ClipboardItem} item @returns {Promise<Blob>} empty if it is neither picture nor text */
async function contentOf(item) {
  const [image, text] = [/^image\//, /^text\/(plain|uri-list)/].map((kind) => item.types.find((type) => kind.test(type)));
  const words = text ? await item.getType(text) : new Blob();
  return image && !isTable(await words.text()) ? item.getType(image) : words;
}

export class Intake {
  dragging = false;
  /** The sheet of a list that the next picked file is to replace. @type {import("../core/document.js").Place | undefined} */
  into;
  /** Whether one tap can paste: where a touch screen's browser lets a page read the clipboard. */
  #pastes = Boolean(navigator.clipboard?.read) && TOUCH;
  /** @type {string[]} */
  #suffixes = [];

  /** @param {App} app */
  constructor(app) {
    const { shell, reader } = app;
    this.app = app;
    shell.listen("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const inField = shell.root.activeElement?.matches("input") && (shell.sheet || /^\s*\d+\s*$/.test(text));
      if (!inField) this.#receive(event, event.clipboardData);
    });
    for (const type of ["dragover", "dragleave", "drop"]) {
      shell.listen(type, (event) => {
        event.preventDefault();
        if (this.dragging !== (type === "dragover")) changed();
        this.dragging = type === "dragover";
        if (type === "drop") this.#receive(event, event.dataTransfer);
      });
    }
    ask("setup").then(({ most_bytes, image_suffixes }) => {
      reader.mostBytes = most_bytes;
      this.#suffixes = image_suffixes;
      changed();
    }, complain);
  }

  /** @returns {boolean} an iPhone cannot share a picture with the app, so there a Shortcut copies it, and Paste comes first */
  get pastesFirst() {
    return this.#pastes && IOS && Boolean(this.app.shell.host.device);
  }

  /** Chrome on Android opens its photo picker for "image/*" alone, so on a touch screen other files have a picker of their own. @returns {Child} */
  pickers() {
    const { shell, reader, session } = this.app;
    const accept = [...(shell.host.device ? [] : [".pdf"]), ...TEXTS, "image/*", ...this.#suffixes].join();
    /** @type {Record<string, string>} */
    const wishes = session.mode === "solution" ? {} : { hints: "1" };
    return [
      fileInput("file", { accept: TOUCH ? "image/*" : accept, multiple: true }, (files) => reader.read(files)),
      fileInput("any-file", { accept, multiple: true }, (files) => reader.read(files)),
      fileInput("live-photo", { accept: "image/*", capture: "environment" }, (files) => reader.read(files, { wishes, kept: true })),
      fileInput("retake", { accept }, (files) => reader.read(files, { into: this.into })),
    ];
  }

  /** @returns {Child} a button, or else a field to hold or to press Ctrl+V in */
  pasteControl() {
    if (this.#pastes) return button("", say("open.paste"), () => this.paste());
    // Some phone keyboards insert their clipboard as typing.
    const beforeinput = (/** @type {InputEvent} */ event) => {
      event.preventDefault();
      if (event.dataTransfer) this.#receive(event, event.dataTransfer);
      else if (event.data && event.data.length > 1) this.#take([new Blob([event.data])]);
    };
    const prompt = TOUCH ? say("open.paste-touch") : say("open.paste-keys");
    const label = { role: "textbox", "aria-label": say("open.paste-field"), "data-prompt": prompt };
    return h("div#paste.paste", { contenteditable: "true", inputmode: "none", beforeinput, ...label });
  }

  async paste() {
    try {
      this.#take(await Promise.all((await navigator.clipboard.read()).map(contentOf)));
    } catch {
      this.#pastes = false;
      this.app.shell.close();
      notify(say("open.paste-refused"));
    }
  }

  /** @param {Partial<Puzzle>} [changes] to an empty board of the present size */
  type(changes) {
    const { shell, session, reader, editor } = this.app;
    shell.close();
    reader.cancel();
    session.open(seenOf({ puzzle: { ...session.work.puzzle, clues: [], ...changes } }));
    editor.select([0, 0]);
  }

  /** The half-played one shows its mistake, and not its solution. @param {string} src @param {boolean} stuck */
  async openSample(src, stuck) {
    const { reader, session, coach } = this.app;
    const file = await fetch(src).then(
      (response) => response.blob(),
      () => null,
    );
    if (!file) return notify(say("open.sample-failed"));
    await reader.read([file], { sample: stuck });
    if (stuck && session.screen === "puzzle" && session.judgement?.work === "wrong") coach.skipTo(["which"]);
  }

  /** Firefox for Android cannot tell a folder before version 141. @param {Event} event @param {DataTransfer | null} transfer */
  #receive(event, transfer) {
    event.preventDefault();
    const text = transfer?.getData("text/plain") ?? "";
    const files = isTable(text) ? [] : [...(transfer?.files ?? [])];
    /** @type {{kind: string, webkitGetAsEntry?: () => FileSystemEntry | null}[]} */
    const items = [...(transfer?.items ?? [])];
    if (items.some((item) => item.webkitGetAsEntry?.()?.isDirectory)) notify(say("open.folder"));
    else this.#take(files.length ? files : [new Blob([text.trim() && text])], event.type !== "drop");
  }

  /** @param {Blob[]} files @param {boolean} [kept] whether they may be in no file */
  #take(files, kept = true) {
    const { shell, reader } = this.app;
    shell.close();
    if (files.some(({ size }) => size) || files[0] instanceof File) reader.read(files, { kept });
    else notify(say("open.nothing-pasted"));
  }
}
