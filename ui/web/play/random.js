/** The dialog that asks for a random puzzle. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Badges, Puzzle} from "../shared/types.js" */
import { allBadges } from "../shared/badges.js";
import { ask } from "../shared/server.js";

/** @param {Shell} shell @param {(puzzle: Puzzle, badges: Badges) => void} play @returns {void} */
export function offerRandom(shell, play) {
  const form = shell.find("new-form");
  const status = shell.find("new-status");
  let request = new AbortController();
  shell.find("new").addEventListener("close", () => request.abort());
  form.addEventListener("submit", async (/** @type {Event} */ event) => {
    event.preventDefault();
    request.abort();
    request = new AbortController();
    const { signal } = request;
    const { game, rows, cols, difficulty } = Object.fromEntries(new FormData(form));
    status.textContent = "Making a puzzle…";
    try {
      const { puzzle } = await ask("generate", { game, size: [Number(rows), Number(cols)], difficulty }, signal);
      status.textContent = "";
      shell.dialog?.close();
      play(puzzle, game === "patches" ? allBadges(puzzle) : {});
    } catch (error) {
      status.textContent = signal.aborted ? "" : /** @type {Error} */ (error).message;
    }
  });
}
