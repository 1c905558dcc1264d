/** Patches go to the Play page and come from it. A saved game is replaced only when that is asked for. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
import { queryOf } from "../shared/link.js";
import { Progress } from "../shared/progress.js";
import { among, onBoard } from "../shared/puzzle.js";
import { codeOf } from "./puzzle-state.js";

const progress = new Progress(() => {}); // the Play page says so itself if it cannot save

/** @param {Session} session @returns {Patch[]} those of the player's patches that cannot stay */
function mistakes({ judgement, work: { lesson } }) {
  const atOdds = lesson?.state === "conflict" ? lesson.stages.find(({ kind }) => kind === "which")?.marks : null;
  return atOdds?.filter(({ kind }) => kind === "mistake").map(({ patch }) => patch) ?? judgement?.mistakes ?? [];
}

/** "Open in the solver" names its game in the address. @param {Shell} shell @param {Session} session @returns {void} */
export function takeGame(shell, session) {
  const game = shell.query.get("game");
  if (!game || session.screen !== "puzzle" || progress.get(game).opened === null) return;
  const { puzzle, played } = session.work;
  const patches = progress.get(game).patches.filter((patch) => onBoard(puzzle, patch));
  progress.update(game, { assisted: true });
  if (String(patches.toSorted()) !== String(played.toSorted())) session.edit({ played: patches, walls: [], unread: [] });
}

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerPlay(shell, session) {
  const id = () => session.answer?.chart ?? progress.idOf(codeOf(session.work));

  /** @type {(carry: boolean) => void} */
  const go = (carry) => {
    const { answer, work: { puzzle, badges, played } } = session;
    if (carry) progress.update(id(), { patches: played, wrong: mistakes(session), moved: Date.now(), assisted: played.length > 0 });
    shell.dialog?.close();
    shell.go("play", answer?.chart ? `chart=${answer.chart}` : queryOf(puzzle, badges));
  };
  shell.click("play", () => {
    const { played } = session.work;
    shell.find("begun-replace").textContent = played.length ? "Replace it with these patches" : "Replace it with an empty board";
    if (progress.get(id()).patches.every((patch) => among(played, patch))) go(played.length > 0);
    else shell.open("begun");
  });
  shell.click("begun-keep", () => go(false));
  shell.click("begun-replace", () => go(true));

  /** The answer whose showing has been noted as help. @type {unknown} */
  let noted = null;
  session.watch(() => {
    const { screen, answer, hinting, work: { lesson } } = session;
    shell.find("play").disabled = !answer?.patches.length;
    if (screen !== "puzzle" || !answer?.patches.length || answer === noted || (hinting && !lesson)) return;
    noted = answer;
    progress.noteHelp(answer.chart, codeOf(session.work));
  });
}
