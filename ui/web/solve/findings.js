/** The one thing that the page says now: a doubt, a stage of a hint, a mistake, or the verdict with its fixes. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Doubt} from "../shared/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Reader} from "./reader.js" */
/** @import {Answer, Session} from "./session.js" */
import { html } from "../shared/dom.js";
import { among, cellName, clueAt, contentName } from "../shared/puzzle.js";
import { doubtCard } from "./doubts.js";
import { setCell } from "./editor.js";
import { EDITING } from "./session.js";

/**
 * @typedef {{label: string, detail?: string, click: () => unknown}} Choice
 * @typedef {{tone: string, title: string, text: string, where?: string, choices?: Choice[]}} Finding
 */

/** @type {Record<string, string>} */
const LESSON_TONES = { mistake: "bad", conflict: "bad", finished: "good", undecided: "warn" };

export class Findings {
  /** What was last drawn, so that a button is not replaced under a finger. @type {Record<string, unknown>} */
  #drawn = {};

  /** @param {Shell} shell @param {Session} session @param {Coach} coach @param {Reader} reader */
  constructor(shell, session, coach, reader) {
    this.shell = shell;
    this.session = session;
    this.coach = coach;
    this.reader = reader;
    session.watch(() => this.#render());
  }

  /** @returns {void} */
  #render() {
    const { shell, session, session: { work, answer, failure } } = this;
    const coaching = this.#coaching();
    const finding = coaching ?? this.#verdict();
    const doubt = this.#doubt(Boolean(coaching));
    const choices = [...(finding.choices ?? [])];
    if (work.doubts.length) choices.unshift({ label: "Check the reading", click: () => session.view({ tool: "doubts" }) });
    if (!coaching && session.tool === "coach" && this.reader.mayHoldMore) choices.push({ label: "Look for more boards", click: () => this.reader.lookForMore() });

    const pending = failure ? "error" : work.puzzle.clues.length ? "waiting" : "empty";
    const status = answer?.status === "unique" && work.doubts.length ? "doubtful" : answer?.unaccounted ? "incomplete" : answer?.status;
    Object.assign(shell.find("verdict").dataset, { status: status ?? pending, tone: doubt ? "warn" : finding.tone });
    shell.find("finding").hidden = Boolean(doubt);
    shell.find("doubts").hidden = !doubt;
    for (const part of /** @type {const} */ (["title", "text", "where"])) {
      const element = shell.find(`verdict-${part}`);
      if (element.textContent !== (finding[part] ?? "")) element.textContent = finding[part] ?? "";
    }
    const buttons = JSON.stringify(choices);
    if (buttons !== this.#drawn.buttons) {
      shell.find("fixes").replaceChildren(...choices.map(({ label, detail, click }) =>
        html("button", { click }, label, detail && html("span", { class: "soft" }, ` ${detail}`))));
    }
    if (doubt !== this.#drawn.doubt || work.puzzle !== this.#drawn.puzzle) {
      shell.find("doubts").replaceChildren(...(doubt ? doubtCard(session, doubt, () => this.reader.adjust()) : []));
    }
    this.#drawn = { buttons, doubt, puzzle: work.puzzle };
  }

