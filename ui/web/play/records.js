/** This server's fastest times, and this tab's attempts at them. */

/** @import {Patch} from "../shared/types.js" */
import { ask } from "../shared/server.js";
import { recall, remember } from "../shared/settings.js";
import { timeText } from "./looks.js";

/** Only ever in memory, so that a reloaded attempt finishes locally. @type {Map<string, Promise<string | null>>} */
const attempts = new Map();

export class Records {
  /** @type {Record<string, {milliseconds: number, nickname: string}>} */
  #best = {};
  #holder = "";

  /** @returns {Promise<void>} */
  async refresh() {
    this.#best = (await ask("records")).records;
  }

  /** @param {string} chart @returns {string} empty if there is no record */
  text(chart) {
    const record = this.#best[chart];
    return record ? `Record ${timeText(record.milliseconds)}${record.nickname && ` by ${record.nickname}`}` : "";
  }

  /** Starts the server's clock. @param {string} chart @returns {void} */
  start(chart) {
    attempts.set(chart, ask("start", { chart }).then(({ attempt }) => attempt, () => null));
  }

  /** @param {string} chart @returns {Promise<string | null>} the attempt, which is no longer this tab's to finish */
  async take(chart) {
    const attempt = attempts.get(chart) ?? null;
    attempts.delete(chart);
    return attempt;
  }

  /** @param {string} chart @param {Patch[]} patches @returns {Promise<{counted: boolean, best: boolean}>} */
  async finish(chart, patches) {
    const attempt = await this.take(chart);
    if (!attempt) return { counted: false, best: false };
    const outcome = await ask("finish", { attempt, patches, nickname: recall("nickname") });
    this.#holder = attempt;
    await this.refresh();
    return outcome;
  }

  /** Names the record that was just set. @param {string} nickname @returns {Promise<void>} */
  async rename(nickname) {
    remember("nickname", nickname);
    await ask("rename", { attempt: this.#holder, nickname });
    await this.refresh();
  }
}
