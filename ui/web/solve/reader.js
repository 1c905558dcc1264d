/** Has files read, one by one and a PDF page by page, and opens the board that was found or lists them all. */

/** @import {Action, Shell} from "../shared/shell.js" */
/** @import {Doubt, Patch, Puzzle} from "../shared/types.js" */
/** @import {Grid} from "./corners.js" */
/** @import {Gallery} from "./gallery.js" */
/** @import {Original} from "./originals.js" */
/** @import {Answer, Session, Shot, Work} from "./session.js" */
import { ask } from "../shared/server.js";
import { markCorners } from "./corners.js";
import { badgesOf } from "./memory.js";
import { keepOriginal, named, recallOriginal } from "./originals.js";
import { workOf } from "./session.js";

/**
 * @typedef {{work: Work, answer: Answer | null, name: string}} Found a board; its name says where it was
 * @typedef {{text: string, actions: Action[], blank?: boolean}} Trouble a `blank` page is none if others have boards
 * @typedef {{found: Found[], troubles: Trouble[], pages: number}} Haul
 * @typedef {{puzzle: Puzzle, doubts: Doubt[], played: Patch[], shot: Shot | null, answer: Answer | null, name: string}} Sent
 */

const WHOLE_PICTURE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const SMALL_SHARE = 1 / 6; // of a picture's area

export class Reader {
  mostBytes = Infinity;
  #job = new AbortController();
  /** The screenshot in whose picture no other board was found. @type {Shot | null} */
  #alone = null;

