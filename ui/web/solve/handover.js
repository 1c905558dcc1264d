/** "Play this" goes on from the player's patches, and replaces a saved game only when told to. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Session} from "./session.js" */
import { encode, queryOf } from "../shared/link.js";
import { Progress } from "../shared/progress.js";
import { among } from "../shared/puzzle.js";

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerPlay(shell, session) {
  const progress = new Progress(() => {}); // the Play page says so itself if it cannot save
  const id = () => session.answer?.chart ?? encode(session.work.puzzle);

  /** @type {(carry: boolean) => void} */
  const go = (carry) => {
    const { answer, work: { puzzle, badges, played } } = session;
    if (carry) progress.update(id(), { patches: played, assisted: true });
    shell.dialog?.close();
    shell.go("play", answer?.chart ? `chart=${answer.chart}` : queryOf(puzzle, badges));
  };
  for (const name of ["play", "more-play"]) {
    shell.click(name, () => {
      const { played } = session.work;
      if (played.length && !progress.get(id()).patches.every((patch) => among(played, patch))) shell.open("begun");
      else go(played.length > 0);
    });
  }
  shell.click("begun-keep", () => go(false));
  shell.click("begun-replace", () => go(true));

  session.watch(() => {
    const { answer, hinting, work: { lesson, peeked } } = session;
    for (const name of ["play", "more-play"]) shell.find(name).disabled = !answer?.patches.length;
    if (answer?.chart && (!hinting || lesson || peeked.length)) progress.update(answer.chart, { assisted: true });
  });
}
