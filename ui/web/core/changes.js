/** Every action ends by calling `changed`. The page is then drawn again from the state, once, before the next frame. */

/** @type {Set<() => void>} */
const watchers = new Set();
let due = false;

export function changed() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const watcher of watchers) watcher();
  });
}

/** @param {() => void} watcher @param {AbortSignal} life */
export function watch(watcher, life) {
  watchers.add(watcher);
  life.addEventListener("abort", () => watchers.delete(watcher));
  changed();
}
