/** The dialogs that talk to the server: a win with its record, and a new random puzzle. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Puzzle} from "../shared/types.js" */
/** @import {Table} from "./table.js" */
import { ask } from "../shared/server.js";
import { recall } from "../shared/settings.js";
import { timeText } from "./looks.js";

/** @param {Shell} shell @param {Table} table @param {boolean} replay @returns {Promise<void>} */
export async function celebrate(shell, table, replay) {
  const { progress, records, game, subject: { id, difficulty } } = table;
  const { first } = progress.get(id);
  const line = shell.find("won-record");
  const timed = first === null ? "Solved with help, so no time is kept." : `Your time is ${timeText(first)}.`;
  const practice = `That was practice${first === null ? "" : `; your first time of ${timeText(first)} stands`}.`;
  shell.find("won-text").textContent = replay ? practice : timed;
  shell.find("next").textContent = difficulty ? "Next chart" : "New puzzle";
  shell.find("naming").hidden = true;
  line.textContent = records.text(id);
  shell.open("won");
  if (replay || first === null || !difficulty) return;

  /** @type {(error: Error) => unknown} */
  const fail = (error) => (line.textContent = `Your time is kept in this browser. ${error.message}`);
  shell.find("naming").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    records.rename(shell.find("nickname").value).then(() => {
      line.textContent = records.text(id);
      table.render();
    }, fail);
  };
  await records.finish(id, game.patches).then(({ counted, best }) => {
    const local = "It is kept in this browser only: a record needs one visit, under 24 hours, with no reload.";
    line.textContent = best ? `A new record on this server! ${records.text(id)}` : counted ? records.text(id) : local;
    shell.find("naming").hidden = !best;
    shell.find("nickname").value = recall("nickname");
    table.render();
  }, fail);
}

/** @param {Shell} shell @param {(puzzle: Puzzle) => void} play @returns {void} */
export function offerRandom(shell, play) {
  const form = shell.find("new-form");
  const status = shell.find("new-status");
  let request = new AbortController();
  shell.find("new").addEventListener("close", () => request.abort());
  form.addEventListener("submit", async (/** @type {Event} */ event) => {
    event.preventDefault();
    request.abort();
    const { signal } = (request = new AbortController());
    const { game, rows, cols, difficulty } = Object.fromEntries(new FormData(form));
    status.textContent = "Making a puzzle…";
    try {
      const { puzzle } = await ask("generate", { game, size: [Number(rows), Number(cols)], difficulty }, signal);
      status.textContent = "";
      shell.dialog?.close();
      play(puzzle);
    } catch (error) {
      status.textContent = signal.aborted ? "" : /** @type {Error} */ (error).message;
    }
  });
}
