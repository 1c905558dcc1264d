/** Calls the handlers, by the server's routes unless the host has a transport of its own. A `Task` makes and cancels a call. */

import { changed } from "./changes.js";
import { language, say } from "./words.js";

/** @typedef {(name: string, body: Blob | string, signal?: AbortSignal) => Promise<Blob | string>} Transport `name` may end in a query; a string is JSON */

/** The folder that holds web/, words/ and samples/. */
export const FILES = new URL("../../", import.meta.url);
/** The Solve page's address. A host that keeps the files elsewhere gives it, as seen from this one. */
export const BASE = new URL(globalThis.document?.documentElement.dataset.base ?? FILES, import.meta.url);

const RETRY_MILLISECONDS = [300, 1000, 2500]; // a phone that wakes up needs a moment to get its network back
const SLOW_MILLISECONDS = 800; // a quicker job shows no progress, which would only flicker

/** @type {Transport} */
let transport = overNetwork;
/** @type {Set<Task<any>>} */
const running = new Set();

/** @param {Transport} other */
export function useTransport(other) {
  transport = other;
}

/**
 * @param {string} name @param {object} [body] a Blob goes as it is, anything else as JSON @param {AbortSignal} [signal]
 * @returns {Promise<any>} JSON, or a Blob for any other reply. Rejects with a message that is fit to show.
 */
export async function ask(name, body = {}, signal = undefined) {
  const request = language === "en" ? name : `${name}${name.includes("?") ? "&" : "?"}lang=${language}`;
  const reply = await transport(request, body instanceof Blob ? body : JSON.stringify(body), signal);
  const answer = typeof reply === "string" ? JSON.parse(reply) : reply;
  signal?.throwIfAborted();
  // The device's worker has no catalogue, so it only names its own failures.
  if (answer.failure === "unsound") throw new Error(say("engine.unsound"));
  if (answer.failure) throw new Error(say("engine.failed"));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {() => unknown} job @returns {Promise<boolean>} false if it throws or rejects */
export async function succeeds(job) {
  try {
    await job();
    return true;
  } catch {
    return false;
  }
}

/** @type {Transport} */
async function overNetwork(name, body, signal) {
  for (const wait of [...RETRY_MILLISECONDS, 0]) {
    let response;
    try {
      response = await fetch(new URL(`api/${name}`, BASE), { method: "POST", body, signal });
      const isJson = response.headers.get("content-type")?.startsWith("application/json");
      if (response.ok) return await (isJson ? response.text() : response.blob());
    } catch {
      signal?.throwIfAborted();
      await pause(wait);
      continue;
    }
    throw new Error(say("page.server-error", { status: response.status }), { cause: "server" });
  }
  throw new Error(say("page.offline"), { cause: "offline" });
}

/** One job at a time: the next cancels the last, so a late answer never shows. @template Value */
export class Task {
  /** What the job is about. */
  key = "";
  waiting = false;
  /** Whether it has been waiting for long enough to show progress. */
  slow = false;
  failure = "";
  /** @type {Value | null} */
  value = null;
  #life = new AbortController();

  /** @param {(failure: string) => void} [failed] is told, for a job whose failure no view shows */
  constructor(failed) {
    this.failed = failed;
  }

  /** @param {(signal: AbortSignal) => Promise<Value>} job @param {string} [key] */
  async run(job, key = "") {
    this.cancel();
    const { signal } = this.#life;
    this.key = key;
    this.waiting = true;
    running.add(this);
    const timer = setTimeout(() => {
      if (signal.aborted) return;
      this.slow = true;
      changed();
    }, SLOW_MILLISECONDS);
    const outcome = await job(signal).then(
      (value) => ({ value }),
      (error) => ({ failure: error.message }),
    );
    clearTimeout(timer);
    if (signal.aborted) return;
    Object.assign(this, outcome, { waiting: false, slow: false });
    running.delete(this);
    if (this.failure) this.failed?.(this.failure);
    changed();
  }

  /** Runs the job unless it has been run for this key. An empty key wants none. @param {string} key @param {(signal: AbortSignal) => Promise<Value>} job */
  follow(key, job) {
    if (key === this.key) return;
    if (key) this.run(job, key);
    else this.cancel();
  }

  /** At the user's wish. It counts as a failure, so that `follow` does not begin it again. */
  stop() {
    const { key } = this;
    this.cancel();
    Object.assign(this, { key, failure: say("page.stopped") });
  }

  /** Also forgets the last outcome, so that `follow` tries again. */
  cancel() {
    this.#life.abort();
    this.#life = new AbortController();
    Object.assign(this, { key: "", waiting: false, slow: false, failure: "", value: null });
    running.delete(this);
    changed();
  }
}

/** For when a page is left. */
export function cancelAll() {
  for (const task of running) task.cancel();
}
