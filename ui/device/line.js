/** Waits for the host after a script failed to load. A browser never tries a script again by itself. */

const RETRY_MILLISECONDS = 2000;

/** @param {URL | string} url @returns {Promise<boolean>} whether a whole answer comes, be it an error */
export function arrives(url) {
  return fetch(url, { cache: "no-cache" }).then((response) => response.blob()).then(() => true, () => false);
}

/** @param {URL | string} url @param {AbortSignal} [signal] ends the wait @returns {Promise<void>} */
export async function untilArrives(url, signal) {
  while (!signal?.aborted && !(await arrives(url))) await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
}
