/** Has files read, one by one and a PDF or a TIFF page by page, and opens the board that was found or lists them all. */

/** @import {Action, Shell} from "../shared/shell.js" */
/** @import {Found, ReadOutcome} from "./read-boards.js" */
/** @import {Gallery} from "./gallery.js" */
/** @import {Marker} from "./marking.js" */
/** @import {Job, Part} from "./queue.js" */
/** @import {Session} from "./session.js" */
import { readBoards } from "./read-boards.js";
import { advanced } from "./document.js";
import { BLANK_PAGE, noteGap } from "./gaps.js";
import { fetched, hold, keepPreview } from "./picture-store.js";
import { advance, enqueue, fileOf, waiting } from "./queue.js";
import { newName } from "./session.js";
import { listed } from "./shelf.js";
import { stateKey } from "./puzzle-state.js";

/** @typedef {{text: string, actions: Action[], blank?: boolean}} Trouble */

const SMALL_SHARE = 1 / 6; // of a picture's area
const MOST_VISITS = 4; // that take a job up unasked: it may be what crashes the tab

/** @param {Part} part @returns {string} such as "a.pdf, page 2"; empty for a lone picture */
function partName({ name, page, pages }) {
  return [name, (pages ?? page) > 1 && `page ${page}`].filter(Boolean).join(", ");
}

/** @param {Part} part @returns {string} its name at the start of a sentence */
function placeOf(part) {
  return part.name || !partName(part) ? partName(part) : `Page ${part.page}`;
}

/** @param {Part} part @param {string} text @returns {string} */
function about(part, text) {
  return placeOf(part) ? `${placeOf(part)}: ${text}` : text;
}

export class Reader {
  mostBytes = Infinity;
  /** @type {Job | null} */
  #job = null;
  #running = new AbortController();
  /** The picture in which no other board was found. @type {string | undefined} */
  #alone = "";

