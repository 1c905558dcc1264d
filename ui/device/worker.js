/** Runs the handlers. The solver loads first, and the reader after it. */

/** @import {Build} from "./downloads.js" */
/** @import {Job, News} from "./engine.js" */
import { startGluecard } from "./gluecard.js";
import { start } from "./imaging.js";
import { Gone, LANGUAGE, Parts, startParts } from "./downloads.js";
import { install, startPyodide } from "./python.js";

const READER = ["kernels.wasm", "reader"]; // the parts that the solver does without
const HEAD = 32; // bytes that decide an input's kind
const UNSOUND = "This browser gets sums wrong, as iOS 16.4 does, and would misread the picture. Update it, or type the puzzle.";

/** @param {News} news @returns {void} */
const tell = (news) => postMessage(news);

/** @param {unknown} error @returns {void} */
function die(error) {
  console.error(error);
  tell({ kind: "dead", cause: error instanceof Gone ? "gone" : error instanceof WebAssembly.CompileError ? "old" : "crash" });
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
  /** By their parts' names. @type {Map<string, Promise<void>>} */
  #languages = new Map();

  /** @param {Build} build @param {string} life a ticket that is never revoked @param {boolean} apple */
  constructor(build, life, apple) {
    this.build = build;
    this.life = life;
    /** @type {Parts} */
    this.parts = new Parts(build, () => tell({ kind: "progress", share: this.parts.share, stalled: this.parts.stalled }));
    const python = startPyodide(build, this.parts, apple);
    this.python = python;
    this.solver = this.#loadSolver(python);
    // On a slow line the reader must not hold the solver up.
    const first = startParts(build).filter((name) => !READER.includes(name));
    const arrived = Promise.all(first.map((name) => this.parts.packed(name))).then(() => this.parts.packed("reader"));
    this.reader = this.#loadReader(python, arrived);
    this.solver.catch(die);
    this.reader.catch((error) => {
      if (error instanceof Gone) return die(error);
      console.error(error);
      tell({ kind: "ready", what: "read", failed: true });
    });
  }

  /** @param {ReturnType<typeof startPyodide>} python @returns {Promise<void>} */
  async #loadSolver(python) {
    const [{ pyodide, memory }, bundle, gluecard] = await Promise.all([python, this.parts.bytes("solver"), this.parts.bytes("gluecard.wasm")]);
    pyodide.registerJsModule("patchlens_gluecard", await startGluecard(gluecard, memory));
    install(pyodide, bundle, () => {
      this.#entry = pyodide.pyimport("patchlens.ui.device.worker_calls");
    });
    tell({ kind: "ready", what: "solve" });
  }

  /** @param {ReturnType<typeof startPyodide>} python @param {Promise<unknown>} arrived @returns {Promise<any>} the image back end */
  async #loadReader(python, arrived) {
    const [{ pyodide, memory }, kernels] = await Promise.all([python, this.parts.bytes("kernels.wasm"), arrived, this.solver]);
    const [backend, files] = await Promise.all([start(kernels, memory, pyodide._module._malloc), this.parts.bytes("reader")]);
    await new Promise((resume) => setTimeout(resume)); // what waits for the solver alone goes first
    await this.#turn;
    pyodide.registerJsModule("patchlens_imaging", backend);
    install(pyodide, files, () => this.#entry.load_reader(this.build.reader));
    tell({ kind: "ready", what: "read" });
    return backend;
  }

  /** English comes with the solver, and has no part. @param {string} part @returns {Promise<void> | undefined} */
  #language(part) {
    if (part in this.build.parts && !this.#languages.has(part)) {
      const ready = Promise.all([this.python, this.parts.bytes(part), this.solver]);
      this.#languages.set(part, ready.then(([{ pyodide }, file]) => install(pyodide, file, () => this.#entry.load_language())));
    }
    return this.#languages.get(part);
  }

  /** @param {Job} job @returns {Promise<Blob>} */
  async answer(job) {
    const body = new Uint8Array(await new Response(job.body).arrayBuffer());
    await Promise.all([this.solver, this.#language(LANGUAGE + new URLSearchParams(job.query).get("lang"))]);
    const picture = this.#entry.needs_reader(body.subarray(0, HEAD));
    const early = picture ? null : await this.#inTurn(job, body, null);
    if (early) return early;
    const backend = await this.reader.catch(fatal);
    return /** @type {Blob} */ (await this.#inTurn(job, body, picture ? backend : null));
  }

  /** @param {Job} job @param {Uint8Array} body @param {any} backend @returns {Promise<Blob | null>} null if it needs the reader */
  #inTurn(job, body, backend) {
    const outcome = this.#turn.then(() => this.#run(job, body, backend));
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

  /** @param {Job} job @param {Uint8Array} body @param {any} backend @returns {Promise<Blob | null>} */
  async #run({ name, query, ticket, body: sent, size }, body, backend) {
    if (!this.#wanted(ticket)) return refusal("Stopped.");
    if (backend && !backend.sound()) return refusal(UNSOUND);
    await backend?.open(sent, body, size);
    const reply = this.#entry.answer(name, body, query, () => this.#wanted(ticket));
    if (!reply) return null;
    const [bytes, type] = reply.toJs();
    reply.destroy();
    // A browser compiles busy code a second time, and may get only that wrong.
    if (backend && !backend.sound()) return refusal(UNSOUND);
    return new Blob([backend ? await backend.finish(new TextDecoder().decode(bytes)) : bytes], { type });
  }
}

/** A reader that did not load gets another chance in a new worker. @param {unknown} cause @returns {never} */
function fatal(cause) {
  throw new Error(String(cause));
}

/** @param {string} error @returns {Blob} */
const refusal = (error) => new Blob([JSON.stringify({ error })], { type: "application/json" });

tell({ kind: "pulse" }); // its scripts have arrived
addEventListener("message", ({ data: { build, life, apple } }) => {
  navigator.locks?.request(life, () => new Promise(() => tell({ kind: "alive" }))).catch(() => {});
  const handlers = new Handlers(build, life, apple);
  addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
    try {
      tell({ kind: "reply", ticket: job.ticket, reply: await handlers.answer(job) });
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "PythonError") return die(error);
      console.error(error);
      tell({ kind: "reply", ticket: job.ticket, reply: refusal("Patchlens failed on this input; try another picture, or type the puzzle.") });
    }
  });
}, { once: true });
