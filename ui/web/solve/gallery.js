/** The boards of a picture, a PDF, a text or several files, to pick one from. If any came with a player's marks, each has its verdict. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Doc} from "./document.js" */
/** @import {Gap} from "./gaps.js" */
/** @import {Marker} from "./marking.js" */
/** @import {Row, Sheet} from "./register.js" */
/** @import {Session} from "./session.js" */
import { gameName } from "../shared/badges.js";
import { html } from "../shared/dom.js";
import { saveFile } from "../shared/files.js";
import { offerPrint } from "../shared/printing.js";
import { Cards, preview } from "./board-lists.js";
import { gapsAmong, whyIncomplete } from "./gaps.js";
import { fetched } from "./picture-store.js";
import { Register } from "./register.js";
import { byPlace, listed } from "./shelf.js";
import { hasMarks } from "./puzzle-state.js";

/** In the order of the counts. @type {Record<string, string>} */
const VERDICTS = {
  done: "Done", "right-so-far": "Right so far", untouched: "Nothing drawn", wrong: "Wrong", unsure: "Unsure", unsolved: "Not solved", unread: "Not read",
};
const UNJUDGED = 1000; // the urgency of a sheet that has had no row yet

/** @param {Sheet} sheet @returns {string} */
const placeOf = (sheet) => `${sheet.list?.id} ${sheet.list?.at}`;

export class Gallery {
  /** What could not be read, by list. @type {Map<string, {text: string, retry?: () => unknown}>} */
  #notes = new Map();
  /** How far down the window the last card was when it was picked. */
  #place = innerHeight / 3;
  /** By place. A corrected sheet stays where it was until its new row has come. @type {Map<string, number>} */
  #urgencies = new Map();

  /** @param {Shell} shell @param {Session} session @param {Marker} marker */
  constructor(shell, session, marker) {
    this.shell = shell;
    this.session = session;
    this.marker = marker;
    this.register = new Register(session, shell.life);
    this.cards = new Cards(shell.find("found"));
    shell.click("boards-print", () => this.#print());
    shell.click("boards-csv", () => this.#download("csv"));
    shell.click("boards-pdf", () => this.#download("pdf"));
    shell.click("boards-retry", () => {
      this.register.failure = "";
      this.#notes.get(session.list)?.retry?.();
      session.changed();
    });
    session.watch(() => session.screen === "boards" && this.#render());
  }

  /** @param {string} list @param {string} text @param {() => unknown} [retry] reads what failed @returns {void} */
  annotate(list, text, retry = undefined) {
    this.#notes.set(list, { text, retry });
    this.session.changed();
  }

  /** Puts the board that was last open where it was. @returns {boolean} false if it is none of this list, or has no rank in it yet */
  reveal() {
    const key = placeOf(this.session.doc);
    const card = this.cards.find(key);
    if (!card || (this.#sheets.length && !this.#urgencies.has(key))) return false;
    card.style.scrollMarginTop = `${this.#place}px`;
    card.scrollIntoView();
    card.focus({ preventScroll: true });
    return true;
  }

  /** @returns {Doc[]} */
  get #boards() {
    return listed(this.session.memory.all(), this.session.list);
  }

  /** @returns {Sheet[]} in the order in which they came; none if the list is just puzzles to choose from */
  get #sheets() {
    const boards = this.#boards;
    return boards.some(({ now }) => hasMarks(now.read)) ? [...boards, ...gapsAmong(boards)].sort(byPlace) : [];
  }

  /** @returns {void} */
  #render() {
    const { shell, register } = this;
    const [sheets, note] = [this.#sheets, this.#notes.get(this.session.list)];
    const judged = sheets.length > 0;
    register.follow(sheets);
    const cards = (judged ? sheets : this.#boards).map((sheet, index) => {
      const [key, row] = [placeOf(sheet), judged ? (register.row(sheet) ?? null) : undefined];
      if (row) this.#urgencies.set(key, row.urgency);
      const make = () => ("now" in sheet ? this.#card(sheet, index + 1, row) : this.#gapCard(sheet, index + 1));
      return { key, from: "now" in sheet ? [sheet.now, row, index] : [sheet.message, index], make, urgency: this.#urgencies.get(key) ?? UNJUDGED };
    });
    this.cards.show(cards.sort((one, other) => one.urgency - other.urgency));
    const failure = judged ? register.failure : "";
    shell.find("boards-title").textContent = `${cards.length} ${judged ? "sheets" : "boards"}`;
    shell.find("boards-note").textContent = judged ? failure || this.#counts(sheets) : `Choose one.\n${note?.text ?? whyIncomplete(this.#boards)}`;
    shell.find("boards-retry").hidden = !note?.retry && !failure;
    for (const id of ["boards-csv", "boards-pdf"]) shell.find(id).hidden = !judged;
  }

  /** @param {Sheet[]} sheets @returns {string} */
  #counts(sheets) {
    const verdicts = sheets.map((sheet) => this.register.row(sheet)?.verdict ?? "");
    const counts = Object.entries({ ...VERDICTS, "": "being checked" }).map(([verdict, words]) => ({ words, count: verdicts.filter((one) => one === verdict).length }));
    return `${counts.filter(({ count }) => count).map(({ count, words }) => `${count} ${words.toLowerCase()}`).join(", ")}.`;
  }

  /** @returns {void} */
  #print() {
    offerPrint(this.shell, this.#boards.map(({ now: { puzzle, doubts }, list }) => ({ puzzle, doubts, title: list?.title ?? list?.name ?? "" })));
  }

  /** @param {"csv" | "pdf"} format @returns {Promise<void>} */
  async #download(format) {
    const { shell } = this;
    const button = shell.find(`boards-${format}`);
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    try {
      saveFile(shell, await this.register.file(this.#sheets, format, shell.life), `patchlens-marks.${format}`);
    } catch (error) {
      shell.notify(/** @type {Error} */ (error).message);
    }
    button.ariaBusy = "false";
  }

  /** @param {Doc} doc @param {number} number @param {Row | null} [row] null while it is awaited @returns {HTMLElement} */
  #card({ id, now, list }, number, row = undefined) {
    const { puzzle, badges } = now;
    const click = () => {
      this.#place = card.getBoundingClientRect().top;
      this.shell.notify("");
      this.session.show(id, this.session.mode === "hints");
    };
    const verdict = row ? VERDICTS[row.verdict] : "Checking…";
    const [title, detail] = row === undefined ? [gameName(puzzle, badges), `${puzzle.rows} × ${puzzle.cols}`] : [verdict, row?.score];
    const card = html("button", { click, title: row?.note, "data-verdict": row?.verdict },
      preview(now, row), `${number}. ${title}`, html("span", { class: "soft" }, [detail, list?.name, row?.number && `No.\u00a0${row.number}`].filter(Boolean).join(" · ")));
    return card;
  }

  /** @param {Gap} gap @param {number} number @returns {HTMLElement} */
  #gapCard(gap, number) {
    const picture = html("span", { class: "preview" }, html("span", { class: "cause" }, gap.message));
    fetched("crops", gap.original ?? "").then((src) => src && picture.replaceChildren(html("img", { src, alt: gap.message })));
    const click = () => this.shell.notify(`${gap.list.name}: ${gap.message}`, gap.original ? [["Mark the board", () => this.marker.fill(gap)]] : []);
    return html("button", { click, title: gap.message, "data-verdict": "unread" }, picture, `${number}. ${VERDICTS.unread}`, html("span", { class: "soft" }, gap.list.name));
  }
}
