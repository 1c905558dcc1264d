/** Pyodide in the worker, with the bundles that packing/pack.py made. */

/** @import {Build} from "./downloads.js" */
import { ROOT } from "./downloads.js";
import { free } from "./free.js";

/**
 * @typedef {object} Source the download, or a snapshot
 * @property {Promise<WebAssembly.Module>} interpreter
 * @property {(name: string) => Promise<Uint8Array<ArrayBuffer>>} bytes of a part
 * @property {(module: any, memory: WebAssembly.Memory) => Promise<Map<string, unknown>>} [restore] in place of Python's own
 * start: fills the memory, and gives the objects that it refers to, by name
 */

/** What Pyodide's two modules that use wasm-gc export. Where they do not compile, it does their work in JavaScript. */
const WASM_GC = /trampoline_call|JsvError_Check/;
const WASM_GC_BYTES = 1000; // at most

/** As a part, it has progress and retries, which an import has not. @param {Uint8Array<ArrayBuffer>} script @returns {Promise<any>} */
function moduleOf(script) {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  free(script);
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** iOS 18.3 compiles them, and then hangs or crashes (pyodide/pyodide#5428). @returns {void} */
function refuseWasmGc() {
  /** @type {(bytes: Uint8Array) => undefined} */
  const check = (bytes) => {
    if (bytes.byteLength < WASM_GC_BYTES && WASM_GC.test(new TextDecoder().decode(bytes))) throw new WebAssembly.CompileError("wasm-gc");
  };
  const { Module, compile } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => check(bytes) ?? new Module(bytes) });
  WebAssembly.compile = async (/** @type {any} */ bytes) => check(bytes) ?? compile(bytes);
}

/**
 * @param {Build} build @param {boolean} apple @param {Source} source
 * @returns {Promise<{pyodide: any, memory: WebAssembly.Memory}>}
 */
export async function startPyodide(build, apple, { interpreter, bytes, restore }) {
  if (apple) refuseWasmGc();
  const indexURL = String(new URL("parts/", ROOT));
  const [{ loadPyodide }, { default: create }, library, compiled] = await Promise.all([
    bytes("pyodide.js").then(moduleOf),
    bytes("pyodide.asm.js").then(moduleOf),
    bytes("python_stdlib.zip"),
    interpreter,
  ]);

  // Pyodide takes its files from `fetch` alone. It needs only the library, which a body would copy once more.
  const network = fetch;
  const own = [`${indexURL}pyodide.asm.wasm`, `${indexURL}python_stdlib.zip`];
  globalThis.fetch = async (url, options) =>
    own.includes(String(url)) ? Object.assign(new Response(), { arrayBuffer: async () => library.buffer }) : network(url, options);

  /** @type {any} */
  let memory;
  let objects = new Map();
  const pyodide = await new Promise((resolve, reject) => {
    // Pyodide only logs a failure here, and does not show its memory.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const started = WebAssembly.instantiate(compiled, imports);
      started.catch(reject);
      const instance = await started;
      memory = instance.exports.memory ?? imports?.env.memory;
      return { module: compiled, instance };
    };
    loadPyodide({
      indexURL,
      lockFileContents: { info: build.pyodide, packages: {} },
      env: { PYTHONOPTIMIZE: "2" },
      async createPyodideModule(/** @type {object} */ settings) {
        const module = await create(settings);
        if (restore) objects = await restore(module, memory);
        return module;
      },
      _makeSnapshot: !restore,
      _loadSnapshot: restore && new Uint8Array(),
      _snapshotDeserializer: (/** @type {string} */ name) => objects.get(name),
    }).then(resolve, reject);
  });
  free(library); // Pyodide has its own copy
  return { pyodide, memory };
}

/** Pyodide copies each extension's file to compile it, and keeps the copy. @param {() => void} importing @returns {void} */
export function freeExtensionsOf(importing) {
  const { Module } = WebAssembly;
  /** @type {Uint8Array[]} */
  const copies = [];
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      copies.push(bytes);
      return new Module(bytes);
    },
  });
  try {
    importing();
  } finally {
    WebAssembly.Module = Module;
  }
  copies.forEach(free);
}

/**
 * A bundle is a line that lists its files' paths and sizes, then the files.
 * @param {Uint8Array} bundle @returns {Generator<[string, Uint8Array]>}
 */
function* filesOf(bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    yield [path, bundle.subarray(at, at + size)];
    at += size;
  }
}

/** The files are not copied, so they last until the bundle is freed. @param {any} pyodide @param {Uint8Array} bundle @returns {void} */
export function install({ FS }, bundle) {
  for (const [path, file] of filesOf(bundle)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, file, { canOwn: true });
  }
}

/** Frees an installed bundle, but for a copy of each file that is not `imported`. @param {any} pyodide @param {Uint8Array} bundle @param {Set<string>} imported @returns {void} */
export function freeImported({ FS }, bundle, imported) {
  for (const [path, file] of filesOf(bundle)) {
    FS.unlink(path);
    if (!imported.has(path)) FS.writeFile(path, file);
  }
  free(bundle);
}
