/** This server's fastest times, and this tab's attempts at them. On the device there are none. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch} from "../shared/types.js" */
/** @import {UnsentWin} from "./outbox.js" */
/** @import {Subjects} from "./subjects.js" */
import { ask } from "../shared/server.js";
import { keepNote, recall, recallNote, remember } from "../shared/settings.js";
import { timeText } from "./looks.js";
import { discard, post, waiting } from "./outbox.js";

/** @typedef {{text: string, attempt?: string}} Outcome of a win. It has the attempt while a nickname may matter */

const RETRY_MILLISECONDS = 3000;
const SAME_MILLISECONDS = 2000; // two clocks that differ by less have timed the same thing
const LOCAL = "It is kept in this browser only";
/** Why a win competes for no record. */
const WHY = {
  reloaded: "the page was reloaded during the game",
  elsewhere: "the game was begun in another tab or on an earlier visit, and a record needs one tab from start to finish",
  unheard: "the server did not hear of the game's start",
  forgotten: "the game took over 24 hours, or the server was restarted during it",
};
const UNSENT = "Your win is kept, and is sent as soon as the server takes it. For the record, the server's clock runs until then.";

/** Only ever in memory, so that a reloaded attempt finishes locally. @type {Map<string, Promise<string | null>>} */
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

  /** @param {Shell} shell @param {Subjects} subjects @param {(chart?: string) => void} changed is given the chart whose win has been judged */
  constructor(shell, { charts, progress }, changed) {
    this.served = !shell.host.device;
    this.life = shell.life;
    this.charts = charts;
    this.progress = progress;
    this.changed = changed;
    if (!this.served) return;
    shell.listen("online", () => this.send());
    this.#refresh().then(() => changed(), (error) => shell.notify(error.message));
    this.send();
  }

  /** @param {string} chart @returns {string} empty if there is no record */
  text(chart) {
    const record = this.#best[chart];
    return record ? `Record ${timeText(record.milliseconds)}${record.nickname && ` by ${record.nickname}`}` : "";
  }

  /** Starts the server's clock. @param {string} chart @returns {void} */
  start(chart) {
    if (!this.served) return;
    attempts.set(chart, ask("start", { chart }).then(({ attempt }) => attempt, () => null));
    keepNote(`begun.${chart}`, {}, "sessionStorage");
  }

  /** @param {string} chart @returns {string | undefined} the attempt that a nickname belongs to: a win on its way, or this browser's record */
  nameable(chart) {
    const held = recallNote(`record.${chart}`);
    return this.outcomes.get(chart)?.attempt ?? (held && held.milliseconds === this.#best[chart]?.milliseconds ? held.attempt : undefined);
  }

  /** @param {string} chart @returns {Promise<void>} */
  async withdraw(chart) {
    const attempt = await attempts.get(chart);
    if (attempts.delete(chart) && attempt) await ask("withdraw", { attempt }).catch(() => {}); // it is never finished anyway
  }

  /** @param {string} chart @param {Patch[]} patches @returns {Promise<void>} */
  async finish(chart, patches) {
    if (!this.served) return;
    this.judging.add(chart);
    const attempt = await attempts.get(chart);
    const why = attempts.delete(chart) ? WHY.unheard : recallNote(`begun.${chart}`, "sessionStorage") ? WHY.reloaded : WHY.elsewhere;
    if (attempt) {
      post(chart, attempt, patches);
      await this.send();
    } else this.outcomes.set(chart, { text: `${LOCAL}: ${why}.` });
    this.judging.delete(chart);
    this.changed();
  }

  /** Keeps the nickname at once; `send` tells the server. @param {string} chart @param {string} nickname @returns {void} */
  rename(chart, nickname) {
    const attempt = this.nameable(chart);
    remember("nickname", nickname);
    if (attempt && !waiting(chart)) post(chart, attempt, null);
  }

  /** Sends all that waits, and tries again until it has arrived. @returns {Promise<void>} */
  send() {
    this.#sending = this.#sending.then(async () => {
      clearTimeout(this.#retry);
      for (const { id } of this.charts) {
        const letter = waiting(id);
        if (letter && !this.life.aborted) await this.#deliver(id, letter).catch((error) => this.#postpone(id, letter, error));
      }
    });
    return this.#sending;
  }

  /** @returns {Promise<void>} */
  async #refresh() {
    this.#best = (await ask("records")).records;
  }

  /** @param {string} chart @param {UnsentWin} letter @returns {Promise<void>} */
  async #deliver(chart, { attempt, patches }) {
    const nickname = recall("nickname");
    const { counted, best, milliseconds } = await ask(patches ? "finish" : "rename", { attempt, patches, nickname });
    if (best) keepNote(`record.${chart}`, { attempt, milliseconds });
    await this.#refresh();
    if (this.life.aborted) return; // nobody is left to tell, so the next visit asks again
    if (nickname === recall("nickname")) discard(chart);
    else {
      post(chart, attempt, null);
      this.send();
    }
    if (patches) {
      const text = counted ? `${best ? "A new record on this server! " : ""}${this.#timing(chart, milliseconds)}` : `${LOCAL}: ${WHY.forgotten}.`;
      this.outcomes.set(chart, { text: text.trim(), attempt: best ? attempt : undefined });
    }
    this.changed(patches ? chart : undefined);
  }

  /** @param {string} chart @param {UnsentWin} letter @param {Error} error @returns {void} */
  #postpone(chart, { attempt, patches }, { message, cause }) {
    if (patches) this.outcomes.set(chart, { text: `${cause === "offline" ? "The server cannot be reached." : message} ${UNSENT}`, attempt });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), RETRY_MILLISECONDS);
    this.changed();
  }

  /** Makes the two times one, or says why they differ. @param {string} chart @param {number} milliseconds by the server @returns {string} */
  #timing(chart, milliseconds) {
    const { first } = this.progress.get(chart);
    if (first === null) return "";
    if (Math.abs(first - milliseconds) >= SAME_MILLISECONDS) {
      return `The server timed it from when it heard of the start until the win reached it: ${timeText(milliseconds)}. Your own time stays ${timeText(first)}.`;
    }
    this.progress.retime(chart, milliseconds);
    return "";
  }
}
