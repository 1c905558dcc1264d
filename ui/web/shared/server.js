/** Calls the server's routes. */

export const BASE = new URL("../../", import.meta.url);

const RETRY_MILLISECONDS = [300, 1000, 2500]; // a phone that wakes up needs a moment to get its network back

/**
 * @param {string} name @param {object} [body] a Blob goes as it is, anything else as JSON
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} JSON, or a Blob for a picture. Rejects with a message that is fit to show.
 */
export async function ask(name, body = {}, signal = undefined) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  for (const wait of [...RETRY_MILLISECONDS, null]) {
    let answer;
    try {
      const response = await fetch(new URL(`api/${name}`, BASE), request);
      if (!response.ok) answer = { error: `The server answered with error ${response.status}; try again.` };
      else if (response.headers.get("content-type")?.startsWith("image/")) answer = await response.blob();
      else answer = await response.json();
    } catch {
      signal?.throwIfAborted();
      if (wait) await new Promise((resume) => setTimeout(resume, wait));
      continue;
    }
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
  throw new Error("The server cannot be reached. Check that Patchlens is running, then try again.", { cause: "offline" });
}
