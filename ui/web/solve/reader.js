/** Has files read, one by one and a PDF or a TIFF page by page, and opens the board that was found or lists them all. */

/** @import {Offer} from "../core/notices.js" */
/** @import {Job, Part} from "../storage/queue.js" */
/** @import {Marker} from "./marking.js" */
/** @import {Found, ReadOutcome} from "./read-boards.js" */
/** @import {Session} from "./session.js" */
import { newName } from "../core/document.js";
import { codeOf } from "../core/link.js";
import { boardSize } from "../core/names.js";
import { notify } from "../core/notices.js";
import { hasCorrections, hasTried, stateOf } from "../core/puzzle-state.js";
import { succeeds, Task } from "../core/requests.js";
import { capitalised, joined, say, sentences } from "../core/words.js";
import { noteGaps, withEntries } from "../storage/gaps.js";
import { fetched, hold, keepPreview } from "../storage/pictures.js";
import { advance, enqueue, fileOf, gapOf, partName, setAside, takeUp, waiting } from "../storage/queue.js";
import { readBoards } from "./read-boards.js";

/** @typedef {{text: string, actions?: Offer[], blank?: boolean, remark?: boolean}} Trouble */

const SMALL_SHARE = 1 / 6; // of a picture's area
const MOST_VISITS = 4; // that take a job up unasked: it may be what crashes the tab

/** @param {string} name of a file or a page @param {string} message @returns {string} */
export const about = (name, message) => (name ? say("place.input", { name, message }) : message);

export class Reader {
  mostBytes = Infinity;
  /** Its key is the list that is being read. @type {Task<void>} */
  task = new Task();
  /** Says how far the engine's start has got, on the device. @type {() => {text: string, share: number} | null} */
  starting = () => null;
  /** Says again what is being read. */
  sayBusy = () => {};
  /** The picture in which no other board was found. @type {string | undefined} */
  #alone = "";

  /** @param {Session} session @param {Marker} marker @param {() => void} opening is called before a board shows */
  constructor(session, marker, opening) {
    this.session = session;
    this.marker = marker;
    this.opening = opening;
  }

  /** Ends what is being read. A list keeps a row for each page that it would have had. @param {boolean} [forGood] else it keeps their files too */
  cancel(forGood = false) {
    const job = waiting();
    this.task.cancel();
    notify("");
    if (!job) return;
    const { length } = this.session.boardsOf(job.id);
    if (length) noteGaps(job.todo.map((part) => gapOf(job, part, say("list.stopped"))));
    if (length > 1 && !forGood) setAside(job);
    else advance(job, []);
  }

  /** @param {Blob[]} files @param {Partial<Pick<Job, "wishes" | "sample" | "kept" | "into">>} [manner] @returns {Promise<void>} */
  read(files, manner = {}) {
    this.cancel();
    return this.run(enqueue(files, { wishes: {}, ...manner, over: this.session.id }, this.mostBytes));
  }

  /** Takes up what an earlier visit left unread, or offers to if another puzzle has been opened since. */
  resume() {
    const job = waiting();
    const { screen, id } = this.session;
    if (!job || this.task.key) return;
    job.visits++;
    advance(job, job.todo);
    if (job.visits <= MOST_VISITS && (screen !== "puzzle" || id === job.over)) this.run(job);
    else
      notify(say("open.unread"), [
        [say("open.resume"), () => this.run(job)],
        [say("page.discard"), () => this.cancel(true)],
      ]);
  }

