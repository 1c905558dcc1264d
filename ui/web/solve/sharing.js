/** The ways to take the puzzle or its solution elsewhere. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Session} from "./session.js" */
import { badgeColours, coloursOf, gameName } from "../shared/badges.js";
import { channels } from "../shared/colours.js";
import { copy } from "../shared/dom.js";
import { saveFile } from "../shared/files.js";
import { queryOf } from "../shared/link.js";
import { offerPrint } from "../shared/printing.js";
import { cellName } from "../shared/puzzle.js";
import { BASE, ask } from "../shared/server.js";
import { WIDEST, emojiGrid } from "./emoji.js";
import { asPng } from "./raster.js";
import { photoOf } from "./scene.js";
import { snapshot } from "./snapshot.js";

const SAID_MILLISECONDS = 1800;
const REFUSED = "The browser did not allow copying; use Share to download the picture instead.";
/** What a solution is, where it is not the only one. @type {Record<string, string>} */
const CAVEATS = { multiple: "one of several solutions", timeout: "perhaps not the only solution" };

export class Sharing {
  /** @param {Shell} shell @param {Session} session */
  constructor(shell, session) {
    this.shell = shell;
    this.session = session;
    shell.click("copy", () => this.#copySolution());
    shell.click("share", () => this.#offer());
    shell.click("copy-link", () => this.#copy(this.#link, "Link copied. It opens with hints, and shows no solution."));
    shell.click("copy-emoji", () => this.#copy(this.#emoji, "Emoji grid copied."));
    shell.click("copy-letters", () => this.#copy(this.#lettered, "Lettered grid copied."));
    shell.click("send-link", () => this.#send({ title: this.#title, url: this.#link }));
    shell.click("send-emoji", () => this.#send({ text: this.#emoji }));
    shell.click("print", () => offerPrint(shell, [{ puzzle: session.work.puzzle, title: "", doubts: session.work.doubts }]));
    for (const kind of ["png", "svg"]) shell.click(kind, () => this.#download(kind));
    session.watch(() => {
      shell.find("copy").hidden = session.hinting;
      shell.find("copy").disabled = !session.answer?.patches.length;
      shell.find("copy-note").textContent = this.#warning ? "may be misread" : this.#caveat;
      shell.find("share").disabled = !session.work.puzzle.clues.length;
    });
  }

  /** @returns {string} */
  get #caveat() {
    const { answer } = this.session;
    return (answer?.patches.length && CAVEATS[answer.status]) || "";
  }

  /** @returns {string} a sentence, while the reading has doubts */
  get #warning() {
    const [first, ...others] = this.session.work.doubts;
    if (!first) return "";
    const place = others.length || first.row === null || first.col === null ? "the clues" : cellName([first.row, first.col]);
    return `The board may be misread: check ${place}.`;
  }

  /** @returns {string} */
  get #title() {
    const { puzzle, badges } = this.session.work;
    return `${gameName(puzzle, badges)} ${puzzle.rows} × ${puzzle.cols}`;
  }

  /** @returns {string} */
  get #link() {
    const { puzzle, badges } = this.session.work;
    return `${BASE}?${queryOf(puzzle, badges)}&show=hints`;
  }

  /** @returns {string} */
  get #lettered() {
    return [this.session.answer?.lettered, this.#caveat && `This is ${this.#caveat}.`, this.#warning].filter(Boolean).join("\n\n");
  }

  /** @returns {string} empty if there is no solution, or no chat could show it */
  get #emoji() {
    const { answer, work: { puzzle, badges } } = this.session;
    if (!answer?.patches.length || Math.max(puzzle.rows, puzzle.cols) > WIDEST) return "";
    const grid = emojiGrid(puzzle, answer.patches, coloursOf(puzzle, badges, answer.patches));
    return `${[this.#title, this.#caveat, this.#warning && "may be misread"].filter(Boolean).join(", ")}\n${grid}`;
  }

  /** @returns {void} */
  #offer() {
    const { shell, session: { answer, hinting } } = this;
    const emoji = hinting ? "" : this.#emoji;
    shell.find("send-link").hidden = !navigator.share;
    shell.find("send-emoji").hidden = !navigator.share || !emoji;
    for (const id of ["emoji", "copy-emoji"]) shell.find(id).hidden = !emoji;
    shell.find("emoji").textContent = emoji.slice(emoji.indexOf("\n") + 1);
    shell.find("spoilers").hidden = hinting || !answer?.patches.length;
    Object.assign(shell.find("puzzlink"), { hidden: !answer?.puzzlink, href: answer?.puzzlink ?? "" });
    Object.assign(shell.find("sharing-doubt"), { hidden: !this.#warning, textContent: this.#warning });
    shell.open("sharing");
  }

  /** @returns {Promise<void>} */
  async #copySolution() {
    const label = this.shell.find("copy-label");
    if (await copy(this.#lettered)) label.textContent = "Copied ✓";
    else this.shell.notify(REFUSED);
    this.shell.find("copy").focus({ preventScroll: true });
    setTimeout(() => label.replaceChildren("Copy solution"), SAID_MILLISECONDS);
  }

  /** The dialog closes first, as nothing behind it can be selected. @param {string} text @param {string} said @returns {Promise<void>} */
  async #copy(text, said) {
    const { shell } = this;
    shell.dialog?.close();
    const doubted = this.#warning;
    if (await copy(text)) shell.notify(`${said} ${doubted}`.trim(), [], { tone: doubted ? "warn" : "good" });
    else shell.notify(REFUSED);
    shell.find("share").focus({ preventScroll: true });
    setTimeout(() => shell.find("notice-text").textContent === said && shell.notify(""), 2 * SAID_MILLISECONDS);
  }

  /** @param {ShareData} data @returns {void} */
  #send(data) {
    this.shell.dialog?.close();
    navigator.share(data).catch((error) => error.name === "AbortError" || this.shell.notify("The share sheet did not open; copy it instead."));
  }

  /** @param {string} kind @returns {void} */
  #download(kind) {
    const { answer, work: { puzzle, badges } } = this.session;
    const colours = Object.entries(badgeColours(puzzle, badges) ?? {}).map(([cell, colour]) => [...cell.split(",").map(Number), ...channels(colour)]);
    this.shell.dialog?.close();
    const drawn = this.session.onScreenshot && photoOf(this.session)
      ? Promise.resolve(snapshot(this.shell.find("board").querySelector(".board")))
      : ask("picture", { puzzle, patches: answer?.patches, seen: { badges: colours, guesses: [] } });
    drawn
      .then((drawing) => (kind === "png" ? asPng(drawing) : drawing))
      .then((picture) => saveFile(this.shell, picture, `patchlens-solution.${kind}`))
      .catch((error) => this.shell.notify(error.message));
  }
}
