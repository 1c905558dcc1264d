/** Keeps the app on the device: for use offline, on the home screen, and with its storage. */

/** @import {Build} from "./downloads.js" */
import { ROOT, SNAPSHOT, cacheName } from "./downloads.js";

const WORKER = new URL("sw.js", ROOT);
const FIRST_RETRY_MILLISECONDS = 15_000; // each wait is twice the last

/** Fires "change" when `offline`, `full` or `prompt` does. */
export class Installation extends EventTarget {
  /** Whether the app would open with no network. */
  offline = false;
  /** Whether saving it failed for want of room. It is then tried again only when the user asks. */
  full = false;
  /** Opens the browser's own offer to install, where it has one. @type {(() => void) | null} */
  prompt = null;
  #wait = FIRST_RETRY_MILLISECONDS;
  #timer = 0;

  /** @param {Build} build */
  constructor(build) {
    super();
    this.build = build;
    // The service worker keeps a version's files while a page holds its lock.
    navigator.locks?.request(cacheName(build), { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
    const persist = () => navigator.storage?.persist?.().catch(() => {});
    // Firefox, which names no vendor, asks the user. So there this waits until they have done something.
    if (navigator.vendor) persist();
    addEventListener(navigator.vendor ? "appinstalled" : "click", persist, { once: true });
    addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
      offer.preventDefault();
      this.#change({
        prompt: () => {
          offer.prompt();
          this.#change({ prompt: null });
        },
      });
    });
    if (!navigator.serviceWorker) return;
    this.look();
    navigator.serviceWorker.addEventListener("controllerchange", () => this.look());
    this.news = new BroadcastChannel(cacheName(build));
    this.news.onmessage = ({ data: { full } }) => {
      this.#change({ full });
      this.look();
    };
    addEventListener("online", () => this.#timer && this.#retry());
    // An installed app may stay open for weeks.
    addEventListener("visibilitychange", () => document.hidden || this.full || !this.#timer || this.keepOffline());
  }

  /** @returns {number} that saving it takes, roughly */
  get megabytes() {
    return Math.ceil(Object.values(this.build.parts).reduce((sum, { size }) => sum + size, 0) / 1e6) + 2;
  }

  /** Sets `offline` by what the cache holds now. @returns {Promise<void>} */
  async look() {
    const count = async () => (await (await caches.open(cacheName(this.build))).keys()).filter(({ url }) => !url.startsWith(SNAPSHOT.href)).length;
    const offline = Boolean((await registered())?.active) && (await count().catch(() => 0)) >= this.build.files;
    if (offline && !this.offline) rememberRedirect();
    this.#change({ offline });
  }

  /** Installs the service worker, or a newer one, and tries again until one has every file. @returns {Promise<void>} */
  async keepOffline() {
    if (!navigator.serviceWorker) return;
    this.#change({ full: false });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), this.#wait);
    const registration = await registered();
    (registration?.update() ?? navigator.serviceWorker.register(WORKER)).catch(() => {});
    await this.look();
    if (!this.offline) registration?.active?.postMessage("fill");
  }

  /** @returns {void} */
  #retry() {
    if (this.offline || this.full) return;
    this.#wait = Math.min(2 * this.#wait, 64 * FIRST_RETRY_MILLISECONDS);
    this.keepOffline();
  }

  /** @param {Partial<Pick<Installation, "offline" | "full" | "prompt">>} changes @returns {void} */
  #change(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}

/** @returns {Promise<ServiceWorkerRegistration | null>} this copy's, and not that of one in a folder above */
async function registered() {
  const registration = await navigator.serviceWorker?.getRegistration(ROOT).catch(() => null);
  return registration?.scope === String(ROOT) ? registration : null;
}

/**
 * No service worker may answer for the address without its last slash. But the host redirects that one for good, and
 * a browser that has seen this once follows it offline too.
 * @returns {void}
 */
function rememberRedirect() {
  if (ROOT.pathname !== "/") fetch(ROOT.href.slice(0, -1), { redirect: "manual" }).catch(() => {});
}
