/**
 * Serves one whole version from a cache of its own, and receives what is shared. The build puts `SITE` before this.
 *
 * A version takes over only once it has every file. An open page goes on with the version that it started with, whose
 * cache stays until no page holds its lock.
 */

// The build puts these files here, as Firefox imports nothing in a service worker.
import { free } from "./free.js";
import { STALL_MILLISECONDS } from "./stall.js";

(() => {
  const worker = /** @type {any} */ (self);
  /** `files` has the SHA-256 of all but the pages. @type {{version: string, policy: string, app: string, files: Record<string, string>}} */
  const { version, policy, app, files } = worker.SITE;
  const ROOT = new URL("./", location.href);
  const FAMILY = `patchlens ${ROOT.pathname} `; // a copy under another path has other caches
  const CACHE = FAMILY + version;
  /** @type {Record<string, string>} */
  const PAGES = { "": "index.html", "play/": "play/index.html" }; // some hosts serve no folder's index
  const PATHS = [...Object.keys(files), ...Object.values(PAGES)];
  const AT_ONCE = 3; // files that are checked: each lies in memory twice, while a screenshot may be being read

  /** @param {any} error @returns {boolean} */
  const isFull = (error) => error?.name === "QuotaExceededError";

  /** @returns {Promise<string[]>} */
  const otherVersions = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

  /** @param {URL} url @returns {Promise<Response | undefined>} from this version, or else another */
  async function kept(url) {
    const own = await caches.match(url, { cacheName: CACHE });
    return own ?? (await Promise.all((await otherVersions()).map((cacheName) => caches.match(url, { cacheName })))).find(Boolean);
  }

  /** Some hosts add to a page, so it need only name this version. @param {string} path @param {Blob} blob @returns {Promise<boolean>} */
  async function isRight(path, blob) {
    if (!(path in files)) return (await blob.text()).includes(version);
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    free(bytes);
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === files[path];
  }

  /** @param {URL} url @param {RequestCache} cache @returns {Promise<Response | undefined>} the whole file, unless the line breaks or stands still */
  async function download(url, cache) {
    const attempt = new AbortController();
    let timer = 0;
    const watch = () => {
      clearTimeout(timer);
      timer = setTimeout(() => attempt.abort(), STALL_MILLISECONDS.ended);
    };
    const watched = new TransformStream({
      transform(chunk, stream) {
        watch();
        stream.enqueue(chunk);
      },
    });
    try {
      watch();
      const response = await fetch(url, { cache, signal: attempt.signal });
      return new Response(await new Response(response.body?.pipeThrough(watched)).blob(), response);
    } catch (error) {
      if (isFull(error)) throw error;
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Nothing is fetched that the device has already. @param {Cache} cache @param {string} path @returns {Promise<void>} */
  async function store(cache, path) {
    const url = new URL(path, ROOT);
    for (const source of [() => kept(url), () => download(url, "default"), () => download(url, "reload")]) {
      const response = await source();
      const blob = await response?.blob();
      if (response?.ok && blob && (await isRight(path, blob))) {
        // A worker takes its policy from its own script's headers.
        const headers = { "content-type": response.headers.get("content-type") ?? "", "content-security-policy": policy };
        return cache.put(url, new Response(blob, { headers }));
      }
    }
    throw new Error(`${url} is missing, or belongs to another version`);
  }

  /** Each file that arrives is kept for the next attempt. @returns {Promise<void>} */
  async function fill() {
    const cache = await caches.open(CACHE);
    const waiting = PATHS.values();
    /** @type {unknown[]} */
    const failures = [];
    await Promise.all(Array.from({ length: AT_ONCE }, async () => {
      for (const path of waiting) if (!failures.some(isFull)) await store(cache, path).catch((error) => failures.push(error));
    }));
    if (failures.length) throw failures.find(isFull) ?? failures[0];
  }

  /** A cache that is deleted keeps its room for as long as a page has it open. @param {Cache} cache @returns {Promise<unknown>} */
  const empty = async (cache) => Promise.all((await cache.keys()).map((request) => cache.delete(request)));

  /** Tells installation.js how it went. @returns {Promise<void>} */
  async function fillAndTell() {
    let full = false;
    try {
      await fill();
    } catch (error) {
      full = isFull(error);
      if (full) await empty(await caches.open(CACHE)); // a part is of no use offline, and would leave no room for the user's work
      throw error;
    } finally {
      new BroadcastChannel(CACHE).postMessage({ full });
    }
  }

  /** @returns {Promise<void>} */
  async function dropUnused() {
    const others = await otherVersions();
    const { held = [] } = await navigator.locks.query();
    if (worker.registration.installing || worker.registration.waiting) return;
    await Promise.all(others.filter((name) => !held.some((lock) => lock.name === name)).map((name) => caches.delete(name)));
  }

  /** @param {Request} request @returns {Promise<Response>} */
  async function receive(request) {
    const name = crypto.randomUUID();
    try {
      const inbox = await caches.open(`patchlens-inbox ${ROOT.pathname}`);
      await inbox.put(new URL(`share?${name}`, ROOT), new Response(await request.formData()));
    } catch {
      // The page finds nothing under that name, and says so.
    }
    return Response.redirect(new URL(`?shared=${name}`, ROOT), 303);
  }

  worker.addEventListener("install", (/** @type {any} */ event) => {
    // Chromium then takes the many scripts straight from the cache, without waking this worker for each.
    event.addRoutes?.({ condition: { urlPattern: `${app}/*` }, source: { cacheName: CACHE } })?.catch(() => {});
    event.waitUntil(fillAndTell().then(() => worker.skipWaiting()));
  });
  // A page found files missing: the browser, or another app on the same host, may have cleared them.
  worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(fillAndTell().catch(() => {})));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request } = event;
    const url = new URL(request.url);
    if (!url.href.startsWith(ROOT.href)) return;
    const path = url.pathname.slice(ROOT.pathname.length);
    if (request.method === "POST" && path === "share") event.respondWith(receive(request));
    else if (path === "play") event.respondWith(Response.redirect(new URL(`play/${url.search}`, ROOT)));
    else if (request.method === "GET") {
      event.respondWith(kept(new URL(`./${PAGES[path] ?? path}`, ROOT)).then((response) => response ?? fetch(request)));
      if (request.mode === "navigate") event.waitUntil(dropUnused());
    }
  });
})();
