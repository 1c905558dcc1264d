/**
 * What a start leaves on the device, so that the next one unpacks and imports next to nothing: Python's memory once the
 * solver and the reader have loaded, and the parts that it still needs, unpacked. Chromium keeps the code that it has
 * optimised only for a file that is fetched by its own address.
 *
 * Pyodide's own snapshots cannot hold NumPy, and copy the memory twice. So this uses their private parts, which the
 * pinned version fixes. It links each extension again where it lay, and then overwrites the memory.
 */

import { SNAPSHOT, pour } from "./downloads.js";
import { free } from "./free.js";

/**
 * @typedef {object} Layout all that the memory alone does not say
 * @property {string} browser that made it: another may fill the table of functions differently
 * @property {number} bytes of memory in use
 * @property {{start: number, end: number, sum: number}[]} runs of it that are saved; the rest is zeros
 * @property {{path: string, address: number, slot: number}[]} extensions as they were linked, in memory and in the table
 * @property {number} functions in the table
 * @property {Record<string, number>} parts the checksum of each that is saved
 * @property {object} references from Python to JavaScript's objects
 *
 * @typedef {object} Saved
 * @property {Promise<WebAssembly.Module>} interpreter
 * @property {(name: string) => Promise<Uint8Array<ArrayBuffer>>} bytes of one of UNPACKED
 * @property {(module: any) => Promise<void>} restore fills Emscripten's module, in which Python has not started
 */

const INTERPRETER = "pyodide.asm.wasm";
const UNPACKED = ["pyodide.js", "pyodide.asm.js", "python_stdlib.zip", "gluecard.wasm", "kernels.wasm", "solver", "reader"];
const MEMORY = "memory"; // the layout's checksum and length, the layout as JSON, and then the runs
const HEAD = 8; // bytes
const PAGE = 2 ** 16; // bytes
const LONGEST_RUN = 2 ** 22; // bytes; the runs are read side by side
const SPARE_ROOM = 200e6; // bytes that must be free, so that a snapshot never takes the room of the user's work
/** The words of Emscripten's handle of an extension. */
const HANDLE = { address: 3, slot: 5, file: 7, size: 8 };
const WASM = { headers: { "content-type": "application/wasm" } };

/** @param {Uint8Array} bytes @returns {Int32Array} */
const wordsOf = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);

/** FNV-1a, a word at a time. @param {Uint8Array} bytes @returns {number} */
function checksum(bytes) {
  const words = wordsOf(bytes);
  let sum = 0;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ words[at], 16777619);
  for (const byte of bytes.subarray(4 * words.length)) sum = Math.imul(sum ^ byte, 16777619);
  return sum;
}

/** @param {Int32Array} words @returns {boolean} */
function isBlank(words) {
  let at = 0;
  while (at < words.length && !words[at]) at++;
  return at === words.length;
}

