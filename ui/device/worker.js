/** Runs the handlers, one job at a time. */

/** @import {Job, News, Reply, Start} from "./engine.js" */
import { Gone, LANGUAGE, Parts } from "./downloads.js";
import { BadSnapshot, load } from "./loading.js";
import { install } from "./python.js";

const HEAD = 32; // bytes that decide an input's kind
const FRESH_MILLISECONDS = 50; // for which a job counts as wanted, as asking takes a while

/** @param {News} news @returns {void} */
const tell = (news) => postMessage(news);

/** @param {unknown} error @returns {void} */
function die(error) {
  console.error(error);
  if (error instanceof BadSnapshot) tell({ kind: "afresh" });
  else tell({ kind: "dead", cause: error instanceof Gone ? "gone" : error instanceof WebAssembly.CompileError ? "old" : "crash" });
}

/** @param {string} ticket @returns {boolean} */
function valid(ticket) {
  try {
    const request = new XMLHttpRequest();
    // WebKit goes on answering at an address that was revoked during a request, so each request has its own.
    request.open("GET", `${ticket}#${Math.random()}`, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

class Handlers {
  /** The back end holds one picture, so jobs take turns. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {any} */
  #entry;
  /** When Python had started. No job has waited behind another before that. */
  #started = 0;
  /** By their parts' names. @type {Map<string, Promise<void>>} */
  #languages = new Map();

  /** @param {Start} start */
  constructor(start) {
    this.life = start.life;
    /** @type {Parts} */
    this.parts = new Parts(start.build, () => tell({ kind: "progress", share: this.parts.share, stalled: this.parts.stalled }));
    const loading = load(start, this.parts, (work) => this.#queued(work));
    this.solver = loading.then(async ({ solver }) => {
      const { pyodide, entry } = await solver;
      [this.#entry, this.#started] = [entry, Date.now()];
      tell({ kind: "ready", what: "solve" });
      return pyodide;
    });
    this.reader = loading.then(({ reader }) => reader);
    this.solver.catch(die);
    this.reader.then(() => tell({ kind: "ready", what: "read" }), (error) => {
      if (error instanceof Gone) return die(error);
      console.error(error);
      tell({ kind: "ready", what: "read", failed: true });
    });
  }

  /** English comes with the solver, and has no part. @param {string} part @returns {Promise<void> | undefined} */
  #language(part) {
    if (part in this.parts.build.parts && !this.#languages.has(part)) {
      this.#languages.set(part, Promise.all([this.solver, this.parts.bytes(part)]).then(([pyodide, file]) => this.#queued(async () => {
        install(pyodide, file);
        this.#entry.load_language();
      })));
    }
    return this.#languages.get(part);
  }

  /** @param {Job} job @returns {Promise<Reply | null>} null if the page must measure its picture first */
  async answer(job) {
    const body = typeof job.body === "string" ? new TextEncoder().encode(job.body) : new Uint8Array(await job.body.arrayBuffer());
    await Promise.all([this.solver, this.#language(LANGUAGE + new URLSearchParams(job.query).get("lang"))]);
    const picture = await this.#queued(async () => this.#entry.needs_reader(body.subarray(0, HEAD)));
    const early = picture ? null : await this.#inTurn(job, body, null);
    if (early) return early;
    const backend = await this.reader.catch(fatal);
    if (picture && job.size === undefined && !(await this.#queued(async () => backend.isSmall(body)))) return null;
    return this.#inTurn(job, body, picture ? backend : null);
  }

  /** @param {Job} job @param {Uint8Array} body @param {any} backend @returns {Promise<Reply | null>} null if it needs the reader */
  #inTurn(job, body, backend) {
    return this.#queued(() => this.#run(job, body, backend));
  }

  /** All of Python runs this way, as none may while a snapshot is saved. @template T @param {() => Promise<T>} work @returns {Promise<T>} */
  #queued(work) {
    const outcome = this.#turn.then(work);
    this.#turn = outcome.catch(() => {});
    return outcome;
  }

  /**
   * The page revokes a job's ticket to cancel it: a busy worker can notice that, even with no shared memory. A browser
   * that shows a worker no ticket at all cancels nothing.
   * @param {string} ticket @returns {boolean}
   */
  #wanted(ticket) {
    tell({ kind: "pulse" });
    return valid(ticket) || !valid(this.life);
  }

  /** @param {Job} job @param {Uint8Array} body @param {any} backend @returns {Promise<Reply | null>} */
  async #run({ name, query, ticket, body: file, size, sent }, body, backend) {
    if (Date.now() - Math.max(sent, this.#started) > FRESH_MILLISECONDS && !this.#wanted(ticket)) return refusal("stopped");
    if (backend && !backend.sound()) return refusal("unsound");
    await backend?.open(file, body, size);
    const reply = this.#entry.answer(name, body, query, () => this.#wanted(ticket));
    if (!reply) return null;
    const [bytes, type] = reply.toJs();
    reply.destroy();
    // A browser compiles busy code a second time, and may get only that wrong.
    if (backend && !backend.sound()) return refusal("unsound");
    if (!type.startsWith("application/json")) return new Blob([bytes], { type });
    const json = new TextDecoder().decode(bytes);
    return backend ? backend.finish(json) : json;
  }
}

/** A reader that did not load gets another chance in a new worker. @param {unknown} cause @returns {never} */
function fatal(cause) {
  throw new Error(String(cause));
}

/** @param {string} failure a word that web/core/requests.js has a sentence for @returns {Reply} */
const refusal = (failure) => JSON.stringify({ failure });

tell({ kind: "pulse" }); // its scripts have arrived
/** @type {Start} */
const start = JSON.parse(self.name);
navigator.locks?.request(start.life, () => new Promise(() => tell({ kind: "alive" }))).catch(() => {});
const handlers = new Handlers(start);
addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    const reply = await handlers.answer(job);
    tell(reply ? { kind: "reply", ticket: job.ticket, reply } : { kind: "measure", ticket: job.ticket });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "PythonError") return die(error);
    console.error(error);
    tell({ kind: "reply", ticket: job.ticket, reply: refusal("failed") });
  }
});
