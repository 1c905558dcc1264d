/** The page's side of the worker: the transport, its progress, and a new worker when one dies. */

/** @import {Build} from "./downloads.js" */
import { APPLE } from "../web/shell/platform.js";
import { FILES, pause } from "../web/core/requests.js";
import { say } from "../web/core/words.js";
import { RETRY_MILLISECONDS } from "./line.js";
import { SNAPSHOT, cacheName, isGone } from "./downloads.js";
import { STALL_MILLISECONDS } from "./stall.js";

/**
 * @typedef {object} Start a worker's name, as JSON: a message would wait until the page is drawn
 * @property {Build} build
 * @property {string} life a ticket that is never revoked
 * @property {boolean} apple
 * @property {boolean} afresh whether it must do without the snapshot
 * @property {boolean} served whether a service worker answers its requests
 *
 * @typedef {{name: string, query: string, body: Blob | string, size?: Size | null, ticket: string, sent: number}} Job `ticket` is a blob's address
 * @typedef {Blob | string} Reply a string is JSON
 * @typedef {[width: number, height: number]} Size
 * @typedef {{kind: "progress", share: number, stalled: boolean} | {kind: "ready", what: "solve" | "read", failed?: boolean}
 *   | {kind: "reply", ticket: string, reply: Reply} | {kind: "measure", ticket: string} | {kind: "dead", cause: Cause} | {kind: "alive" | "pulse" | "afresh"}} News
 * @typedef {keyof typeof FAILURES} Cause
 * @typedef {{job: Job, tries: number, resolve: (reply: Reply) => void, reject: (error: unknown) => void}} Waiting
 */

const FAILURES = {
  crash: () => say("engine.crashed"),
  gone: () => say("engine.files-gone"),
  old: () => say("engine.old-browser"),
};
const WORKER = new URL("worker.js", import.meta.url);
const SAMPLE = new URL("samples/shikaku-light.png", FILES); // one of the smallest, for the peak of memory
const REHEARSED = new URL("rehearsed", SNAPSHOT); // in the version's cache, once the sample has been read REHEARSALS times
const REHEARSALS = 12; // Chromium keeps optimised code for later starts only if one visit has made plenty of it
const PAUSE_MILLISECONDS = 300; // between them, in which the browser frees what optimising and reading took
const TRIES = 2; // workers that a job may cost
const SILENT_SECONDS = 90; // of a worker with a job, after which it counts as dead
/** Of the progress bar: the bytes that have arrived, and the solver's start. The rest is the reader's. */
const WEIGHTS = { download: 0.8, solve: 0.1 };

const WANTED = new Blob(["wanted"]);

/** @returns {string} */
const newTicket = () => URL.createObjectURL(WANTED);

/** Only a page can learn the upright size of any picture without decoding it. @param {Blob} blob @returns {Promise<Size | null>} */
async function measure(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await new Promise((resume) => Object.assign(image, { onload: resume, onerror: resume }));
  URL.revokeObjectURL(image.src);
  return image.naturalWidth ? [image.naturalWidth, image.naturalHeight] : null;
}

/** Fires "progress" when `share`, `stalled` or `gone` changes. */
export class Engine extends EventTarget {
  /** Whether a download waits for the network. */
  stalled = false;
  /** Whether the host no longer has this version's files. */
  gone = false;
  #done = { download: 0, solve: 0, read: 0 };
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  /** @type {Worker | null} */
  #worker = null;
  #silence = 0;
  /** Whether a worker has failed, perhaps by its snapshot, so that the next must start without one. */
  #afresh = false;
  /** Ends the warming up. */
  #unasked = new AbortController();
  /** The answers that are files; null if one did not arrive. @type {Map<string, Promise<string | null>>} */
  #replies = new Map();

