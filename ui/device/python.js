/** Pyodide in the worker, with the bundles that packing/pack.py made. */

/** @import {Build, Parts} from "./downloads.js" */
import { ROOT, free } from "./downloads.js";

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

/** @param {Build} build @param {Parts} parts @param {boolean} apple @returns {Promise<{pyodide: any, memory: WebAssembly.Memory}>} */
export function startPyodide(build, parts, apple) {
  if (apple) refuseWasmGc();
  return new Promise((resolve, reject) => {
    const indexURL = String(new URL("parts/", ROOT));
    const library = parts.bytes("python_stdlib.zip");
    const files = new Map([
      [`${indexURL}pyodide.asm.wasm`, parts.open("pyodide.asm.wasm").then((wasm) => new Response(wasm, { headers: { "content-type": "application/wasm" } }))],
      // A body would be copied once more.
      [`${indexURL}python_stdlib.zip`, library.then(({ buffer }) => Object.assign(new Response(), { arrayBuffer: async () => buffer }))],
    ]);
    /** @type {WebAssembly.Memory} */
    let memory;

    // Pyodide takes its files from `fetch` alone, only logs a failure to start, and does not show its memory.
    const [network, instantiate] = [fetch, WebAssembly.instantiateStreaming];
    globalThis.fetch = async (url, options) => {
      const file = files.get(String(url));
      files.delete(String(url));
      return file ?? network(url, options);
    };
    WebAssembly.instantiateStreaming = (source, imports) => {
      WebAssembly.instantiateStreaming = instantiate;
      const started = instantiate(source, imports);
      started.then(({ instance }) => {
        memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory ?? imports?.env.memory);
      }, reject);
      return started;
    };

    Promise.all(files.values()).catch(reject);
    Promise.all([moduleOf(parts, "pyodide.js"), moduleOf(parts, "pyodide.asm.js")])
      .then(([{ loadPyodide }, { default: createPyodideModule }]) =>
        loadPyodide({ indexURL, createPyodideModule, lockFileContents: { info: build.pyodide, packages: {} }, env: { PYTHONOPTIMIZE: "2" } }),
      )
      .then(async (pyodide) => {
        free(await library); // Pyodide has its own copy
        resolve({ pyodide, memory });
      }, reject);
  });
}

/**
 * A bundle is a line that lists its files' names and sizes, then the files. Bytecode may be imported at any time, but
 * extensions and networks last only while `load` runs, as they are large and are read just once.
 * @param {any} pyodide @param {Uint8Array} bundle @param {() => void} load @returns {void}
 */
export function install(pyodide, bundle, load) {
  const home = pyodide.runPython("import sys; sys.path[-1]");
  let at = bundle.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${home}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: /\.(so|onnx)$/.test(name) });
    at += size;
  }
  pyodide.runPython("sys.path_importer_cache.pop(sys.path[-1], None)");
  load();
  free(bundle);
}
