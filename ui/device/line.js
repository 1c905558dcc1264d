/** Waits for the host after a script failed to load. A browser never tries a script again by itself. */

import { isGone } from "./downloads.js";
import { STALL_MILLISECONDS } from "./stall.js";

export const RETRY_MILLISECONDS = 2000;

/** @param {URL} url @returns {Promise<boolean>} whether the whole script comes, or the host says that it has none */
function arrives(url) {
  return fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(STALL_MILLISECONDS.ended) })
    .then((response) => response.blob().then(() => response.ok || isGone(response)))
    .catch(() => false);
}

/** @param {URL} url @param {AbortSignal} signal ends the wait @returns {Promise<void>} */
export async function untilArrives(url, signal) {
  while (!signal.aborted && !(await arrives(url))) await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
}
