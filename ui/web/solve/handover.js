/** Patches go to the Play page and come from it. A saved game is replaced only when that is asked for. */

/** @import {App} from "./page.js" */
import { codeOf, queryOf } from "../core/link.js";
import { among, onBoard } from "../core/puzzle.js";
import { marksKey, NO_MARKS, triedOf } from "../core/puzzle-state.js";
import { mistakesIn } from "../core/walker.js";
import { say } from "../core/words.js";
import { h } from "../shell/view.js";
import { idOf, noteHelp, progressOf, updateProgress } from "../storage/progress.js";

/** The answers whose showing has been noted as help. @type {WeakSet<object>} */
const noted = new WeakSet();

/** "Open in the solver" names its game in the address. @param {App} app */
export function takeGame({ shell, session, editor }) {
  const game = shell.query.get("game");
  if (!game || session.screen !== "puzzle" || progressOf(game).opened === null) return;
  const played = updateProgress(game, { assisted: true }).patches.filter((patch) => onBoard(session.work.puzzle, patch));
  const marks = { ...NO_MARKS, played };
  if (marksKey(marks) !== marksKey(triedOf(session.doc.now))) editor.mark(marks);
}

/** A solution or a hint that shows is help for a game of that puzzle. @param {App} app */
export function noteShown({ session: { screen, answer, doc, work } }) {
  if (screen !== "puzzle" || !answer?.patches.length || noted.has(answer) || (doc.hints && !doc.now.lesson)) return;
  noted.add(answer);
  noteHelp(codeOf(work.puzzle), answer.chart);
}

/** @param {App} app */
export function playThis({ shell, session: { answer, judgement, doc, work }, coach: { lesson } }) {
  const { puzzle, played } = doc.hints ? triedOf(doc.now) : work;
  const id = answer?.chart ?? idOf(codeOf(puzzle));
  const atOdds = lesson?.state === "conflict" && lesson.stages.find(({ kind }) => kind === "which");
  const wrong = atOdds ? mistakesIn(atOdds) : (judgement?.mistakes ?? []);
  const go = (/** @type {boolean} */ carry) => {
    if (carry)
      updateProgress(id, { patches: played, wrong: doc.quiet && !lesson ? [] : wrong, moved: Date.now(), assisted: played.length > 0 });
    shell.go("play", answer?.chart ? `chart=${answer.chart}` : queryOf(work));
  };
  const replace = played.length ? say("begun.replace") : say("begun.clear");
  const body = () =>
    h(
      "div.menu",
      h("p", say("begun.text")),
      shell.item(say("begun.keep"), () => go(false)),
      shell.item(replace, () => go(true), { id: "begun-replace" }),
    );
  if (progressOf(id).patches.every((patch) => among(played, patch))) go(played.length > 0);
  else shell.open({ id: "begun", title: () => say("begun.title"), body });
}