  /** @param {Shell} shell @param {Session} session @param {Gallery} gallery */
  constructor(shell, session, gallery) {
    this.shell = shell;
    this.session = session;
    this.gallery = gallery;
    gallery.onPick = (found) => this.#open(found);
    shell.life.addEventListener("abort", () => this.#job.abort());
  }

  /** Drops what is being read. @returns {AbortSignal} of the next job */
  cancel() {
    this.#job.abort();
    this.#job = new AbortController();
    this.shell.host.device?.hold(null);
    this.shell.notify("");
    return this.#job.signal;
  }

  /** @param {(File | Blob)[]} files @param {Record<string, string>} [wishes] @returns {Promise<void>} */
  async read(files, wishes = {}) {
    const cancelled = this.cancel();
    const job = this.#job;
    /** @type {Haul} */
    const all = { found: [], troubles: [], pages: 1 };
    const { loads } = this.session;
    let stopped = "";
    const { device } = this.shell.host;
    if (!Object.keys(wishes).length) device?.hold(files); // Play may pass the time until the engine has loaded
    for (const [index, file] of files.entries()) {
      const label = files.length > 1 && file instanceof File ? file.name : "";
      const first = Number(wishes.page ?? 1);
      for (let page = first, last = first; page <= last && !cancelled.aborted; page++) {
        const place = [label && `file ${index + 1} of ${files.length}`, last > first && `page ${page} of ${last}`].filter(Boolean).join(", ");
        const stop = () => {
          stopped = place ? `Stopped at ${place}.` : "Stopped.";
          device?.hold(null);
          job.abort();
        };
        const share = place ? (index + (page - 1) / last) / files.length : undefined;
        const picked = loads !== this.session.loads && this.session.screen === "puzzle";
        const said = new AbortController();
        cancelled.addEventListener("abort", () => said.abort());
        if (!picked) this.#sayBusy(`Reading${place && ` ${place}`}…`, stop, share, said.signal);
        const haul = await this.#readPage(file, { ...wishes, page: String(page) }, label, cancelled);
        said.abort();
        if (cancelled.aborted) break;
        device?.hold(null);
        if (!wishes.page) last = haul.pages;
        const listed = all.found.length > 1;
        all.found.push(...haul.found);
        all.troubles.push(...haul.troubles);
        if (all.found.length > 1) this.gallery.list(all.found, "");
        if (all.found.length > 1 && !listed) this.session.view({ screen: "boards" });
      }
    }
    if (cancelled.aborted && !stopped) return;
    if (wishes.every && all.found.length === 1) {
      this.#alone = this.session.work.shot;
      this.session.changed();
      this.shell.notify("No other board was found in the picture.");
    } else this.#finish(all, stopped);
  }

  /** @returns {boolean} whether the board is a small part of its picture, as on a worksheet. LinkedIn's come one at a time */
  get mayHoldMore() {
    const { shot } = this.session.work;
    if (!shot?.corners || shot.seen.badges.length || shot === this.#alone || this.gallery.isSource) return false;
    const [[left, top], , [right, bottom]] = shot.corners;
    return Math.abs((right - left) * (bottom - top)) < SMALL_SHARE;
  }

  /** A picture's first reading is quick, and passes over boards whose cells have another size. @returns {Promise<void>} */
  async lookForMore() {
    const original = await recallOriginal(this.session.work.shot?.original ?? "");
    if (original) this.read([original.file], { every: "1" });
    else this.shell.notify("Only this board's part of the picture was kept; open the picture again.");
  }

  /** Lets the user mark the grid on the present screenshot. @returns {Promise<void>} */
  async adjust() {
    const { shot } = this.session.work;
    if (!shot) return;
    const original = await recallOriginal(shot.original ?? "");
    if (original) this.#mark(original, shot);
    else this.#mark({ file: await (await fetch(shot.crop)).blob(), page: null, preview: shot.crop }, { ...shot, corners: WHOLE_PICTURE });
  }

  /**
   * On the device, the engine's start comes first.
   * @param {string} text @param {() => void} stop @param {number | undefined} share @param {AbortSignal} signal ends it
   * @returns {void}
   */
  #sayBusy(text, stop, share, signal) {
    const { engine, installation } = this.shell.host.device ?? {};
    const say = () => {
      const starting = engine && engine.share < 1;
      const why = installation?.offline ? "Getting ready to read…" : "Getting ready to read… Only the first visit takes this long.";
      this.shell.notify(starting ? why : text, [["Stop", stop]], { tone: "busy", share: starting ? engine.share : share });
    };
    engine?.addEventListener("progress", say, { signal });
    say();
  }

  /** @param {Haul} haul @param {string} stopped @returns {void} */
  #finish({ found, troubles }, stopped) {
    const { shell, session } = this;
    const real = troubles.filter(({ blank }) => !blank);
    const note = [stopped, ...real.map(({ text }) => text)].filter(Boolean).join(" ");
    shell.notify("");
    if (found.length > 1) {
      this.gallery.list(found, note);
    } else if (!found.length) {
      if (!stopped) shell.notify(note || troubles[0].text, (real[0] ?? troubles[0]).actions);
    } else if (!found[0].work.shot && found[0].answer?.status === "none" && session.work.puzzle.clues.length) {
      // Almost any numbers read as a board, and these were more likely pasted by accident.
      const { rows, cols } = found[0].work.puzzle;
      const text = `That text reads as a ${rows} × ${cols} board with no solution, so your puzzle was kept.`;
      shell.notify(text, [["Open it anyway", () => this.#open(found[0])]]);
    } else {
      this.#open(found[0]);
      shell.notify(note);
    }
  }

  /** @param {Found} found @returns {void} */
  #open({ work, answer }) {
    this.shell.dialog?.close();
    this.shell.notify("");
    const begun = [...this.session.history.past, this.session.work].findLast((other) => work.shot ? other.shot === work.shot : other.puzzle === work.puzzle);
    this.session.load(begun ?? work, !begun || begun.puzzle === work.puzzle ? answer : null);
    keepOriginal(work.shot?.original ?? "");
  }

  /** @param {Blob} file @param {Record<string, string>} wishes @param {string} label @param {AbortSignal} signal @returns {Promise<Haul>} */
  async #readPage(file, wishes, label, signal) {
    /** @type {(text: string) => string} */
    const labelled = (text) => (label ? `${label}: ${text}` : text);
    try {
      await this.#check(file);
      const { boards, notes, refusal, page, pages, preview } = await ask(`read?${new URLSearchParams(wishes)}`, file, signal);
      const original = { file, page, preview };
      const name = preview && boards.length ? named(original) : "";
      const found = boards.map((/** @type {Sent} */ { puzzle, doubts, played, shot, answer, name: place }) => ({
        work: workOf({ puzzle, doubts, played, badges: badgesOf(shot), shot: shot && { ...shot, original: name } }),
        answer,
        name: [label, place].filter(Boolean).join(", "),
      }));
      /** @type {Trouble[]} */
      const troubles = notes.map((/** @type {string} */ note) => ({ text: labelled(note), actions: [] }));
      if (refusal) troubles.push({ text: labelled(refusal.message), blank: refusal.blank, actions: this.#waysOn(original, refusal) });
      return { found, troubles, pages: pages ?? 1 };
    } catch (caught) {
      const { message, cause } = /** @type {Error} */ (caught);
      /** @type {Action[]} */
      const actions = cause ? [["Try again", () => this.read([file])]] : [];
      return { found: [], troubles: [{ text: labelled(message), actions }], pages: 1 };
    }
  }

  /** Else either fault would look like a server that cannot be reached. @param {Blob} file @returns {Promise<void>} */
  async #check(file) {
    if (file.size > this.mostBytes) throw new Error(`The file is larger than ${this.mostBytes / 2 ** 20} MB; crop it to the board or save it smaller.`);
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error("The file cannot be read. It may be a folder, or have been moved; choose it again.");
    });
  }

  /** @param {Original} original @param {Grid & {anyway: boolean}} refusal @returns {Action[]} */
  #waysOn(original, refusal) {
    /** @type {Action[]} */
    const actions = original.preview ? [["Mark the board", () => this.#mark(original, refusal)]] : [];
    if (refusal.anyway) actions.unshift(["Go on anyway", () => this.read([original.file], { anyway: "1", page: String(original.page ?? 1) })]);
    return actions;
  }

  /** @param {Original} original @param {Grid} grid @returns {void} */
  #mark({ file, page, preview }, grid) {
    markCorners(this.shell, preview, grid, async (size, corners, signal) => {
      const wishes = { size, corners: JSON.stringify(corners), page: String(page ?? 1) };
      const { found, troubles } = await this.#readPage(file, wishes, "", signal);
      if (found.length) this.#open(found[0]);
      return troubles[0]?.text ?? "";
    });
  }
}
