/** The Streamlit component's entry, and the only script that knows of Streamlit. It is the pages' `Host`. */

/** @import {Host} from "./shared/shell.js" */

/** The pages' colours, from Streamlit's theme. */
const THEME = { page: "background", card: "secondary-background", ink: "text", accent: "primary" };
const SWITCH_MILLISECONDS = 2500;

/** Streamlit calls `boot` again on a rerun, but a page is built once. @type {WeakMap<ShadowRoot, AbortController>} */
const mounted = new WeakMap();

/**
 * @param {{parentElement: ShadowRoot, data: string, setTriggerValue: (name: string, value: string) => void}} component
 * @returns {() => void} what Streamlit calls on unmount
 */
export default function boot({ parentElement: root, data: name, setTriggerValue }) {
  if (!mounted.has(root)) {
    const life = new AbortController();
    mounted.set(root, life);
    start(root, name, life.signal, (page) => setTriggerValue("page", page));
  }
  return () => {
    mounted.get(root)?.abort();
    mounted.delete(root);
  };
}

/**
 * @param {ShadowRoot} root @param {string} name of the page @param {AbortSignal} life
 * @param {(page: string) => void} switchPage @returns {void}
 */
function start(root, name, life, switchPage) {
  const frame = /** @type {HTMLElement} */ (root.host);
  for (const [ours, theirs] of Object.entries(THEME)) frame.style.setProperty(`--${ours}`, `var(--st-${theirs}-color)`);
  dismissDialogs(life);
  withholdKeys(frame, life);
  const base = new URL(location.pathname.replace(/(play\/?)?$/, ""), location.origin);
  Promise.all([import(`${base}web/shared/shell.js`), import(`${base}web/${name}/page.js`)]).then(
    ([{ Shell }, { mount }]) => {
      if (life.aborted) return;
      mount(new Shell(root, name, life, host(life, switchPage)));
      frame.toggleAttribute("data-ready", true);
    },
    () => {
      root.replaceChildren("Patchlens could not load. Check that its server is running, then reload this page.");
      frame.toggleAttribute("data-ready", true);
    },
  );
}

/**
 * A switch of pages clears the address's query, so the document carries it over.
 * @param {AbortSignal} life @param {(page: string) => void} switchPage @returns {Host}
 */
function host(life, switchPage) {
  const { dataset } = document.documentElement;
  const query = dataset.carriedQuery ?? location.search;
  delete dataset.carriedQuery;
  return {
    query,
    go(page, address) {
      dataset.carriedQuery = address.search;
      switchPage(page);
      // Streamlit switches through its own connection; if that is down, load the page afresh.
      setTimeout(() => life.aborted || location.assign(address), SWITCH_MILLISECONDS);
    },
  };
}

/**
 * Streamlit blocks the page with a dialog whenever its connection drops, as a phone's often does. The pages work
 * without that connection, and report a failed request themselves.
 * @param {AbortSignal} life @returns {void}
 */
function dismissDialogs(life) {
  const observer = new MutationObserver(() => {
    /** @type {HTMLElement | null} */ (document.querySelector('[role="dialog"] button[aria-label="Close"]'))?.click();
  });
  observer.observe(document.body, { childList: true, subtree: true });
  life.addEventListener("abort", () => observer.disconnect());
}

/**
 * R and C are Streamlit's shortcuts, so no key reaches the document. The window and the page's own elements hear it.
 * @param {HTMLElement} frame @param {AbortSignal} life @returns {void}
 */
function withholdKeys(frame, life) {
  frame.addEventListener("keydown", (event) => event.stopPropagation(), { signal: life });
  window.addEventListener("keydown", (event) => event.composedPath().includes(frame) || event.stopPropagation(), {
    capture: true,
    signal: life,
  });
}