  /** A doubt comes unasked unless there is something more pressing. @param {boolean} coaching @returns {Doubt | undefined} */
  #doubt(coaching) {
    const { tool, selected, answer, failure, work: { doubts } } = this.session;
    if (tool === "clues") return doubts.find(({ row, col }) => row === selected?.[0] && col === selected?.[1]);
    const calm = tool === "coach" && !coaching && !failure && answer?.patches.length;
    return tool === "doubts" || calm ? doubts[0] : undefined;
  }

  /** @returns {Finding | null} */
  #coaching() {
    const { coach, coach: { stage, alarm }, session: { hinting, tool, work: { lesson, played } } } = this;
    if (coach.failure) return { tone: "bad", title: "No hint came", text: coach.failure, choices: [{ label: "Try again", click: () => coach.retry() }] };
    if (stage && lesson) {
      const { kind, title, text, where } = stage;
      // Here the patch is off already.
      if (kind === "remove") return { tone: "hint", title: "Now in your game", text, where };
      return { tone: LESSON_TONES[lesson.state] ?? "hint", title, text, where };
    }
    if (alarm && !hinting) {
      const [verdict, which] = alarm.stages;
      return { tone: "bad", title: verdict.title, text: `${verdict.text} ${which.text}`, where: which.where };
    }
    if (coach.waiting) return { tone: "plain", title: played.length ? "Checking your patches…" : "Thinking…", text: "" };
    if (tool !== "patches") return null;
    return { tone: "plain", title: "Your patches", text: "Make the board match your game. They are checked when you are done." };
  }

  /** @returns {Finding} */
  #verdict() {
    const { session, session: { answer, failure, hinting, work: { puzzle } } } = this;
    if (!puzzle.clues.length) return { tone: "plain", title: "An empty board", text: "Choose a cell, and type its clue." };
    if (failure) return { tone: "bad", title: "No answer came", text: failure, choices: [{ label: "Try again", click: () => session.solve() }] };
    if (!answer) return { tone: "plain", title: "Solving…", text: "" };
    const { status, message, unaccounted } = answer;
    if (unaccounted) {
      const text = `${unaccounted} ${unaccounted === 1 ? "cell is" : "cells are"} still unaccounted for.`;
      return { tone: "plain", title: "Keep going", text, choices: [{ label: "That is all: find the error", click: () => session.solve(0, true) }] };
    }
    if (status === "none") return this.#unsolvable(answer);
    if (status === "timeout") return { tone: "warn", title: "Not decided", text: message };
    if (status === "multiple") return { tone: "warn", title: "Several solutions", text: hinting ? message : `${message} Dashes show the other one.` };
    if (!hinting) return { tone: "good", title: "Solved", text: `${this.#praise(answer)}${withoutHeading(message)}` };
    const text = EDITING.includes(session.tool) ? "" : "Nothing is revealed yet. Ask for a hint, or tap a clue to see just its patch.";
    return { tone: "good", title: "It has one solution", text };
  }

  /** The buttons and the marks show what the message's advice lists, so only a screen reader gets that. @param {Answer} answer @returns {Finding} */
  #unsolvable({ message, fixes }) {
    const [cause, advice] = withoutHeading(message).split("; ");
    const words = fixes.length && advice ? { text: `${cause}. One change would mend it:`, where: advice } : { text: withoutHeading(message) };
    return { tone: "bad", title: "No solution", ...words, choices: fixes.map((fix) => this.#fix(fix)) };
  }

  /** Whoever came to find a mistake is told that there is none. @param {Answer} answer the only solution @returns {string} */
  #praise({ patches }) {
    const { played, doubts, lesson } = this.session.work;
    if (!played.length || doubts.length) return "";
    if (!played.every((patch) => among(patches, patch))) return lesson?.state === "next" ? "No mistake so far: what is dashed only has to grow. " : "";
    return played.length === 1 ? "Your patch is right. " : `Your ${played.length} patches are right. `;
  }

  /** @param {Answer["fixes"][number]} fix @returns {Choice} */
  #fix({ row, col, clue }) {
    const before = clueAt(this.session.work.puzzle, [row, col]);
    const label = !before ? `Add ${contentName(clue)}` : !clue ? `Remove ${contentName(before)}` : `${contentName(before)} → ${contentName(clue)}`;
    return { label, detail: `at ${cellName([row, col])}`, click: () => setCell(this.session, [row, col], clue) };
  }
}

/** The title says it already. @param {string} message such as "Solved: this is…" @returns {string} */
function withoutHeading(message) {
  return message.replace(/^(?:Solved|No solution): (.)/, (_, first) => first.toUpperCase());
}
