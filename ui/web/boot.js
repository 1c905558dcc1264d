/** The Streamlit component's entry, and the only script of Patchlens that knows of Streamlit. It is the pages' `Host`. */

/** @import {Host} from "./shell/shell.js" */

/** The pages' colours, from Streamlit's theme. */
const THEME = { page: "background", card: "secondary-background", ink: "text", accent: "primary" };
const SWITCH_MILLISECONDS = 2500;
const AHEAD_MILLISECONDS = 500; // at most, for which a page runs before Streamlit starts

/** Streamlit calls `boot` again on a rerun, but a page is built once. @type {WeakMap<ShadowRoot, AbortController>} */
const mounted = new WeakMap();

/**
 * @param {{parentElement: ShadowRoot, data: string}} component
 * @returns {() => void} what Streamlit calls on unmount
 */
export default function boot({ parentElement: root, data: name }) {
  if (!mounted.has(root)) {
    const life = new AbortController();
    mounted.set(root, life);
    const ahead = document.getElementById("ahead");
    const leaveAhead = () => ahead?.dispatchEvent(new Event("leave"));
    if (ahead?.dataset.page === name) {
      // It stays where it is, as a move would close its dialog and end a drag.
      life.signal.addEventListener("abort", leaveAhead);
      ahead.toggleAttribute("data-hosted", true);
    } else {
      leaveAhead();
      start(root, name, life.signal);
    }
  }
  return () => {
    mounted.get(root)?.abort();
    mounted.delete(root);
  };
}

/** Mounts the page that is in the document, and only then starts Streamlit's front end. @returns {Promise<void>} */
export async function bootAhead() {
  const [ahead, streamlit] = /** @type {any[]} */ (["ahead", "streamlit"].map((id) => document.getElementById(id)));
  const root = ahead.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
  root.append(ahead.querySelector("template").content);
  const life = new AbortController();
  ahead.addEventListener("leave", () => {
    life.abort();
    ahead.remove();
  });
  await start(root, ahead.dataset.page, life.signal);
  withholdHistory(ahead, life.signal);
  const startStreamlit = () => document.head.append(document.importNode(streamlit.content, true));
  // Its scripts hold the page up while they run, so they wait for a free moment. Safari cannot tell one.
  if (typeof requestIdleCallback === "function") requestIdleCallback(startStreamlit, { timeout: AHEAD_MILLISECONDS });
  else setTimeout(startStreamlit, AHEAD_MILLISECONDS);
}

/** @param {ShadowRoot} root @param {string} name of the page @param {AbortSignal} life @returns {Promise<void>} */
function start(root, name, life) {
  const frame = /** @type {HTMLElement} */ (root.host);
  for (const [ours, theirs] of Object.entries(THEME)) frame.style.setProperty(`--${ours}`, `var(--st-${theirs}-color)`);
  dismissDialogs(life);
  withholdKeys(frame, life);
  const base = new URL(location.pathname.replace(/(solve|play\/?)?$/, ""), location.origin);
  const words = import(`${base}web/core/words.js`).then(({ loadWords }) => loadWords());
  return Promise.all([import(`${base}web/shell/shell.js`), import(`${base}web/${name}/page.js`), words]).then(
    ([{ Shell }, { mount }]) => {
      if (life.aborted) return;
      mount(new Shell(root, name, life, host(life)));
      frame.toggleAttribute("data-ready", true);
    },
    () => {
      root.replaceChildren("Patchlens could not load. Check that its server is running, then reload this page.");
      frame.toggleAttribute("data-ready", true);
    },
  );
}

/**
 * Streamlit follows the address as it does after Back. Its own `switch_page` drops the query, and adds two history entries.
 * @param {AbortSignal} life @returns {Host}
 */
function host(life) {
  return {
    query: location.search,
    go(_, address) {
      if (location.href !== address.href) history.pushState({}, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
      // Streamlit switches through its own connection; if that is down, load the page afresh.
      setTimeout(() => life.aborted || location.reload(), SWITCH_MILLISECONDS);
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
 * While Streamlit starts it does not know the pages, and would answer Back or a switch by going to the wrong one.
 * @param {HTMLElement} ahead @param {AbortSignal} life @returns {void}
 */
function withholdHistory(ahead, life) {
  const { pathname } = location;
  const withhold = (/** @type {Event} */ event) => {
    if (ahead.hasAttribute("data-hosted")) return;
    event.stopImmediatePropagation(); // the page's own listeners came before this one
    if (location.pathname !== pathname) location.reload();
  };
  addEventListener("popstate", withhold, { capture: true, signal: life });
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
