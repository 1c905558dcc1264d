/** The static site's entry, and the pages' `Host`. Both pages live in one document, so the engine starts once. */

/** @import {Build} from "./parts.js" */
import { BASE, useTransport } from "../web/shared/server.js";
import { Shell, addressedPage } from "../web/shared/shell.js";
import { Engine } from "./engine.js";
import { takeShared } from "./inbox.js";
import { Installation } from "./installation.js";

const PLAY = new URL("play/", BASE);
const TITLES = { solve: "Patchlens", play: "Play · Patchlens" };

/** @param {string} id @returns {any} */
const find = (id) => document.getElementById(id);

class Site {
  #life = new AbortController();
  #shown = "";

  /** @param {Build} build */
  constructor(build) {
    this.engine = new Engine(build);
    this.installation = new Installation(build);
    useTransport((name, body, signal) => this.engine.ask(name, body, signal));
    this.engine.addEventListener("progress", () => {
      Object.assign(find("loading"), { value: this.engine.share, hidden: this.engine.share === 1 });
      find("stalled").hidden = !this.engine.stalled;
    });
    this.engine.downloaded.then(() => this.installation.keepOffline());
    // It listens before the pages do, so a page that is left never hears of the other's address.
    addEventListener("popstate", () => addressedPage() === this.#shown || this.show(), { capture: true });
  }

  /** Mounts the page that the address names. @returns {Promise<void>} */
  async show() {
    const name = addressedPage();
    this.#life.abort();
    this.#life = new AbortController();
    this.#shown = name;
    const life = this.#life.signal;
    const [{ mount }, shared] = await Promise.all([import(`../web/${name}/page.js`), takeShared()]);
    if (life.aborted) return;
    const frame = Object.assign(document.createElement("div"), { id: "frame" });
    const root = frame.attachShadow({ mode: "open" });
    root.append(find("shared").content.cloneNode(true), find(name).content.cloneNode(true));
    find("frame").replaceWith(frame);
    document.title = TITLES[name];
    scrollTo(0, 0);
    const { engine, installation } = this;
    const device = { storageNote: installation.storageNote, engine, installation, shared };
    mount(new Shell(root, name, life, { query: location.search, go: (page, address) => this.#go(page, address), device }));
    frame.toggleAttribute("data-ready", true);
  }

  /** @param {string} page @param {URL} address @returns {void} */
  #go(page, { search }) {
    history.pushState(null, "", `${page === "play" ? PLAY : BASE}${search}`);
    this.show().catch(() => location.reload());
  }
}

if (!("unfit" in document.documentElement.dataset)) {
  document.documentElement.dataset.started = "";
  // The address changes with the page, and these must not follow it.
  for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);
  new Site(JSON.parse(find("build").textContent)).show().catch((error) => {
    find("frame").textContent = "Patchlens did not load whole. Check the connection, then reload this page.";
    throw error;
  });
}
