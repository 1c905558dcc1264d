/** What both pages share: drawing the page, its header, notice and sheet, the address bar and the keyboard. */

/** @import {Attributes, Child, View} from "./view.js" */
import { changed, watch } from "../core/changes.js";
import { queryIn } from "../core/link.js";
import { notify } from "../core/notices.js";
import { BASE, cancelAll, FILES } from "../core/requests.js";
import { dotted, language, say } from "../core/words.js";
import { button, signButton } from "./controls.js";
import { h, render } from "./view.js";

/**
 * Whatever mounts a page. It awaits `loadWords` first. It also sets the colours --page, --card, --ink and --accent on the
 * root's host element, and `data-ready` once the page is mounted.
 * @typedef {object} Host
 * @property {string} query that the page was opened with
 * @property {(page: string, address: URL) => void} go opens another page
 * @property {Device} [device] where the handlers run in this browser, and there are no records
 *
 * @typedef {object} Device
 * @property {import("../../device/engine.js").Engine} engine
 * @property {import("../../device/installation.js").Installation} installation
 * @property {Blob[] | null} shared what the share sheet sent, if it opened this page
 *
 * @typedef {object} Sheet a dialog
 * @property {string} id
 * @property {() => string} title
 * @property {() => Child} body a list of parts stands in a stack
 * @property {string} [kind] its classes
 * @property {boolean} [final] it ends what lies under it, so Back leaves both
 * @property {() => void} [closed]
 */

/** @returns {"solve" | "play"} */
export function addressedPage() {
  return `${location.pathname}/`.startsWith(new URL("play/", BASE).pathname) ? "play" : "solve";
}

/** @param {string} page @param {string} [query] @returns {URL} */
const addressOf = (page, query = "") => new URL(`${page === "solve" ? "./" : page}${query && `?${query}`}`, BASE);

export class Shell {
  /** @type {Sheet | null} */
  sheet = null;
  #opened = 0;
  /** @type {(() => unknown)[]} */
  #after = [];
  /** @type {(query: URLSearchParams) => void} */
  #arrive = () => {};

  /** @param {ShadowRoot} root @param {string} page @param {AbortSignal} life ends when the page is left @param {Host} host */
  constructor(root, page, life, host) {
    this.root = root;
    this.page = page;
    this.life = life;
    this.host = host;
    this.query = queryIn(host.query);
    notify("");
    life.addEventListener("abort", cancelAll);
    // A tab that was asleep has missed the other tabs' news.
    for (const type of ["storage", "visibilitychange", "pageshow"]) this.listen(type, changed);
    this.listen("popstate", () => {
      this.close();
      if (addressedPage() === page) this.#arrive(queryIn(location.search));
    });
  }

