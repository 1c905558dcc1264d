/** Pyodide in the worker, with the bundles that packing/pack.py made. */

/** @import {Build, Parts} from "./parts.js" */
import { ROOT } from "./parts.js";

/** @param {Parts} parts @param {string} name @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function bytesOf(parts, name) {
  return new Uint8Array(await new Response(await parts.open(name)).arrayBuffer());
}

/** @param {Build} build @param {Parts} parts @returns {Promise<{pyodide: any, memory: WebAssembly.Memory}>} */
export function startPyodide(build, parts) {
  return new Promise((resolve, reject) => {
    const indexURL = String(new URL(`${build.scripts}/`, ROOT));
    const files = new Map(["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => [indexURL + name, parts.open(name)]));
    /** @type {WebAssembly.Memory} */
    let memory;

    // Pyodide takes its files from `fetch` alone, only logs a failure to start, and does not show its memory.
    const [network, instantiate] = [fetch, WebAssembly.instantiateStreaming];
    globalThis.fetch = async (url, options) => {
      const file = files.get(String(url));
      files.delete(String(url));
      return file ? new Response(await file, { headers: { "content-type": "application/wasm" } }) : network(url, options);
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
    Promise.all([import(`${indexURL}pyodide.js`), import(`${indexURL}pyodide.asm.js`)])
      .then(([{ loadPyodide }, { default: createPyodideModule }]) =>
        loadPyodide({ indexURL, createPyodideModule, lockFileContents: { info: build.pyodide, packages: {} }, env: { PYTHONOPTIMIZE: "2" } }),
      )
      .then((pyodide) => resolve({ pyodide, memory }), reject);
  });
}

/** A bundle is a line that lists its files' names and sizes, then the files. @param {any} pyodide @param {Uint8Array} bundle @returns {void} */
export function install(pyodide, bundle) {
  const home = pyodide.runPython("import sys; sys.path[-1]");
  let at = bundle.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${home}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
  pyodide.runPython("sys.path_importer_cache.pop(sys.path[-1], None)");
}