  /** @param {Build} build */
  constructor(build) {
    super();
    this.build = build;
    this.#start();
    /** Settles once the engine has started and has nothing to do, so other work adds nothing to its peak of memory. @type {Promise<void>} */
    this.rested = new Promise((resolve) => {
      // Ticks are counted rather than time, as a phone stops the worker and this timer together.
      setInterval(() => {
        if (this.share === 1 && !this.#waiting.size && !this.#silence) resolve();
        this.#silence = this.#waiting.size && !this.stalled ? this.#silence + 1 : 0;
        if (this.#silence > SILENT_SECONDS) this.#bury("crash");
      }, 1000);
    });
  }

  /** @returns {number} how much of the start is done, from 0 to 1 */
  get share() {
    const { download, solve, read } = this.#done;
    return read || !this.#worker ? 1 : WEIGHTS.download * download + WEIGHTS.solve * solve;
  }

  /**
   * Reads a sample unless a file has come, as a browser's first reading is its slowest. Once for each version it reads
   * it many times, file or not. It rejects as soon as any job comes.
   * @returns {Promise<void>}
   */
  async warmUp() {
    const cache = await caches.open(cacheName(this.build));
    const rehearsed = await cache.match(REHEARSED);
    if (!rehearsed) this.#unasked = new AbortController();
    const { signal } = this.#unasked;
    const sample = await (await fetch(SAMPLE, { signal })).blob();
    for (let left = rehearsed ? 1 : REHEARSALS; left; left--) {
      await this.#run("read", "alone=1", sample, signal);
      await pause(PAUSE_MILLISECONDS);
    }
    if (!rehearsed) await cache.put(REHEARSED, new Response());
  }

  /** @param {string} request @param {Blob | string} body @param {AbortSignal} [signal] @returns {Promise<Reply>} */
  async ask(request, body, signal) {
    const [name, query = ""] = request.split("?");
    const ready = this.build.replies.includes(name) && (await this.fetchReply(name));
    if (ready) return ready;
    if (this.#waiting.size || body instanceof Blob) this.#unasked.abort();
    return this.#run(name, query, body, signal);
  }

  /** @param {string} name @param {string} query @param {Blob | string} body @param {AbortSignal} [signal] @returns {Promise<Reply>} */
  async #run(name, query, body, signal) {
    signal?.throwIfAborted();
    const job = { name, query, body, ticket: newTicket(), sent: Date.now() };
    try {
      return await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason));
        this.#waiting.set(job.ticket, { job, tries: 1, resolve, reject });
        if (this.#worker) this.#worker.postMessage(job);
        else this.#start();
      });
    } finally {
      this.#waiting.delete(job.ticket);
      URL.revokeObjectURL(job.ticket);
    }
  }

  /** @param {string} name of a handler whose answer is a file @returns {Promise<string | null>} */
  async fetchReply(name) {
    const reply = this.#replies.get(name) ?? fetch(new URL(`replies/${name}.json`, FILES), { signal: AbortSignal.timeout(STALL_MILLISECONDS.ended) })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    this.#replies.set(name, reply);
    if (!(await reply)) this.#replies.delete(name);
    return reply;
  }

  /** @returns {void} */
  #start() {
    const life = newTicket();
    /** @type {Start} */
    const start = { build: this.build, life, apple: APPLE, afresh: this.#afresh, served: Boolean(navigator.serviceWorker?.controller) };
    const worker = new Worker(WORKER, { type: "module", name: JSON.stringify(start) });
    let [heard, dead] = [false, false];
    /** @type {(cause: Cause) => void} */
    const died = (cause) => {
      if (dead || worker !== this.#worker) return;
      dead = true;
      if (heard) this.#bury(cause);
      else this.#startAgain(worker);
    };
    setTimeout(() => heard || dead || this.#sayStalled(), STALL_MILLISECONDS.said);
    setTimeout(() => heard || died("crash"), STALL_MILLISECONDS.ended);
    worker.onerror = (event) => {
      event.preventDefault();
      died("crash");
    };
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data: news }) => {
      if (dead || worker !== this.#worker) return;
      heard = true;
      this.#silence = 0;
      if (news.kind === "dead") died(news.cause);
      else if (news.kind === "measure") this.#sendMeasured(news.ticket, worker);
      else if (news.kind === "afresh") this.#replace(worker);
      // The worker holds this lock for as long as it lives.
      else if (news.kind === "alive") navigator.locks.request(life, () => died("crash"));
      else this.#hear(news);
    };
    this.#worker = worker;
    this.#done = { download: 0, solve: 0, read: 0 };
    this.#silence = 0;
    for (const { job } of this.#waiting.values()) worker.postMessage(job);
  }

  /** @param {News} news @returns {void} */
  #hear(news) {
    if (news.kind === "reply") this.#waiting.get(news.ticket)?.resolve(news.reply);
    if (news.kind === "progress") [this.#done.download, this.stalled] = [news.share, news.stalled];
    if (news.kind === "ready") {
      this.#done[news.what] = 1;
      if (news.what === "read") this.gone = false;
      if (!news.failed) performance.mark(`patchlens:${news.what}-ready`);
    }
    if (news.kind === "progress" || news.kind === "ready") this.dispatchEvent(new Event("progress"));
  }

  /** The worker gives a job back if its picture may have to be shrunk. @param {string} ticket @param {Worker} worker @returns {Promise<void>} */
  async #sendMeasured(ticket, worker) {
    const job = this.#waiting.get(ticket)?.job;
    if (job) worker.postMessage({ ...job, size: await measure(new Blob([job.body])) });
  }

  /** @returns {void} */
  #sayStalled() {
    this.#hear({ kind: "progress", share: 0, stalled: true });
  }

  /** Its snapshot was of no use, which is no fault of the jobs. @param {Worker} worker @returns {void} */
  #replace(worker) {
    worker.terminate();
    this.#afresh = true;
    this.#start();
  }

  /** A worker that never spoke did not crash: its scripts did not arrive. @param {Worker} worker @returns {Promise<void>} */
  async #startAgain(worker) {
    worker.terminate();
    this.#sayStalled();
    await pause(RETRY_MILLISECONDS);
    if (await fetch(WORKER, { signal: AbortSignal.timeout(STALL_MILLISECONDS.said) }).then(isGone, () => false)) this.#bury("gone");
    else this.#start();
  }

  /**
   * After a crash, what waited is asked of a new worker. With nothing to ask, the next job starts one. A job that fails
   * here gets an error with a cause, which tells the page that its file is not at fault and must be kept.
   * @param {Cause} cause @returns {void}
   */
  #bury(cause) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#afresh = cause === "crash";
    this.stalled = false;
    this.gone = cause === "gone";
    for (const [ticket, waiting] of this.#waiting) {
      if (cause === "crash" && waiting.tries++ < TRIES) continue;
      waiting.reject(new Error(FAILURES[cause](), { cause: cause === "gone" ? "offline" : cause }));
      this.#waiting.delete(ticket);
    }
    if (this.#waiting.size) this.#start();
    this.dispatchEvent(new Event("progress"));
  }
}
