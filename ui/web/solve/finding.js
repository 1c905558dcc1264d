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

/** @typedef {{tone?: string, title: string, text?: string, where?: string, note?: string, offer?: Action}} Finding `where` is for a screen reader */

/** @type {Record<string, string>} */
const LESSON_TONES = { mistake: "bad", conflict: "bad", finished: "good", undecided: "warn" };
/** @type {Record<string, string>} */
const WORK_TONES = { wrong: "bad", unsure: "warn", done: "good", "right-so-far": "good" };

/** @param {Session} session @returns {string} how the clues stand, in a word */
export function statusOf({ answer, work, verdicts }) {
  if (!answer && verdicts.task.failure) return "error";
  if (!answer) return work.puzzle.clues.length ? "waiting" : "empty";
  if (answer.status === "unique" && work.doubts.length) return "doubtful";
  return answer.unaccounted ? "incomplete" : answer.status;
}

/** @param {Session} session @param {Coach} coach @returns {Finding} */
export function findingOf(session, coach) {
  const { doc, work, judgement, tool, unseen, followed } = session;
  if (tool === "patches") {
    const text = work.unread.length ? say("editor.draw-unread") : say("editor.match-game");
    return { title: say("editor.patches-title"), text };
  }
  const apart = doc.hints && hasTried(doc.now); // the board shows more than the person's own work
  const unsure = coach.finished && judgement?.work === "unsure" && judgement.work_text;
  const own = apart && (judgement?.work === "wrong" ? say("coach.still-wrong") : unsure);
  const stale = unseen && followed === doc.id && say("watch.last-seen");
  return { ...(hintFinding(session, coach) ?? verdictFinding(session)), note: sentences(own, stale) };
}

/** @param {Session} session @param {Coach} coach @returns {Finding | null} */
function hintFinding({ work, answer }, coach) {
  const { stage, lesson, task } = coach;
  if (coach.deferred) return { title: say("watch.hint-waits"), text: say("watch.hint-waits-text") };
  if (task.failure)
    return { tone: "bad", title: say("coach.failed"), text: task.failure, offer: [say("page.try-again"), () => coach.fetch()] };
  if (!stage || !lesson || !answer)
    return task.waiting ? { title: hasMarks(work) ? say("finding.checking") : say("coach.thinking") } : null;
  const { kind, title, text, where } = stage;
  if (kind === "remove") return { tone: "hint", title: say("coach.your-turn"), text, where }; // here it is off already
  const tone = LESSON_TONES[lesson.state] ?? "hint";
  return { tone: kind === "verdict" && work.unread.length && tone !== "bad" ? "warn" : tone, title, text, where };
}

/** @param {Session} session @returns {Finding} */
function verdictFinding(session) {
  const { answer, judgement, verdicts, work } = session;
  const { puzzle } = work;
  const { hints, id } = session.doc;
  const { failure } = verdicts.task;
  if (!puzzle.clues.length) return { title: say("finding.empty"), text: say("finding.empty-text") };
  if (failure)
    return { tone: "bad", title: say("finding.failed"), text: failure, offer: [say("page.try-again"), () => verdicts.task.cancel()] };
  if (!answer) return { title: say("finding.solving") };
  const { status, message, unaccounted } = answer;
  if (unaccounted) {
    const text = say("finding.incomplete-text", { count: unaccounted });
    return { title: say("finding.incomplete"), text, offer: [say("finding.no-more-clues"), () => verdicts.whole.add(codeOf(puzzle))] };
  }
  if (status === "none") return { tone: "bad", title: say("finding.none"), text: answer.clues_text, where: answer.clues_advice };
  const clues = status === "multiple" && !hints ? sentences(message, say("finding.rival")) : answer.clues_text;
  if (answer.patches.length && session.silent) {
    const told = recall("tell") && session.followed === id;
    const text = told ? say("watch.will-tell") : say("watch.silent");
    return { title: drawnText(work.played.length, puzzle), text };
  }
  if (answer.patches.length && hasMarks(work)) {
    if (!judgement?.work) return { title: say("finding.checking") };
    const { work: word, work_title: title, work_text: text, mistakes, stray_walls: walls } = judgement;
    const places = hints ? "" : [...new Set([...mistakes, ...walls.map(across)].map(cellName))].join("; ");
    const more = word !== "wrong" && (status !== "unique" || (!hints && word === "right-so-far")) && clues;
    return { tone: WORK_TONES[word], title, text: sentences(text, more), where: places && say("finding.where", { places }) };
  }
  if (status === "timeout") return { tone: "warn", title: say("finding.timeout"), text: message };
  if (status === "multiple") return { tone: "warn", title: say("finding.several"), text: clues };
  if (!hints) return { tone: "good", title: say("solution.title"), text: clues };
  const text = session.editing ? "" : say("finding.unique-text");
  return { tone: "good", title: say("finding.unique"), text };
}
