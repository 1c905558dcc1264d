/** Gets the engine's large files: from this version's cache, or else from the host, for as long as that takes. */

import { free } from "./free.js";
import { STALL_MILLISECONDS } from "./stall.js";

/**
 * @typedef {object} Build what `patchlens site` says of the files that it wrote
 * @property {string} version
 * @property {Record<string, {path: string, size: number}>} parts gzipped
 * @property {number} files that a whole cache holds
 * @property {string[]} replies the handlers whose answer is a file
 * @property {string[]} reader its Python modules
 * @property {object} pyodide its description of itself
 */

export const ROOT = new URL("../../", import.meta.url);
/** The folder of snapshot.js's files, in a version's cache. The host has none of them. */
export const SNAPSHOT = new URL("snapshot/", ROOT);

const RETRY_MILLISECONDS = [300, 1000, 3000]; // the last is repeated

/** The name of this version's cache, the same as in the service worker. @param {Build} build @returns {string} */
export const cacheName = ({ version }) => `patchlens ${ROOT.pathname} ${version}`;

/** A language's catalogue is a part that is fetched only once it is spoken. */
export const LANGUAGE = "language-";

/** The parts that every start needs. @param {Build} build @returns {string[]} */
export const startParts = (build) => Object.keys(build.parts).filter((name) => !name.startsWith(LANGUAGE));

/** Leaves no garbage. @param {ReadableStream<Uint8Array>} stream @param {Uint8Array} target @returns {Promise<void>} */
export async function pour(stream, target) {
  const reader = stream.getReader();
  for (let at = 0, step = await reader.read(); !step.done; step = await reader.read()) {
    target.set(step.value, at);
    at += step.value.length;
    free(step.value);
  }
}

/** The host has another version, or an incomplete copy of this one. */
export class Gone extends Error {}

/** Whether the response means that the file is missing. For that, some hosts answer "forbidden", and some with their first page. @param {Response} response @returns {boolean} */
export function isGone({ ok, status, headers }) {
  return ok ? Boolean(headers.get("content-type")?.includes("html")) : [403, 404, 410].includes(status);
}

export class Parts {
  /** Bytes that have arrived. @type {Map<string, number>} */
  #arrived = new Map();
  /** The parts whose download failed or stands still. @type {Set<string>} */
  #failing = new Set();
  /** @type {Map<string, Promise<Blob>>} */
  #packed = new Map();

  /** @param {Build} build @param {() => void} onProgress */
  constructor(build, onProgress) {
    this.build = build;
    this.onProgress = onProgress;
    // Plain http has no caches, and a private tab may refuse them.
    this.cache = Promise.resolve(globalThis.caches?.open(cacheName(build))).catch(() => undefined);
  }

  /** @returns {boolean} */
  get stalled() {
    return this.#failing.size > 0;
  }

  /** @returns {number} how much has arrived, from 0 to 1 */
  get share() {
    const names = startParts(this.build);
    const arrived = names.reduce((sum, name) => sum + (this.#arrived.get(name) ?? 0), 0);
    return arrived / names.reduce((sum, name) => sum + this.build.parts[name].size, 0);
  }

  /** Its content, with no garbage left. @param {string} name @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async bytes(name) {
    const length = new DataView(await (await this.packed(name)).slice(-4).arrayBuffer()).getUint32(0, true); // as gzip ends
    const bytes = new Uint8Array(length);
    await pour((await this.packed(name)).stream().pipeThrough(new DecompressionStream("gzip")), bytes);
    return bytes;
  }

  /** @param {string} name @returns {Promise<Blob>} once it is in the cache too */
  packed(name) {
    const blob = this.#packed.get(name) ?? this.#get(name);
    this.#packed.set(name, blob);
    return blob;
  }

  /** @param {string} name @returns {Promise<Blob>} */
  async #get(name) {
    const { path, size } = this.build.parts[name];
    const url = new URL(path, ROOT);
    const cache = await this.cache;
    let blob = await cache?.match(url).then((kept) => kept?.blob()).catch(() => undefined);
    if (blob?.size !== size) {
      blob = await this.#persist(name, url, size);
      await cache?.put(url, new Response(blob)).catch(() => {}); // with no room, the app still works online
    }
    this.#arrived.set(name, size);
    this.onProgress();
    return blob;
  }

  /** @param {string} name @param {URL} url @param {number} size @returns {Promise<Blob>} */
  async #persist(name, url, size) {
    for (let tries = 0; ; tries++) {
      try {
        return await this.#download(name, url, size);
      } catch (error) {
        if (error instanceof Gone && tries >= RETRY_MILLISECONDS.length) throw error; // a host may refuse for a moment
        if (tries) this.#failing.add(name);
        this.onProgress();
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS[tries] ?? RETRY_MILLISECONDS.at(-1)));
      }
    }
  }

  /** @param {string} name @param {URL} url @param {number} size @returns {Promise<Blob>} */
  async #download(name, url, size) {
    const attempt = new AbortController();
    let timer = 0;
    const watch = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.#failing.add(name);
        this.onProgress();
        timer = setTimeout(() => attempt.abort(), STALL_MILLISECONDS.ended - STALL_MILLISECONDS.said);
      }, STALL_MILLISECONDS.said);
    };
    try {
      watch();
      const response = await fetch(url, { signal: attempt.signal });
      if (isGone(response)) throw new Gone();
      if (!response.ok || !response.body) throw new Error(`error ${response.status}`);
      const reader = response.body.getReader();
      const chunks = [];
      let length = 0;
      for (let step = await reader.read(); !step.done; step = await reader.read()) {
        watch();
        chunks.push(step.value);
        length += step.value.length;
        this.#arrived.set(name, Math.min(length, size - 1)); // or the service worker would start, and fetch it again
        this.#failing.delete(name);
        this.onProgress();
      }
      if (length !== size) throw new Error("cut off");
      const blob = new Blob(chunks);
      chunks.forEach(free);
      return blob;
    } finally {
      clearTimeout(timer);
    }
  }
}
