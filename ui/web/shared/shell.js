/** What both pages share: the header, notices, dialogs, the address bar and the keyboard. */

import { BASE } from "./server.js";

/**
 * Whatever mounts a page. It also sets the colours --page, --card, --ink and --accent on the root's host element, and
 * `data-ready` once the page is mounted.
 * @typedef {object} Host
 * @property {string} query that the page was opened with
 * @property {(page: string, address: URL) => void} go opens another page
 */

export class Shell {
  /**
   * @param {ShadowRoot} root @param {string} page @param {AbortSignal} life ends when the page is left
   * @param {Host} host
   */
  constructor(root, page, life, host) {
    this.root = root;
    this.life = life;
    this.host = host;
    this.query = new URLSearchParams(host.query);

    this.find("logo").src = new URL("web/icon.svg", BASE);
    for (const link of root.querySelectorAll("a[data-page]")) {
      const target = /** @type {string} */ (link.getAttribute("data-page"));
      if (target === page) link.setAttribute("aria-current", "page");
      link.addEventListener("click", (event) => {
        event.preventDefault();
        if (target !== page) this.go(target);
      });
    }
    this.click("notice-close", () => this.notify(""));
    this.click("help", () => this.open("guide"));
    for (const dialog of root.querySelectorAll("dialog")) {
      dialog.addEventListener("click", ({ target }) => {
        if (target === dialog || /** @type {Element} */ (target).closest("[data-close]")) dialog.close();
      });
    }
  }

  /** @param {string} id @returns {any} the element */
  find(id) {
    return this.root.getElementById(id);
  }

  /** @param {string} id @param {(event: MouseEvent) => unknown} action @returns {void} */
  click(id, action) {
    this.find(id).addEventListener("click", action);
  }

  /** Listens on the whole window while this page lasts. @param {string} type @param {(event: any) => unknown} action */
  listen(type, action) {
    window.addEventListener(type, action, { capture: true, signal: this.life });
  }

  /**
   * Keys pressed anywhere but in a text field.
   * @param {(event: KeyboardEvent) => boolean} handle returns whether it used the key @returns {void}
   */
  keys(handle) {
    this.listen("keydown", (/** @type {KeyboardEvent} */ event) => {
      const typing = this.root.activeElement?.matches("input, select, textarea, [contenteditable]");
      if (!typing && !event.altKey && handle(event)) event.preventDefault();
    });
  }

  /** @returns {HTMLDialogElement | null} */
  get dialog() {
    return this.root.querySelector("dialog[open]");
  }

  /** @param {string} id of a dialog @returns {void} */
  open(id) {
    this.dialog?.close();
    this.find(id).showModal();
  }

  /** @param {string} text empty to clear @param {[string, () => unknown]} [action] a button's label and work */
  notify(text, action = undefined) {
    this.find("notice").hidden = !text;
    this.find("notice-text").textContent = text;
    const button = this.find("notice-action");
    button.hidden = !action;
    [button.textContent, button.onclick] = action ?? ["", null];
  }

  /** @param {string} query without its "?" @returns {void} */
  setAddress(query) {
    clearTimeout(this.addressTimer);
    try {
      if (!this.life.aborted) history.replaceState(history.state, "", query ? `?${query}` : location.pathname);
    } catch {
      this.addressTimer = setTimeout(() => this.setAddress(query), 2000); // Safari limits how often it may change
    }
  }

  /** @param {string} page @param {string} [query] @returns {void} */
  go(page, query = "") {
    this.host.go(page, new URL(`${page === "solve" ? "./" : page}${query && `?${query}`}`, BASE));
  }
}
