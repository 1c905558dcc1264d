/** The one thing that the page says now: a stage of a hint, how the player's work stands, or the verdict on the clues. */

/** @import {Action} from "../core/notices.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Session} from "./session.js" */
import { codeOf } from "../core/link.js";
import { cellName, drawnText } from "../core/names.js";
import { across } from "../core/puzzle.js";
import { hasMarks, hasTried } from "../core/puzzle-state.js";
import { say, sentences } from "../core/words.js";
import { recall } from "../storage/store.js";

/** @typedef {{tone: string, title: string, text?: string, where?: string, note?: string, choices?: Action[]}} Finding `where` is for a screen reader */

/** @type {Record<string, string>} */
const LESSON_TONES = { mistake: "bad", conflict: "bad", finished: "good", undecided: "warn" };
/** @type {Record<string, string>} */
const WORK_TONES = { wrong: "bad", unsure: "warn", done: "good", "right-so-far": "good" };

/** @param {Session} session @returns {string} how the clues stand, in a word */
export function statusOf({ answer, work, verdicts }) {
  if (!answer) return verdicts.task.failure ? "error" : work.puzzle.clues.length ? "waiting" : "empty";
  return answer.status === "unique" && work.doubts.length ? "doubtful" : answer.unaccounted ? "incomplete" : answer.status;
}

/** @param {Session} session @param {Coach} coach @returns {Finding} */
export function findingOf(session, coach) {
  const { doc, work, judgement, tool, unseen, followed } = session;
  if (tool === "patches") {
    const text = work.unread.length ? say("page.draw-what-you") : say("page.make-board-match");
    return { tone: "plain", title: say("page.your-patches"), text };
  }
  const apart = doc.hints && hasTried(doc.now); // the board shows more than the person's own work
  const own =
    apart &&
    (judgement?.work === "wrong" ? say("page.your-own-work") : coach.finished && judgement?.work === "unsure" && judgement.work_text);
  const stale = unseen && followed === doc.id && say("page.board-out-view");
  return { ...(hintFinding(session, coach) ?? verdictFinding(session)), note: sentences(own, stale) };
}

/** @param {Session} session @param {Coach} coach @returns {Finding | null} */
function hintFinding({ work, answer }, coach) {
  const { stage, lesson, task } = coach;
  if (coach.deferred) return { tone: "plain", title: say("page.waiting-for-board"), text: say("page.bring-it-back") };
  if (task.failure)
    return { tone: "bad", title: say("page.no-hint-came"), text: task.failure, choices: [[say("page.try-again"), () => coach.fetch()]] };
  if (!stage || !lesson || !answer)
    return task.waiting ? { tone: "plain", title: hasMarks(work) ? say("page.checking-your-patches") : say("page.thinking") } : null;
  const { kind, title, text, where } = stage;
  if (kind === "remove") return { tone: "hint", title: say("page.now-on-your"), text, where }; // here it is off already
  const tone = LESSON_TONES[lesson.state] ?? "hint";
  return { tone: kind === "verdict" && work.unread.length && tone !== "bad" ? "warn" : tone, title, text, where };
}

/** @param {Session} session @returns {Finding} */
function verdictFinding(session) {
  const { answer, judgement, verdicts, work } = session;
  const { puzzle } = work;
  const { hints, id } = session.doc;
  const { failure } = verdicts.task;
  if (!puzzle.clues.length) return { tone: "plain", title: say("page.an-empty-board"), text: say("page.choose-cell-and") };
  if (failure)
    return {
      tone: "bad",
      title: say("page.no-answer-came"),
      text: failure,
      choices: [[say("page.try-again"), () => verdicts.task.cancel()]],
    };
  if (!answer) return { tone: "plain", title: say("page.solving") };
  const { status, message, unaccounted } = answer;
  if (unaccounted) {
    const text = say("page.count-cells-still", { count: unaccounted });
    return {
      tone: "plain",
      title: say("page.keep-going"),
      text,
      choices: [[say("page.that-all-find"), () => verdicts.whole.add(codeOf(puzzle))]],
    };
  }
  if (status === "none") return { tone: "bad", title: say("page.no-solution"), text: answer.clues_text, where: answer.clues_advice };
  const clues = status === "multiple" && !hints ? sentences(message, say("page.dashes-show-other")) : answer.clues_text;
  if (answer.patches.length && session.silent) {
    const told = recall("tell") && session.followed === id;
    const text = told ? say("page.you-will-be") : say("page.nothing-said-until");
    return { tone: "plain", title: drawnText(work.played.length, puzzle), text };
  }
  if (answer.patches.length && hasMarks(work)) {
    if (!judgement?.work) return { tone: "plain", title: say("page.checking-your-patches") };
    const { work: word, work_title: title, work_text: text, mistakes, stray_walls: walls } = judgement;
    const places = hints ? "" : [...new Set([...mistakes, ...walls.map(across)].map(cellName))].join("; ");
    const more = word !== "wrong" && (status !== "unique" || (!hints && word === "right-so-far")) && clues;
    return { tone: WORK_TONES[word] ?? "plain", title, text: sentences(text, more), where: places && say("page.see-places", { places }) };
  }
  if (status === "timeout") return { tone: "warn", title: say("page.not-decided"), text: message };
  if (status === "multiple") return { tone: "warn", title: say("page.several-solutions"), text: clues };
  if (!hints) return { tone: "good", title: say("page.the-solution"), text: clues };
  const text = session.editing ? "" : say("page.ask-for-hint");
  return { tone: "good", title: say("page.it-one-solution"), text };
}
