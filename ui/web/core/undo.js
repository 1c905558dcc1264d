/** Undo and Redo, over states that are never changed in place. */

/** @template State @typedef {{now: State, past: State[], future: State[]}} Steps the nearest of each list is its last */

const DEPTH = 1000;

/** @template {Steps<any>} T @param {T} steps @param {T["now"]} now @returns {T} one step on */
export function advanced(steps, now) {
  return { ...steps, now, past: [...steps.past.slice(-DEPTH), steps.now], future: [] };
}

/** @template {Steps<any>} T @param {T} steps @param {string} direction "undo" or "redo" @returns {T} */
export function stepped(steps, direction) {
  const { now, past, future } = steps;
  if (direction === "undo") return past.length ? { ...steps, now: past.at(-1), past: past.slice(0, -1), future: [...future, now] } : steps;
  return future.length ? { ...steps, now: future.at(-1), past: [...past, now], future: future.slice(0, -1) } : steps;
}
