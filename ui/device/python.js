/** Pyodide in the worker, with the bundles that packing/pack.py made. */

/** @import {Build, Parts} from "./downloads.js" */
import { ROOT, free } from "./downloads.js";
import { WASM } from "./snapshot.js";

/**
 * @typedef {object} Resumption
 * @property {Promise<WebAssembly.Module>} interpreter
 * @property {(module: any, memory: WebAssembly.Memory) => Promise<Map<string, unknown>>} restore fills the memory, and gives
 * the objects that it refers to, by name
 */

/** What Pyodide's two modules that use wasm-gc export. Where they do not compile, it does their work in JavaScript. */
const WASM_GC = /trampoline_call|JsvError_Check/;
const WASM_GC_BYTES = 1000; // at most

/** As a part, it has progress and retries, which an import has not. @param {Parts} parts @param {string} name @returns {Promise<any>} */
async function moduleOf(parts, name) {
  const url = URL.createObjectURL(await new Response(await parts.open(name), { headers: { "content-type": "text/javascript" } }).blob());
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
 * @param {Build} build @param {Parts} parts @param {boolean} apple @param {Resumption} [resumption] in place of Python's own start
 * @returns {Promise<{pyodide: any, memory: WebAssembly.Memory}>}
 */
export async function startPyodide(build, parts, apple, resumption) {
  if (apple) refuseWasmGc();
  const indexURL = String(new URL("parts/", ROOT));
  const compiled = resumption?.interpreter ?? WebAssembly.compileStreaming(parts.open("pyodide.asm.wasm").then((wasm) => new Response(wasm, WASM)));
  const [{ loadPyodide }, { default: create }, library] = await Promise.all([
    moduleOf(parts, "pyodide.js"),
    moduleOf(parts, "pyodide.asm.js"),
    parts.bytes("python_stdlib.zip"),
    compiled,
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
      const module = await compiled;
      const started = WebAssembly.instantiate(module, imports);
      started.catch(reject);
      const instance = await started;
      memory = instance.exports.memory ?? imports?.env.memory;
      return { module, instance };
    };
    loadPyodide({
      indexURL,
      lockFileContents: { info: build.pyodide, packages: {} },
      env: { PYTHONOPTIMIZE: "2" },
      async createPyodideModule(/** @type {object} */ settings) {
        const module = await create(settings);
        if (resumption) objects = await resumption.restore(module, memory);
        return module;
      },
      _makeSnapshot: !resumption,
      _loadSnapshot: resumption && new Uint8Array(),
      _snapshotDeserializer: (/** @type {string} */ name) => objects.get(name),
    }).then(resolve, reject);
  });
  free(library); // Pyodide has its own copy
  return { pyodide, memory };
}

/**
 * A bundle is a line that lists its files' paths and sizes, then the files. They are not copied, so they last until it is freed.
 * @param {any} pyodide @param {Uint8Array} bundle @returns {void}
 */
export function install({ FS }, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