  /** @returns {boolean} whether the board is a small part of its picture, as on a worksheet. LinkedIn's come one at a time */
  get mayHoldMore() {
    const { doc } = this.session;
    const { shot } = this.session.work;
    if (!shot?.corners || shot.seen.badges.length || shot.original === this.#alone || doc.list) return false;
    const [[left, top], , [right, bottom]] = shot.corners;
    return Math.abs((right - left) * (bottom - top)) < SMALL_SHARE;
  }

  /** A picture's first reading is quick, and passes over boards whose cells have another size. */
  async lookForMore() {
    const original = await fetched("originals", this.session.work.shot?.original ?? "");
    if (original) this.read([original.file], { wishes: { every: "1" } });
    else notify(say("open.only-crop"));
  }

  /** @param {Job} job @returns {Promise<void>} */
  run(job) {
    takeUp(job, () => this.cancel());
    return this.task.run((signal) => this.#readAll(job, signal), job.id);
  }

  /** What fails for want of a connection stays in the job, for another try. @param {Job} job @param {AbortSignal} signal */
  async #readAll(job, signal) {
    const { session } = this;
    const { loads } = session;
    /** @type {Trouble[]} */
    const troubles = [];
    const failed = [];
    const queue = [...job.todo];
    const wishes = job.files > 1 || job.into ? job.wishes : { ...job.wishes, alone: "1" };
    let lone;
    while (queue.length) {
      const [part] = queue.splice(0, 1);
      // Whoever has picked a board meanwhile is left in peace.
      this.sayBusy = () => signal.aborted || (loads !== session.loads && session.screen === "puzzle") || this.#sayBusy(job, part);
      this.sayBusy();
      try {
        const outcome = await readBoards(await this.#checked(job, part), { ...wishes, page: String(part.page) }, session, signal);
        const { pages, found } = outcome;
        if (part.pages === null && !job.wishes.page)
          queue.unshift(...Array.from({ length: pages - 1 }, (_, index) => ({ ...part, page: index + 2, pages })));
        troubles.push(...this.#troubles(outcome, part));
        if (job.into || (job.files === 1 && pages === 1 && found.length < 2)) lone ??= found[0];
        else this.#list(job, { ...part, pages }, outcome);
      } catch (caught) {
        if (signal.aborted) return;
        const { message, cause } = /** @type {Error} */ (caught);
        const rest = cause === "offline" ? queue.splice(0) : [];
        if (cause) failed.push(part, ...rest);
        if (job.files > 1 || part.pages) noteGaps([part, ...rest].map((one) => gapOf(job, one, message)));
        const name = part.name ? partName(part) : capitalised(partName(part));
        troubles.push({ text: sentences(about(name, message), rest.length && say("open.rest-unread")) });
      }
      advance(job, [...failed, ...queue]);
    }
    this.sayBusy = () => {};
    this.#finish(job, troubles, lone);
  }

  /** Else any of these faults would look like a server that cannot be reached. @param {Job} job @param {Part} part @returns {Promise<Blob>} */
  async #checked(job, part) {
    const file = await fileOf(job, part);
    if (!file) throw new Error(say("open.file-gone"));
    if (file.size > this.mostBytes) throw new Error(say("open.too-large", { megabytes: this.mostBytes / 2 ** 20 }));
    if (!(await succeeds(() => file.slice(0, 1).arrayBuffer()))) throw new Error(say("open.unreadable"));
    return file;
  }

  /** The handler's own words name a PDF's page. @param {ReadOutcome} outcome @param {Part} part @returns {Trouble[]} */
  #troubles({ notes, remark, refusal, original }, { name }) {
    /** @type {Trouble[]} */
    const troubles = [...notes, remark].filter(Boolean).map((text) => ({ text: about(name, text), remark: text === remark }));
    if (!refusal) return troubles;
    const wishes = { anyway: "1", page: String(original.page ?? 1) };
    /** @type {Offer[]} */
    const actions = [
      refusal.anyway && [say("open.read-anyway"), () => this.read([original.file], { wishes })],
      original.preview ? [say("page.mark-board"), () => this.marker.mark(original, refusal)] : null,
    ];
    return [...troubles, { text: about(name, refusal.message), blank: refusal.blank, actions }];
  }

  /** The list shows as soon as it has two boards. @param {Job} job @param {Part} part @param {ReadOutcome} outcome */
  #list(job, part, { found, notes, refusal, original }) {
    const { session } = this;
    const before = session.boardsOf(job.id).length;
    for (const [index, { seen, name, title, hints }] of found.entries()) {
      const [fullName, fullTitle] = [name, title].map((own) => joined("commas", [part.name, own]));
      const list = withEntries({ id: job.id, at: [part.at, part.page, index], name: fullName, title: fullTitle, origin: job.origin });
      keepPreview(seen.shot?.original);
      session.file(seen, { hints: hints || Boolean(job.wishes.hints), kept: job.kept, list });
    }
    const gaps = notes.map((note, index) => gapOf(job, part, note, found.length + index));
    if (refusal) {
      const name = newName();
      hold("originals", name, original);
      keepPreview(name);
      const gap = gapOf(job, part, refusal.blank ? say("list.blank-page") : refusal.cause);
      gaps.push({ ...gap, original: original.preview ? name : undefined, blank: refusal.blank });
    }
    if (gaps.length) noteGaps(gaps);
    if (before < 2 && before + found.length > 1) session.view({ screen: "boards", list: job.id });
  }