/** @param {Uint8Array} memory @returns {{start: number, end: number}[]} */
function runsOf(memory) {
  /** @type {{start: number, end: number}[]} */
  const runs = [];
  for (let start = 0; start < memory.length; start += PAGE) {
    const end = Math.min(start + PAGE, memory.length);
    const last = runs.at(-1);
    if (isBlank(wordsOf(memory.subarray(start, end)))) continue;
    if (last?.end === start && end - last.start <= LONGEST_RUN) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

/** @param {Layout} layout @param {Uint8Array} memory @returns {Uint8Array[]} the content of the memory's file */
function written(layout, memory) {
  const json = new TextEncoder().encode(JSON.stringify(layout));
  const text = new Uint8Array(4 * Math.ceil(json.length / 4)).fill(" ".charCodeAt(0));
  text.set(json);
  const head = new Uint8Array(Int32Array.of(checksum(text), text.length).buffer);
  return [head, text, ...layout.runs.map(({ start, end }) => memory.subarray(start, end))];
}

/** @param {any} module @param {Layout} layout @param {WebAssembly.Module[]} compiled extensions @param {Blob} blob the runs @returns {Promise<void>} */
async function restore(module, { bytes, runs, extensions, functions, references }, compiled, blob) {
  module.growMemory(Math.max(bytes, module.HEAPU8.length));
  for (const [index, { path, address, slot }] of extensions.entries()) {
    if (module.wasmTable.length !== slot) throw new Error(`${path} was linked elsewhere.`);
    module.placeExtension = () => address;
    module.loadWebAssemblyModule(compiled[index], {}, path, {});
  }
  module.placeExtension = undefined;
  if (module.wasmTable.length !== functions) throw new Error("The snapshot has other functions.");
  let [at, filled] = [0, 0];
  await Promise.all(runs.map(async ({ start, end, sum }) => {
    // A page that is never written takes no memory, and two fifths of them are zeros.
    for (const stale of runsOf(module.HEAPU8.subarray(filled, start))) module.HEAPU8.fill(0, filled + stale.start, filled + stale.end);
    const [run, saved] = [module.HEAPU8.subarray(start, end), blob.slice(at, at + end - start)];
    [at, filled] = [at + run.length, end];
    await pour(saved.stream(), run);
    if (checksum(run) !== sum) throw new Error("The snapshot is damaged.");
  }));
  module.API.restoreSnapshot = () => references;
}

export class Snapshot {
  #cache;
  #version;
  #served;

  /** @param {Cache} cache @param {string} version whose cache that is @param {boolean} served whether a service worker answers from it */
  constructor(cache, version, served) {
    this.#cache = cache;
    this.#version = version;
    this.#served = served;
  }

  /** It names the version, as a service worker looks in the caches of all. @param {string} path @returns {URL} */
  #addressOf(path) {
    return new URL(`${this.#version}/${path.split("/").at(-1)}`, SNAPSHOT);
  }

  /** As a stream, since any other body is a copy, which adds to the peak of memory. @param {string} path @param {Uint8Array[]} pieces @returns {Promise<void>} */
  #put(path, pieces) {
    const body = new ReadableStream({
      start(stream) {
        for (const piece of pieces) stream.enqueue(piece);
        stream.close();
      },
    });
    return this.#cache.put(this.#addressOf(path), new Response(body, /\.(wasm|so)$/.test(path) ? WASM : {}));
  }

  /**
   * No Python may run until it settles. With too little room, it does nothing.
   * @param {any} pyodide @param {Map<string, unknown>} objects of JavaScript that Python may hold, by name
   * @param {(name: string) => Promise<Uint8Array>} unpacked gives a part @returns {Promise<void>}
   */
  async save({ _module: module, _api: api }, objects, unpacked) {
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < SPARE_ROOM) return;
    const references = api.serializeHiwireState((/** @type {unknown} */ held) => {
      for (const [name, object] of objects) if (object === held) return name;
      throw new Error(`Python holds an object that a snapshot cannot: ${held}`);
    });
    /** @type {Layout["parts"]} */
    const parts = {};
    for (const name of [INTERPRETER, ...UNPACKED]) {
      const bytes = await unpacked(name);
      parts[name] = checksum(bytes);
      await this.#put(name, [bytes]).finally(() => free(bytes));
    }
    const extensions = await this.#saveExtensions(module);
    const memory = module.HEAPU8.subarray(0, module._sbrk(0));
    const [browser, functions] = [navigator.userAgent, module.wasmTable.length];
    const runs = runsOf(memory).map(({ start, end }) => ({ start, end, sum: checksum(memory.subarray(start, end)) }));
    const layout = { browser, bytes: memory.length, runs, extensions, functions, parts, references };
    await this.#put(MEMORY, written(layout, memory));
  }

  /** Moves each one's file, which nothing reads again, out of the memory. @param {any} module @returns {Promise<Layout["extensions"]>} */
  async #saveExtensions({ LDSO, HEAPU8, HEAPU32, _free }) {
    const handles = new Map(Object.entries(LDSO.loadedLibsByHandle).map(([handle, { name }]) => [name, Number(handle)]));
    const extensions = [];
    for (const path of Object.keys(LDSO.loadedLibsByName).slice(1)) { // the first is Python
      const words = HEAPU32.subarray(Number(handles.get(path)) / 4);
      const file = HEAPU8.subarray(words[HANDLE.file], words[HANDLE.file] + words[HANDLE.size]);
      await this.#put(path, [file]);
      _free(file.fill(0).byteOffset);
      words[HANDLE.file] = words[HANDLE.size] = 0;
      extensions.push({ path, address: words[HANDLE.address], slot: words[HANDLE.slot] });
    }
    return extensions;
  }

  /** @returns {Promise<void>} */
  async drop() {
    for (const request of await this.#cache.keys()) if (request.url.startsWith(SNAPSHOT.href)) await this.#cache.delete(request);
  }

  /** @returns {Promise<Saved | null>} null if there is none that suits this browser */
  async open() {
    const blob = await (await this.#cache.match(this.#addressOf(MEMORY)))?.blob();
    if (!blob) return null;
    const [sum, length] = new Int32Array(await blob.slice(0, HEAD).arrayBuffer());
    const text = new Uint8Array(await blob.slice(HEAD, HEAD + length).arrayBuffer());
    /** @type {Layout | null} */
    const layout = checksum(text) === sum ? JSON.parse(new TextDecoder().decode(text)) : null;
    if (layout?.browser !== navigator.userAgent) return null;
    const [interpreter, ...extensions] = [INTERPRETER, ...layout.extensions.map(({ path }) => path)].map((path) => this.#compiled(path));
    const compiled = Promise.all(extensions);
    compiled.catch(() => {}); // `restore` throws it
    return {
      interpreter,
      bytes: (name) => this.#part(name, layout.parts[name]),
      restore: async (module) => restore(module, layout, await compiled, blob.slice(HEAD + length)),
    };
  }

  /** @param {string} name @param {number} sum @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async #part(name, sum) {
    const bytes = new Uint8Array((await (await this.#cache.match(this.#addressOf(name)))?.arrayBuffer()) ?? []);
    if (checksum(bytes) !== sum) throw new Error(`The snapshot's ${name} is damaged.`);
    return bytes;
  }

  /** @param {string} path @returns {Promise<WebAssembly.Module>} */
  async #compiled(path) {
    const response = await (this.#served ? fetch(this.#addressOf(path)) : this.#cache.match(this.#addressOf(path)));
    return WebAssembly.compileStreaming(response ?? Response.error());
  }
}
