/** The static site's entry, and the pages' `Host`. Both pages live in one document, so the engine starts once. */

import { BASE, useTransport } from "../web/core/requests.js";
import { loadWords, say } from "../web/core/words.js";
import { Shell, addressedPage } from "../web/shell/shell.js";
import { theEngine } from "./early.js";
import { takeShared } from "./inbox.js";
import { Installation } from "./installation.js";
import { untilArrives } from "./line.js";

const PLAY = new URL("play/", BASE);
const PATIENCE_MILLISECONDS = 200; // after which a page that has not come says that it is loading
const LOADING = "Patchlens is loading…";
const BROKEN = "Patchlens did not load whole. It goes on when the connection is back.";
const START = document.documentElement.dataset; // `start` is shared with start.js

/** @param {string} id @returns {any} */
const find = (id) => document.getElementById(id);

/** @param {string} text empty once the page shows @returns {void} */
function sayWaiting(text) {
  find("waiting").hidden = !text;
  find("waiting-text").textContent = text;
  find("waiting-reload").hidden = text !== BROKEN;
}

/** Those that were asked for while the line was down. @returns {void} */
function mendPictures() {
  for (const image of find("frame").shadowRoot?.querySelectorAll("img[src]") ?? []) {
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.src);
  }
}

class Site {
  #life = new AbortController();
  #shown = "";

  constructor() {
    this.engine = theEngine();
    this.installation = new Installation(this.engine.build);
    useTransport((name, body, signal) => this.engine.ask(name, body, signal));
    this.engine.addEventListener("progress", () => {
      Object.assign(find("loading"), { value: this.engine.share, hidden: this.engine.share === 1 });
      if (!find("stalled").hidden && !this.engine.stalled) mendPictures();
      find("stalled").hidden = !this.engine.stalled;
      find("gone").hidden = !this.engine.gone;
    });
    this.engine.rested.then(() => {
      // Not on a first visit, whose saving would add to the peak of memory.
      if (this.installation.offline && this.#shown === "solve") this.engine.warmUp().catch(() => {});
      this.installation.keepOffline();
    });
    // It listens before the pages do, so a page that is left never hears of the other's address.
    addEventListener("popstate", () => addressedPage() === this.#shown || this.#switch(), { capture: true });
  }

  /** Mounts the page that the address names. @returns {Promise<void>} */
  async show() {
    const name = addressedPage();
    this.#life.abort();
    this.#life = new AbortController();
    this.#shown = name;
    const life = this.#life.signal;
    const left = find("frame");
    const patience = setTimeout(() => {
      left.style.display = "none";
      if (START.start === "done") sayWaiting(LOADING);
    }, PATIENCE_MILLISECONDS);
    life.addEventListener("abort", () => clearTimeout(patience));
    const [{ mount }] = await Promise.all([import(`../web/${name}/page.js`), loadWords()]).catch((error) => {
      clearTimeout(patience);
      throw error;
    });
    const shared = await takeShared(); // only now, as a page that failed to load is reloaded, and must find it again
    START.start = "done";
    if (life.aborted) return;
    const frame = Object.assign(document.createElement("div"), { id: "frame" });
    const root = frame.attachShadow({ mode: "open" });
    root.append(find(name).content.cloneNode(true));
    left.replaceWith(frame);
    find("stalled").textContent = say("engine.stalled");
    find("gone").firstChild.nodeValue = `${say("engine.site-changed")} `;
    find("gone").lastChild.textContent = say("page.reload");
    scrollTo(0, 0);
    const { engine, installation } = this;
    const device = { engine, installation, shared };
    const mounted = mount(new Shell(root, name, life, { query: location.search, go: (page, address) => this.#go(page, address), device }));
    frame.toggleAttribute("data-ready", true);
    await mounted;
    clearTimeout(patience);
    if (!life.aborted) sayWaiting("");
  }

  /** Else the other page would queue behind the engine's download, and fail with it. @returns {void} */
  fetchAhead() {
    if (navigator.serviceWorker?.controller) return; // which has every file
    for (const name of ["solve", "play"]) import(`../web/${name}/page.js`).catch(() => {});
    for (const name of this.engine.build.replies) this.engine.fetchReply(name);
  }

  /** Only a reload gets a script that once failed, and with no line it would end in the browser's error. @returns {Promise<void>} */
  async #switch() {
    const shown = this.show();
    const life = this.#life.signal;
    try {
      await shown;
    } catch {
      if (life.aborted) return;
      find("frame").style.display = "none";
      sayWaiting(BROKEN);
      await untilArrives(new URL(`../web/${this.#shown}/page.js`, import.meta.url), life);
      if (!life.aborted) location.reload();
    }
  }

  /** @param {string} page @param {URL} address @returns {void} */
  #go(page, { search }) {
    history.pushState(null, "", `${page === "play" ? PLAY : BASE}${search}`);
    this.#switch();
  }
}

if (START.start !== "unfit") {
  // The address changes with the page, and these must not follow it.
  for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);
  const site = new Site();
  site.show().then(() => site.fetchAhead(), (error) => {
    START.start = "failed";
    console.error(error);
  });
}