  /** @param {Job} job @param {Part} part */
  #sayBusy({ files, id }, { at, page, pages }) {
    const place = { file: at + 1, files, page, pages };
    let text = pages ? say("open.page", place) : say("page.reading");
    if (files > 1) text = pages ? say("open.file-and-page", place) : say("open.file", place);
    const busy = this.starting() ?? { text, share: files > 1 || pages ? (at + (page - 1) / (pages ?? page)) / files : undefined };
    const stop = () => {
      this.cancel();
      const boards = this.session.boardsOf(id);
      if (boards.length === 1) this.session.show(boards[0].id);
    };
    notify(busy.text, [[say("page.stop"), stop]], "busy", busy.share);
  }

  /** @param {Job} job @param {Trouble[]} troubles @param {Found | undefined} lone the one board of a lone file */
  #finish(job, troubles, lone) {
    const { session } = this;
    const boards = session.boardsOf(job.id);
    const real = troubles.filter(({ blank }) => !blank);
    const note = sentences(...new Set(real.map(({ text }) => text)));
    /** @type {Offer} */
    const retry = job.todo.length ? [say("page.try-again"), () => this.run(job)] : null;
    notify("");
    session.documents.tidy();
    if (boards.length > 1 && job.visits && session.screen === "start") session.view({ screen: "boards", list: job.id });
    // The list has a row for each trouble, but none for a remark on a board that was read.
    if (boards.length > 1) return notify(sentences(...troubles.map(({ text, remark }) => remark && text)));
    if (lone && job.wishes.every) {
      this.#alone = session.work.shot?.original;
      notify(say("open.no-other-board"));
    } else if (lone) this.#offer(job, lone, note);
    else if (boards.length) {
      this.opening();
      session.show(boards[0].id);
      notify(note, [retry]);
    } else notify(note || (troubles[0]?.text ?? ""), [retry, ...((real[0] ?? troubles[0])?.actions ?? [])]);
  }

  /** @param {Job} job @param {Found} found @param {string} note */
  #offer({ sample, kept, into, origin, wishes }, { seen, hints }, note) {
    const { session } = this;
    const afresh = () => {
      notify("");
      session.edit(() => stateOf(seen));
    };
    const open = () => {
      this.opening();
      notify(note);
      if (into) keepPreview(seen.shot?.original);
      if (into) session.retake(into, seen, origin);
      else session.open(seen, { hints: hints || sample || Boolean(wishes.hints), kept: kept && Boolean(seen.shot) });
      const { now } = session.doc;
      if (sample && (hasCorrections(now) || hasTried(now))) afresh();
      else if (seen.shot && hasCorrections(now)) notify(say("open.corrections-kept"), [[say("open.drop-corrections"), afresh]], "good");
    };
    // Almost any numbers read as a board, and these were more likely pasted by accident.
    const { puzzle } = session.work;
    if (!seen.shot && session.verdicts.answer(seen)?.status === "none" && puzzle.clues.length && codeOf(puzzle) !== codeOf(seen.puzzle)) {
      notify(say("open.unsolvable-text", { size: boardSize(seen.puzzle) }), [[say("open.anyway"), open]]);
    } else open();
  }
}
