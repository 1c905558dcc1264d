/** This server's fastest times, and this tab's attempts at them. On the device there are none. */

/** @import {Patch} from "../core/types.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Subject} from "./subjects.js" */
import { changed } from "../core/changes.js";
import { timeText } from "../core/names.js";
import { complain } from "../core/notices.js";
import { ask } from "../core/requests.js";
import { say, sentences } from "../core/words.js";
import { progressOf, retime } from "../storage/progress.js";
import { keepNote, recall, recallNote, remember } from "../storage/store.js";

/** @typedef {{attempt: string, patches: Patch[] | null}} UnsentWin with no patches, only the nickname is news. It outlasts a reload */
/** @typedef {{text: string, attempt?: string}} Outcome of a win. It has the attempt while a nickname may matter */

const RETRY_MILLISECONDS = 3000;
const SAME_MILLISECONDS = 2000; // two clocks that differ by less have timed the same thing

/** @param {string} chart @returns {UnsentWin | null} */
const waiting = (chart) => recallNote(`unsent.${chart}`);

/** @param {string} chart @param {UnsentWin | null} win */
const post = (chart, win) => keepNote(`unsent.${chart}`, win);

/** @param {string} why a win competes for no record @returns {string} */
const local = (why) => sentences(say("record.local"), why);

/** Only ever in memory, so that a reloaded attempt finishes locally. @type {Map<string, Promise<{attempt: string} | null>>} */
const attempts = new Map();

export class Records {
  /** The charts whose wins are on their way. @type {Set<string>} */
  judging = new Set();
  /** By chart. @type {Map<string, Outcome>} */
  outcomes = new Map();
  /** @type {Record<string, {milliseconds: number, nickname: string}>} */
  #best = {};
  #sending = Promise.resolve();
  #retry = 0;

  /** @param {Shell} shell @param {Subject[]} charts @param {(chart: Subject, text: string) => void} judged is told of a win that was sent */
  constructor(shell, charts, judged) {
    this.served = !shell.host.device;
    this.life = shell.life;
    this.charts = charts;
    this.judged = judged;
    if (!this.served) return;
    shell.listen("online", () => this.send());
    this.#refresh().catch(complain);
    this.send();
  }

  /** @param {string} chart @returns {string} empty if there is no record */
  text(chart) {
    const record = this.#best[chart];
    if (!record) return "";
    const time = timeText(record.milliseconds);
    return record.nickname ? say("record.named", { time, name: record.nickname }) : say("record.unnamed", { time });
  }

  /** Starts the server's clock. @param {string} chart */
  start(chart) {
    if (!this.served) return;
    const answer = ask("start", { chart }).catch(() => null);
    attempts.set(chart, answer);
    keepNote(`begun.${chart}`, {}, "sessionStorage");
  }

  /** @param {string} chart @returns {string | undefined} the attempt that a nickname belongs to: a win on its way, or this browser's record */
  nameable(chart) {
    const held = recallNote(`record.${chart}`);
    return this.outcomes.get(chart)?.attempt ?? (held && held.milliseconds === this.#best[chart]?.milliseconds ? held.attempt : undefined);
  }

  /** @param {string} chart @returns {Promise<void>} */
  async withdraw(chart) {
    const started = await attempts.get(chart);
    if (attempts.delete(chart) && started) await ask("withdraw", started).catch(() => {}); // it is never finished anyway
  }

  /** @param {string} chart @param {Patch[]} patches @returns {Promise<void>} */
  async finish(chart, patches) {
    if (!this.served) return;
    this.judging.add(chart);
    const started = await attempts.get(chart);
    const earlier = recallNote(`begun.${chart}`, "sessionStorage") ? say("record.reloaded") : say("record.begun-elsewhere");
    const why = attempts.delete(chart) ? say("record.start-unheard") : earlier;
    if (started) {
      post(chart, { attempt: started.attempt, patches });
      await this.send();
    } else this.outcomes.set(chart, { text: local(why) });
    this.judging.delete(chart);
    changed();
  }

  /** Keeps the nickname at once; `send` tells the server. @param {string} chart @param {string} nickname */
  rename(chart, nickname) {
    const attempt = this.nameable(chart);
    remember("nickname", nickname);
    if (attempt && !waiting(chart)) post(chart, { attempt, patches: null });
  }

  /** Sends all that waits, and tries again until it has arrived. @returns {Promise<void>} */
  send() {
    this.#sending = this.#sending.then(async () => {
      clearTimeout(this.#retry);
      for (const chart of this.served ? this.charts : []) {
        const win = waiting(chart.id);
        if (win && !this.life.aborted) await this.#deliver(chart, win).catch((error) => this.#postpone(chart.id, win, error));
      }
    });
    return this.#sending;
  }

  /** @returns {Promise<void>} */
  async #refresh() {
    this.#best = (await ask("records")).records;
    changed();
  }

  /** @param {Subject} subject @param {UnsentWin} win */
  async #deliver(subject, { attempt, patches }) {
    const chart = subject.id;
    const nickname = recall("nickname");
    const { counted, best, milliseconds } = await ask(patches ? "finish" : "rename", { attempt, patches, nickname });
    if (best) keepNote(`record.${chart}`, { attempt, milliseconds });
    await this.#refresh();
    if (this.life.aborted) return; // nobody is left to tell, so the next visit asks again
    if (nickname === recall("nickname")) post(chart, null);
    else {
      post(chart, { attempt, patches: null });
      this.send();
    }
    if (patches) {
      const text = counted ? sentences(best && say("record.new"), this.#timing(chart, milliseconds)) : local(say("record.expired"));
      this.outcomes.set(chart, { text, attempt: best ? attempt : undefined });
      if (text) this.judged(subject, text);
    }
    changed();
  }

  /** @param {string} chart @param {UnsentWin} win @param {Error} error */
  #postpone(chart, { attempt, patches }, { message, cause }) {
    const why = cause === "offline" ? say("record.offline") : message;
    if (patches) this.outcomes.set(chart, { text: sentences(why, say("record.unsent")), attempt });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), RETRY_MILLISECONDS);
    changed();
  }

  /** Makes the two times one, or says why they differ. @param {string} chart @param {number} milliseconds by the server @returns {string} */
  #timing(chart, milliseconds) {
    const { first } = progressOf(chart);
    if (first === null) return "";
    if (Math.abs(first - milliseconds) >= SAME_MILLISECONDS) {
      return say("record.other-time", { theirs: timeText(milliseconds), time: timeText(first) });
    }
    retime(chart, milliseconds);
    return "";
  }
}
