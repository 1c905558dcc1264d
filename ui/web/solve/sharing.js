/** The ways to take the puzzle or its solution elsewhere. */

/** @import {View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { coloursOf } from "../core/badges.js";
import { changed } from "../core/changes.js";
import { emojiGrid, WIDEST } from "../core/emoji.js";
import { codeOf, queryOf } from "../core/link.js";
import { cellName, gameTitle } from "../core/names.js";
import { complain, notify } from "../core/notices.js";
import { cellOf } from "../core/puzzle-state.js";
import { ask, BASE, succeeds } from "../core/requests.js";
import { joined, say, sentences } from "../core/words.js";
import { button } from "../shell/controls.js";
import { blobAt, copy, saveFile, share } from "../shell/files.js";
import { offerPrint } from "../shell/printing.js";
import { h } from "../shell/view.js";
import { cropOf, fetched } from "../storage/pictures.js";
import { solutionPicture } from "./export.js";

const UNPROVEN = ["multiple", "timeout"]; // the statuses of a solution that is not known to be the only one
const SAID_MILLISECONDS = 1800;

export class Sharing {
  /** The form that has just been copied. */
  copied = "";
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** @returns {string} in a few words, why the solution may not be the one */
  get caveat() {
    const { answer, work } = this.app.session;
    if (work.doubts.length) return say("share.note-misread");
    return answer?.patches.length && UNPROVEN.includes(answer.status) ? say(`share.note-${answer.status}`) : "";
  }

  /** @returns {string} a sentence, while the reading has doubts */
  get #warning() {
    const [first, ...others] = this.app.session.work.doubts;
    if (!first) return "";
    const cell = !others.length && cellOf(first);
    return cell ? say("share.check-cell", { cell: cellName(cell) }) : say("share.check-clues");
  }

  /** @returns {string} */
  get #lettered() {
    const { lettered, status = "" } = this.app.session.answer ?? {};
    const caveat = UNPROVEN.includes(status) && say(`share.${status}`);
    return [lettered, caveat, this.#warning].filter(Boolean).join("\n\n");
  }

  /** @returns {string} empty if no chat could show it */
  get emoji() {
    const { answer, work } = this.app.session;
    const { puzzle } = work;
    if (!answer || Math.max(puzzle.rows, puzzle.cols) > WIDEST) return "";
    return emojiGrid(puzzle, answer.patches, coloursOf(work, answer.patches));
  }

  /** @returns {string} */
  get #emojiMessage() {
    return `${joined("commas", [gameTitle(this.app.session.work), this.caveat])}\n${this.emoji}`;
  }

  /** @param {string} form "letters", "emoji", "code" or "picture" */
  async copySolution(form) {
    if (form === "picture") {
      const png = solutionPicture(this.app, "png");
      // Safari wants the item within the tap, so it is given the promise. Plain http has no such clipboard.
      if (!(await succeeds(() => navigator.clipboard.write([new ClipboardItem({ "image/png": png })]))))
        return png.then((file) => saveFile(this.app.shell, file, "patchlens-solution.png"), complain);
    } else {
      const text = form === "emoji" ? this.#emojiMessage : this.#lettered;
      if (!(await this.#copy(form === "code" ? `\`\`\`\n${text}\n\`\`\`` : text, form === "letters"))) return;
    }
    this.#say(form);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#say(""), SAID_MILLISECONDS);
  }

  /** Saves the picture with its reading and its corrections, as the scorers read them. Nothing is sent anywhere. */
  async saveMisreading() {
    const { shell, session } = this.app;
    const { puzzle, played, shot } = session.work;
    const { seen } = session.doc.now;
    const original = await fetched("originals", shot?.original ?? "");
    const picture = original && original.page === null ? original.file : blobAt(original?.preview ?? cropOf(shot?.crop));
    const label = {
      puzzle: codeOf(puzzle),
      read: codeOf(seen.puzzle),
      played: JSON.stringify(played),
      read_played: JSON.stringify(seen.played),
    };
    saveFile(shell, await ask(`misreading?${new URLSearchParams(label)}`, picture), "patchlens-misreading.zip");
  }

  show() {
    this.app.shell.open({ id: "sharing", title: () => say("share.title"), body: () => this.#view() });
  }

  /** @param {string} form */
  #say(form) {
    this.copied = form;
    changed();
  }

  /** @param {string} text @param {boolean} [monospaced] @returns {Promise<boolean>} */
  async #copy(text, monospaced) {
    const done = await copy(this.app.shell, text, monospaced);
    if (!done) notify(say("share.copy-refused"));
    return done;
  }

  /** @returns {View} */
  #view() {
    const { shell, session } = this.app;
    const { answer, doc, work } = session;
    const { puzzle, doubts } = work;
    const url = `${BASE}?${queryOf(work)}&show=hints`;
    /** @type {(data: ShareData) => Promise<unknown>} */
    const send = (data) => share(data).catch(() => notify(say("share.refused")));
    const copyLink = async () => {
      if (await this.#copy(url)) notify(sentences(say("share.link-copied"), this.#warning), [], doubts.length ? "warn" : "good");
    };
    /** @type {(kind: string) => View} */
    const download = (kind) =>
      shell.item(say("share.download", { kind: kind.toUpperCase() }), () =>
        solutionPicture(this.app, kind).then((file) => saveFile(shell, file, `patchlens-solution.${kind}`), complain),
      );
    return h(
      "div.menu",
      this.#warning && h("p.warning", this.#warning),
      h("h3", say("share.puzzle")),
      "share" in navigator && shell.item(say("share.send-link"), () => send({ title: gameTitle(work), url })),
      shell.item(say("share.copy-link"), copyLink),
      button("", say("page.print-dialog"), () => offerPrint(shell, [{ puzzle, doubts, title: "", id: answer?.chart ?? undefined }])),
      answer?.puzzlink &&
        h("a#puzzlink.button", { href: answer.puzzlink, target: "_blank", rel: "noopener noreferrer" }, `${say("share.puzzlink")} ↗`),
      !doc.hints &&
        answer?.patches.length && [
          h("h3", say("solution.title")),
          "share" in navigator && this.emoji && shell.item(say("share.send-emoji"), () => send({ text: this.#emojiMessage })),
          h("div.pair", download("png"), download("svg")),
        ],
    );
  }
}
