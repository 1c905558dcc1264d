/** Starts Python with the solver and the reader: from the snapshot if there is one, and else from scratch, which makes one. */

/** @import {Parts} from "./downloads.js" */
/** @import {Start} from "./engine.js" */
/** @import {Saved} from "./snapshot.js" */
import { startParts } from "./downloads.js";
import { free } from "./free.js";
import { startGluecard } from "./gluecard.js";
import { startImaging } from "./imaging.js";
import { freeExtensionsOf, freeImported, install, startPyodide } from "./python.js";
import { Snapshot } from "./snapshot.js";

/**
 * @typedef {object} Loading
 * @property {Promise<{pyodide: any, entry: any}>} solver once Python can solve; `entry` is worker_calls.py
 * @property {Promise<any>} reader the image back end, once Python can read
 *
 * @typedef {<T>(work: () => Promise<T>) => Promise<T>} Queue runs the work when no job does
 */

const ENTRY = "patchlens.ui.device.worker_calls";
const RULES = "patchlens.inputs.browser";
const READER = ["kernels.wasm", "reader", "binaries"]; // the parts that the solver does without

/** The snapshot failed half-way, so only a new worker can go on. */
export class BadSnapshot extends Error {}

/** @param {Start} start @param {Parts} parts @param {Queue} queued @returns {Promise<Loading>} */
export async function load(start, parts, queued) {
  const cache = await parts.cache;
  const snapshot = cache && new Snapshot(cache, start.build.version, start.served);
  const saved = await (start.afresh ? snapshot?.drop() : snapshot?.open())?.catch(console.warn);
  return saved ? resume(start, saved) : loadAfresh(start, parts, queued, snapshot);
}

/** All of JavaScript that Python may hold. @param {object} gluecard @param {any} imaging @returns {Map<string, unknown>} */
const named = (gluecard, imaging) => new Map(Object.entries({ gluecard, imaging, ...gluecard, ...imaging, ...imaging.kernels }));

/** The solver comes first. @param {Start} start @param {Parts} parts @param {Queue} queued @param {Snapshot} [snapshot] @returns {Loading} */
function loadAfresh({ build, apple }, parts, queued, snapshot) {
  const interpreter = parts.bytes("pyodide.asm.wasm").then((wasm) => WebAssembly.compile(wasm).finally(() => free(wasm)));
  const python = startPyodide(build, apple, { interpreter, bytes: (name) => parts.bytes(name) });

  async function loadSolver() {
    const [{ pyodide, memory }, bundle, compiled] = await Promise.all([python, parts.bytes("solver"), parts.bytes("gluecard.wasm")]);
    const gluecard = await startGluecard(compiled, memory);
    pyodide.registerJsModule("patchlens_gluecard", gluecard);
    install(pyodide, bundle);
    pyodide.runPython("import sys; sys.path_importer_cache.pop(sys.path[-1], None)");
    return { pyodide, memory, gluecard, bundle, entry: pyodide.pyimport(ENTRY) };
  }

  /** On a slow line the reader must not hold the solver up. */
  async function download() {
    await Promise.all(startParts(build).filter((name) => !READER.includes(name)).map((name) => parts.packed(name)));
    await Promise.all(READER.map((name) => parts.packed(name)));
  }

  async function loadReader() {
    const [{ pyodide, memory, gluecard, bundle: solving, entry }] = await Promise.all([solver, download()]);
    const [kernels, modules, binaries] = await Promise.all(READER.map((name) => parts.bytes(name)));
    const imaging = await startImaging(kernels, memory, pyodide._module._malloc);
    await new Promise((go) => setTimeout(go)); // what waits for the solver alone goes first
    return queued(async () => {
      pyodide.registerJsModule("patchlens_imaging", imaging);
      for (const bundle of [modules, binaries]) install(pyodide, bundle);
      freeExtensionsOf(() => entry.load_reader(build.reader));
      free(binaries); // extensions and networks are large, and are read just once
      const imported = new Set(JSON.parse(entry.imported_files()));
      for (const bundle of [solving, modules]) freeImported(pyodide, bundle, imported);
      // Now, as no picture has been in the memory yet.
      await snapshot?.save(pyodide, named(gluecard, imaging), (name) => parts.bytes(name)).catch((error) => {
        console.warn(error);
        return snapshot.drop().catch(console.warn);
      });
      imaging.useRules(pyodide.pyimport(RULES));
      return imaging;
    });
  }

  const solver = loadSolver();
  return { solver, reader: loadReader() };
}

/** @param {Start} start @param {Saved} saved @returns {Loading} */
function resume({ build, apple }, saved) {
  const others = Promise.all(["gluecard.wasm", "kernels.wasm", "solver", "reader"].map(saved.bytes));
  /** @type {any} */
  let imaging;

  /** @param {any} module @param {WebAssembly.Memory} memory */
  async function restore(module, memory) {
    const [[gluecard, kernels, ...bundles]] = await Promise.all([others, saved.restore(module)]);
    for (const bundle of bundles) install(module, bundle); // for what is imported only when it is needed
    imaging = await startImaging(kernels, memory, module._malloc);
    return named(await startGluecard(gluecard, memory), imaging);
  }

  const solver = Promise.all([startPyodide(build, apple, { ...saved, restore }), others])
    .then(([{ pyodide }]) => {
      const entry = pyodide.pyimport(ENTRY);
      entry.resume();
      imaging.useRules(pyodide.pyimport(RULES));
      return { pyodide, entry };
    })
    .catch((cause) => {
      throw new BadSnapshot("The snapshot did not start.", { cause });
    });
  return { solver, reader: solver.then(() => imaging) };
}