  /**
   * Draws the page now, and after every change.
   * @param {{view: () => Child, follow: () => void, guide: () => Sheet, home?: () => void}} page `follow` starts the requests that the state needs
   */
  show({ view, follow, guide, home }) {
    const screen = this.root.appendChild(document.createElement("div"));
    const title = () => dotted(this.page === "play" && say("page.play"), "Patchlens");
    const draw = () => {
      follow();
      const focused = /** @type {HTMLElement | null} */ (this.root.activeElement);
      const dialog = screen.querySelector("dialog");
      if (dialog?.dataset.opened !== (this.sheet && this.#sheetKey)) dialog?.close(); // which gives the focus back
      if (document.documentElement.lang !== language) document.documentElement.lang = language; // setting it restyles everything
      if (document.title !== title()) document.title = title();
      render(screen, h("div", { key: language }, this.#header(guide, home), view(), this.sheet && this.#sheetView(this.sheet)));
      if (focused && !this.root.activeElement)
        (focused.isConnected ? focused : this.find("dialog [tabindex], [data-head]"))?.focus({ preventScroll: true });
      for (const job of this.#after.splice(0)) job();
    };
    watch(draw, this.life);
    draw();
  }

  /** @param {() => unknown} job is done once the page has been drawn again */
  after(job) {
    this.#after.push(job);
    changed();
  }

  /** For the focus, scrolling and measuring. @param {string} selector @returns {HTMLElement | null} */
  find(selector) {
    return this.root.querySelector(selector);
  }

  /** @param {string} selector */
  focus(selector) {
    this.after(() => this.find(selector)?.focus({ preventScroll: true }));
  }

  /** Listens on the whole window while this page lasts. @param {string} type @param {(event: any) => unknown} action */
  listen(type, action) {
    window.addEventListener(type, action, { capture: true, signal: this.life });
  }

  /** @returns {boolean} whether the keys go to a field */
  get typing() {
    return Boolean(this.root.activeElement?.matches("input, select, textarea, [contenteditable]"));
  }

  /** @param {Sheet | null} sheet takes the place of any other */
  open(sheet) {
    const last = this.sheet;
    this.sheet = sheet;
    this.#opened++;
    last?.closed?.();
    changed();
  }

  close() {
    if (this.sheet) this.open(null);
  }

  /** A button that closes the sheet, and then does its work. @param {Child} label @param {() => unknown} work @param {Attributes} [attributes] @returns {View} */
  item(label, work, attributes) {
    const click = () => {
      this.close();
      work();
    };
    return button("", label, click, attributes);
  }

  /** @param {string} query without its "?" @param {object} [state] that the history entry is to hold besides */
  setAddress(query, state = {}) {
    clearTimeout(this.addressTimer);
    try {
      if (!this.life.aborted && !this.left)
        history.replaceState({ ...history.state, ...state }, "", query ? `?${query}` : location.pathname);
    } catch {
      this.addressTimer = setTimeout(() => this.setAddress(query, state), 2000); // Safari limits how often it may change
    }
  }

  /**
   * Back first closes a sheet, or whatever else lies over the page, where the browser allows that.
   * @param {(query: URLSearchParams) => void} arrive is called after Back or Forward within this page
   * @param {() => boolean} [uncover] closes what else there is, and says whether there was any
   */
  followHistory(arrive, uncover) {
    const navigate = (/** @type {NavigateEvent} */ event) => {
      const back = event.navigationType === "traverse" && event.destination.index < (navigation.currentEntry?.index ?? 0);
      if (!back || !event.cancelable || this.sheet?.final || !(this.sheet || uncover?.())) return;
      event.preventDefault();
      this.close();
    };
    window.navigation?.addEventListener("navigate", navigate, { signal: this.life });
    this.#arrive = arrive;
  }

  /** @param {string} page @param {string} [query] */
  go(page, query) {
    this.left = true; // the address is the other page's now, though this one may linger
    this.host.go(page, addressOf(page, query));
  }

  /** @param {() => Sheet} guide @param {() => void} [home] @returns {View} */
  #header(guide, home) {
    const links = ["solve", "play"].map((page) => {
      const click = (/** @type {Event} */ event) => {
        event.preventDefault();
        if (page === this.page) home?.();
        else this.go(page);
      };
      const link = { href: addressOf(page).href, "data-page": page, "aria-current": page === this.page ? "page" : null, click };
      return h("a", link, say(`page.${page}`));
    });
    return h(
      "header.bar",
      h("span.brand", h("img#logo", { src: new URL("web/icon.svg", FILES).href, alt: "", width: 26, height: 26 }), h("span", "Patchlens")),
      h("nav", { "aria-label": say("page.pages") }, links),
      button("#help.quiet", say("guide.title"), () => this.open(guide())),
    );
  }

  /** @returns {string} which differs for each dialog that is drawn */
  get #sheetKey() {
    return `${language} ${this.#opened}`;
  }

  /** @param {Sheet} sheet @returns {View} */
  #sheetView({ id, title, body, kind = "small sheet" }) {
    const key = this.#sheetKey;
    const close = () => key === this.#sheetKey && this.close();
    const click = (/** @type {Event} */ { target, currentTarget }) => target === currentTarget && close();
    const mounted = (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal();
    const content = body();
    return h(
      "dialog",
      { id, key, "data-opened": key, class: kind, "aria-label": title(), mounted, close, click },
      h("header", h("h2", title()), signButton(".quiet", "✕", say("page.close"), close)),
      Array.isArray(content) ? h("div.stack", content) : content,
    );
  }
}