  /** @param {Shell} shell @param {Session} session @param {Gallery} gallery @param {Marker} marker */
  constructor(shell, session, gallery, marker) {
    this.shell = shell;
    this.session = session;
    this.gallery = gallery;
    this.marker = marker;
    shell.life.addEventListener("abort", () => this.#running.abort());
  }

  /** Drops what is being read. @returns {void} */
  cancel() {
    this.#running.abort();
    if (this.#job) advance(this.#job, []);
    this.shell.notify("");
  }

  /** @param {Blob[]} files @param {Record<string, string>} [wishes] @param {boolean} [sample] as in a `Job` @returns {Promise<void>} */
  read(files, wishes = {}, sample = false) {
    this.cancel();
    return this.#run(enqueue(files, { wishes, sample, over: this.session.doc.id }, this.mostBytes));
  }

  /** Takes up what an earlier visit left unread, or offers to if another puzzle has been opened since. @returns {void} */
  resume() {
    const [job, { screen, doc }] = [waiting(), this.session];
    if (!job || this.#job) return;
    this.#job = job;
    job.visits++;
    advance(job, job.todo);
    if (job.visits <= MOST_VISITS && (screen !== "puzzle" || doc.id === job.over)) this.#run(job);
    else this.shell.notify("A file that you opened has not been read yet.", [["Read it", () => this.#run(job)], ["Discard it", () => this.cancel()]]);
  }

  /** @returns {boolean} whether the board is a small part of its picture, as on a worksheet. LinkedIn's come one at a time */
  get mayHoldMore() {
    const { shot } = this.session.work;
    if (!shot?.corners || shot.seen.badges.length || shot.original === this.#alone || this.session.doc.list) return false;
    const [[left, top], , [right, bottom]] = shot.corners;
    return Math.abs((right - left) * (bottom - top)) < SMALL_SHARE;
  }

  /** A picture's first reading is quick, and passes over boards whose cells have another size. @returns {Promise<void>} */
  async lookForMore() {
    const original = await fetched("originals", this.session.work.shot?.original ?? "");
    if (original) this.read([original.file], { every: "1" });
    else this.shell.notify("Only this board's part of the picture was kept; open the picture again.");
  }

  /** What fails for want of a connection stays in the job, for another try. @param {Job} job @returns {Promise<void>} */
  async #run(job) {
    this.#running.abort();
    [this.#job, this.#running] = [job, new AbortController()];
    const { session, session: { loads } } = this;
    const { signal } = this.#running;
    /** @type {{troubles: Trouble[], failed: Part[], lone: Found | null}} */
    const outcome = { troubles: [], failed: [], lone: null };
    const queue = [...job.todo];
    for (let part = queue.shift(); part; part = queue.shift()) {
      const said = new AbortController();
      const picked = loads !== session.loads && session.screen === "puzzle";
      if (!picked) this.#sayBusy(job, part, outcome.troubles, said.signal);
      signal.addEventListener("abort", () => said.abort(), { signal: said.signal });
      try {
        const haul = await readBoards(await this.#checked(job, part), { ...job.wishes, page: String(part.page) }, session.verdicts, signal);
        signal.throwIfAborted();
        const { pages } = haul;
        if (part.pages === null && !job.wishes.page) queue.unshift(...Array.from({ length: pages - 1 }, (_, index) => ({ .../** @type {Part} */ (part), page: index + 2, pages })));
        outcome.troubles.push(...this.#troubles(haul, part));
        if (job.files === 1 && pages === 1 && haul.found.length === 1) [outcome.lone] = haul.found;
        else this.#list(job, part, haul.found);
        if (job.files > 1 || pages > 1 || haul.found.length > 1) this.#noteGaps(job, { ...part, pages }, haul);
      } catch (caught) {
        if (signal.aborted) return;
        const { message, cause } = /** @type {Error} */ (caught);
        const rest = cause === "offline" ? queue.splice(0) : [];
        if (cause) outcome.failed.push(part, ...rest);
        for (const one of job.files > 1 || part.pages ? [part, ...rest] : []) this.#noteGap(job, one, 0, message);
        outcome.troubles.push({ text: `${about(part, message)}${rest.length ? " What comes after it is not read yet either." : ""}`, actions: [] });
      } finally {
        said.abort();
      }
      advance(job, [...outcome.failed, ...queue]);
    }
    this.#finish(job, outcome.troubles, outcome.lone);
  }

  /** Else any of these faults would look like a server that cannot be reached. @param {Job} job @param {Part} part @returns {Promise<Blob>} */
  async #checked(job, part) {
    const file = await fileOf(job, part);
    if (!file) throw new Error("This browser did not keep the file that was waiting to be read; open it again.");
    if (file.size > this.mostBytes) throw new Error(`The file is larger than ${this.mostBytes / 2 ** 20} MB; crop it to the board or save it smaller.`);
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error("The file cannot be read. It may be a folder, or have been moved; choose it again.");
    });
    return file;
  }

  /** The handler's own words name a PDF's page. @param {ReadOutcome} haul @param {Part} part @returns {Trouble[]} */
  #troubles({ notes, remark, refusal, original }, { name }) {
    /** @type {Trouble[]} */
    const troubles = [...notes, remark].filter(Boolean).map((text) => ({ text, actions: [] }));
    if (refusal) {
      /** @type {Action[]} */
      const actions = original.preview ? [["Mark the board", () => this.marker.mark(original, refusal)]] : [];
      if (refusal.anyway) actions.unshift(["Go on anyway", () => this.read([original.file], { anyway: "1", page: String(original.page ?? 1) })]);
      troubles.push({ text: refusal.message, blank: refusal.blank, actions });
    }
    return troubles.map((trouble) => (name ? { ...trouble, text: `${name}: ${trouble.text}` } : trouble));
  }

  /** @param {Job} job @param {Part} part @param {ReadOutcome} haul @returns {void} */
  #noteGaps(job, part, { found, notes, refusal, original }) {
    for (const [index, note] of notes.entries()) this.#noteGap(job, part, found.length + index, note);
    if (!refusal) return;
    const name = original.preview ? newName() : undefined;
    if (name) hold("originals", name, original);
    keepPreview(name);
    this.#noteGap(job, part, 0, refusal.blank ? BLANK_PAGE : refusal.cause, { original: name, blank: refusal.blank });
  }

  /** @param {Job} job @param {Part} part @param {number} index on its page @param {string} message @param {{original?: string, blank?: boolean}} [more] @returns {void} */
  #noteGap({ id }, part, index, message, { original, blank = false } = {}) {
    noteGap({ list: { id, at: [part.at, part.page, index], name: partName(part) }, place: placeOf(part), message, original, blank }, this.session.memory.all());
  }

  /** The list shows as soon as it has two boards. @param {Job} job @param {Part} part @param {Found[]} found @returns {void} */
  #list(job, part, found) {
    const { session } = this;
    const before = listed(session.memory.all(), job.id).length;
    session.memory.tidy();
    for (const [index, { work, name, title, hints }] of found.entries()) {
      const [fullName, fullTitle] = [name, title].map((own) => [part.name, own].filter(Boolean).join(", "));
      const list = { id: job.id, at: [part.at, part.page, index], name: fullName, title: fullTitle };
      keepPreview(work.shot?.original);
      session.file(work, hints || job.sample || Boolean(job.wishes.hints), list);
    }
    session.view(before < 2 && before + found.length > 1 ? { screen: "boards", list: job.id } : {});
  }

  /** On the device, the engine's start comes first. @param {Job} job @param {Part} part @param {Trouble[]} troubles @param {AbortSignal} signal ends it @returns {void} */
  #sayBusy(job, { at, page, pages }, troubles, signal) {
    const { engine, installation } = this.shell.host.device ?? {};
    const place = [job.files > 1 && `file ${at + 1} of ${job.files}`, pages && `page ${page} of ${pages}`].filter(Boolean).join(", ");
    const share = place ? (at + (page - 1) / (pages ?? page)) / job.files : undefined;
    const stop = () => {
      for (const part of job.todo) this.#noteGap(job, part, 0, "The reading was stopped before it.");
      this.cancel();
      if (listed(this.session.memory.all(), job.id).length) this.#finish(job, [{ text: `Stopped at ${place}.`, actions: [] }, ...troubles], null);
    };
    const say = () => {
      const starting = engine && engine.share < 1;
      const why = installation?.offline ? "Getting ready to read…" : "Getting ready to read… Only the first visit takes this long.";
      this.shell.notify(starting ? why : `Reading${place && ` ${place}`}…`, [["Stop", stop]], { tone: "busy", share: starting ? engine.share : share });
    };
    engine?.addEventListener("progress", say, { signal });
    say();
  }

  /** @param {Job} job @param {Trouble[]} troubles @param {Found | null} lone the one board of a lone file @returns {void} */
  #finish(job, troubles, lone) {
    const { shell, session } = this;
    const boards = listed(session.memory.all(), job.id);
    const real = troubles.filter(({ blank }) => !blank);
    const note = [...new Set(real.map(({ text }) => text))].join(" ");
    /** @type {Action[]} */
    const retry = job.todo.length ? [["Try again", () => this.#run(job)]] : [];
    shell.notify("");
    if (boards.length > 1) this.gallery.annotate(job.id, note, retry[0]?.[1]);
    else if (lone && job.wishes.every) {
      this.#alone = session.work.shot?.original;
      session.changed();
      shell.notify("No other board was found in the picture.");
    } else if (lone) this.#offer(job.wishes.hints ? { ...lone, hints: true } : lone, job.sample, note);
    else if (boards.length) {
      shell.dialog?.close();
      session.show(boards[0].id);
      shell.notify(note, retry);
    } else shell.notify(note || (troubles[0]?.text ?? ""), [...retry, ...((real[0] ?? troubles[0])?.actions ?? [])]);
  }

  /** @param {Found} found @param {boolean} sample @param {string} note @returns {void} */
  #offer({ work, hints }, sample, note) {
    const { shell, session } = this;
    const open = () => {
      shell.dialog?.close();
      const again = session.memory.all().some(({ now }) => now.shot && now.read.source === work.read.source && now.read.code === work.read.code);
      session.open(work, sample || hints);
      const afresh = () => {
        shell.notify("");
        session.act((doc) => advanced(doc, work));
      };
      if (!again || !work.shot || stateKey(session.work) === stateKey(work)) shell.notify(note);
      else if (sample) afresh();
      else shell.notify("You have worked on this picture before, and your corrections were kept.", [["Drop them", afresh]], { tone: "good" });
    };
    // Almost any numbers read as a board, and these were more likely pasted by accident.
    if (!work.shot && session.verdicts.answer(work)?.status === "none" && session.work.puzzle.clues.length) {
      const { rows, cols } = work.puzzle;
      shell.notify(`That text reads as a ${rows} × ${cols} board with no solution, so your puzzle was kept.`, [["Open it anyway", open]]);
    } else open();
  }
}
