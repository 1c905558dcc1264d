/** Runs the handlers. The solver loads first and the reader after it; any other bundle when a handler imports it. */

/** @import {Build} from "./parts.js" */
/** @import {Job, News} from "./engine.js" */
import { start } from "./imaging.js";
import { Gone, Parts } from "./parts.js";
import { bytesOf, install, startPyodide } from "./python.js";

const SOLVER = ["pyodide.asm.wasm", "python_stdlib.zip", "solver"];
const READER = [...SOLVER, "kernels.wasm", "reader"];
const HEAD = 32; // bytes that decide an input's kind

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
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

class Handlers {
  /** @type {Map<string, Promise<void>>} */
  #bundles = new Map();
  /** The back end holds one picture, so jobs take turns. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {any} */
  #pyodide;
  /** @type {any} */
  #entry;

  /** @param {Build} build @param {string} life a ticket that is never revoked */
  constructor(build, life) {
    this.build = build;
    this.life = life;
    /** @type {Parts} */
    this.parts = new Parts(build, () => tell({ kind: "progress", share: this.parts.share(READER), stalled: this.parts.stalled }));
    const python = startPyodide(build, this.parts);
    this.solver = this.#loadSolver(python);
    // On a slow line the reader must not hold the solver up.
    const readerBundle = Promise.all(SOLVER.map((name) => this.parts.packed(name))).then(() => bytesOf(this.parts, "reader"));
    this.reader = this.#loadReader(python, readerBundle);
    this.solver.catch(die);
    this.reader.catch((error) => {
      if (error instanceof Gone) return die(error);
      console.error(error);
      tell({ kind: "ready", what: "read", failed: true });
    });
  }

  /** @param {ReturnType<typeof startPyodide>} python @returns {Promise<void>} */
  async #loadSolver(python) {
    const [{ pyodide }, bundle] = await Promise.all([python, bytesOf(this.parts, "solver")]);
    this.#pyodide = pyodide;
    install(pyodide, bundle);
    this.#entry = pyodide.pyimport("patchlens.ui.device.entry");
    tell({ kind: "ready", what: "solve" });
  }

  /** @param {ReturnType<typeof startPyodide>} python @param {Promise<Uint8Array>} bundle @returns {Promise<any>} the image back end */
  async #loadReader(python, bundle) {
    const [{ pyodide, memory }, kernels, files] = await Promise.all([python, bytesOf(this.parts, "kernels.wasm"), bundle, this.solver]);
    const backend = await start(kernels, memory);
    await new Promise((resume) => setTimeout(resume)); // what waits for the solver alone goes first
    await this.#turn;
    pyodide.registerJsModule("patchlens_imaging", backend);
    install(pyodide, files);
    this.#entry.load_reader();
    tell({ kind: "ready", what: "read" });
    return backend;
  }

  /** @param {Job} job @returns {Promise<Blob>} */
  async answer(job) {
    const body = new Uint8Array(await new Response(job.body).arrayBuffer());
    await this.solver;
    const backend = this.#entry.needs_reader(job.name, body.subarray(0, HEAD)) ? await this.reader.catch(fatal) : null;
    for (const loaded = new Set(); ; ) {
      const outcome = this.#turn.then(() => this.#run(job, body, backend));
      this.#turn = outcome.catch(() => {});
      try {
        return await outcome;
      } catch (error) {
        const missing = /ModuleNotFoundError: No module named '(\w+)'\s*$/.exec(String(error))?.[1];
        const bundle = this.build.bundles[missing ?? ""];
        if (!bundle || loaded.has(bundle)) throw error;
        loaded.add(bundle);
        await this.#load(bundle);
      }
    }
  }

  /** @param {string} name @returns {Promise<void>} */
  #load(name) {
    const loading = this.#bundles.get(name) ?? bytesOf(this.parts, name).then((files) => install(this.#pyodide, files));
    this.#bundles.set(name, loading);
    return loading;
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

  /** @param {Job} job @param {Uint8Array} body @param {any} backend @returns {Promise<Blob>} */
  async #run({ name, query, ticket, body: sent, size }, body, backend) {
    if (!this.#wanted(ticket)) return refusal("Stopped.");
    await backend?.open(sent, size);
    const reply = this.#entry.answer(name, body, query, () => this.#wanted(ticket));
    const [bytes, type] = reply.toJs();
    reply.destroy();
    return new Blob([backend ? await backend.finish(new TextDecoder().decode(bytes)) : bytes], { type });
  }
}

/** A reader that did not load gets another chance in a new worker. @param {unknown} cause @returns {never} */
function fatal(cause) {
  throw new Error(String(cause));
}

/** @param {string} error @returns {Blob} */
const refusal = (error) => new Blob([JSON.stringify({ error })], { type: "application/json" });

addEventListener("message", ({ data: { build, life } }) => {
  navigator.locks?.request(life, () => new Promise(() => tell({ kind: "alive" }))).catch(() => {});
  const handlers = new Handlers(build, life);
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
