/** "Play this" goes on from the player's patches, and replaces a saved game only when told to. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
import { encode, queryOf } from "../shared/link.js";
import { Progress } from "../shared/progress.js";
import { among, holds } from "../shared/puzzle.js";
import { ignoreStrayTaps } from "../shared/taps.js";

/** @param {Session} session @returns {Patch[]} those of the player's patches that no solution keeps */
function mistakes({ answer, work: { played, lesson } }) {
  if (answer?.status !== "unique") {
    const marks = lesson?.stages.find(({ kind }) => kind === "which")?.marks ?? [];
    return marks.map(({ patch }) => patch);
  }
  return played.filter(([top, left, height, width]) =>
    !answer.patches.some((patch) => holds(patch, [top, left]) && holds(patch, [top + height - 1, left + width - 1])));
}

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerPlay(shell, session) {
  const progress = new Progress(() => {}); // the Play page says so itself if it cannot save
  const id = () => session.answer?.chart ?? progress.idOf(encode(session.work.puzzle));
  ignoreStrayTaps(shell, () => "solve");

  /** @type {(carry: boolean) => void} */
  const go = (carry) => {
    const { answer, work: { puzzle, badges, played } } = session;
    if (carry) progress.update(id(), { patches: played, wrong: mistakes(session), assisted: true });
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

  /** The answer whose showing has been noted as help. @type {unknown} */
  let noted = null;
  session.watch(() => {
    const { answer, hinting, work: { lesson, peeked } } = session;
    for (const name of ["play", "more-play"]) shell.find(name).disabled = !answer?.patches.length;
    if (!answer?.patches.length || answer === noted || (hinting && !lesson && !peeked.length)) return;
    noted = answer;
    if (answer.chart || progress.get(id()).opened !== null) progress.update(id(), { assisted: true });
  });
}
