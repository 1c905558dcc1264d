/** The one thing that the page says now: a doubt, a stage of a hint, how the player's work stands, or the verdict with its fixes. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Doubt} from "../shared/types.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Marker} from "./marking.js" */
/** @import {Reader} from "./reader.js" */
/** @import {Session} from "./session.js" */
/** @import {Answer} from "./verdicts.js" */
import { html } from "../shared/dom.js";
import { across, cellName, clueAt, contentName } from "../shared/puzzle.js";
import { casesLabel, showCases } from "../shared/reasons.js";
import { doubtCard } from "./doubts.js";
import { cropOf } from "./picture-store.js";
import { sceneOf } from "./scene.js";
import { EDITING } from "./session.js";
import { hasMarks, settingCell } from "./puzzle-state.js";

/**
 * @typedef {{label: string, detail?: string, click: () => unknown}} Choice
 * @typedef {{tone: string, title: string, text: string, where?: string, choices?: Choice[]}} Finding
 */

/** @type {Record<string, string>} */
const LESSON_TONES = { mistake: "bad", conflict: "bad", finished: "good", undecided: "warn" };
/** @type {Record<string, string>} */
const WORK_TONES = { wrong: "bad", unsure: "warn", done: "good", "right-so-far": "good" };

export class Findings {
  /** What was last drawn, so that a button is not replaced under a finger. @type {Record<string, unknown>} */
  #drawn = {};

  /** @param {Shell} shell @param {Session} session @param {Coach} coach @param {Reader} reader @param {Marker} marker */
  constructor(shell, session, coach, reader, marker) {
    this.shell = shell;
    this.session = session;
    this.coach = coach;
    this.reader = reader;
    this.marker = marker;
    session.watch(() => this.#render());
  }

  /** @returns {void} */
  #render() {
    const { shell, session, session: { work, answer, judgement, verdicts: { failure } } } = this;
    const coaching = this.#coaching();
    const finding = coaching ?? this.#verdict();
    const doubt = this.#doubt(Boolean(coaching));
    const choices = [...(finding.choices ?? [])];
    if (work.doubts.length) choices.unshift({ label: "Check the reading", click: () => session.view({ tool: "doubts" }) });
    if (judgement && work.unread.length && !EDITING.includes(session.tool)) choices.push({ label: "Draw them", click: () => session.view({ tool: "patches" }) });
    if (work.unread.length && session.tool === "patches") choices.push({ label: "The marks left are no patches", click: () => session.edit({ unread: [] }) });
    if (!coaching && session.tool === "coach" && this.reader.mayHoldMore) choices.push({ label: "Look for more boards", click: () => this.reader.lookForMore() });

    const pending = failure ? "error" : work.puzzle.clues.length ? "waiting" : "empty";
    const status = answer?.status === "unique" && work.doubts.length ? "doubtful" : answer?.unaccounted ? "incomplete" : answer?.status;
    Object.assign(shell.find("verdict").dataset, { status: status ?? pending, tone: doubt ? "warn" : finding.tone });
    Object.assign(shell.find("puzzle").dataset, { played: JSON.stringify(work.played), work: (session.screen === "puzzle" && judgement?.work) || "" });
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
    const crop = cropOf(work.shot, () => session.changed());
    if (doubt !== this.#drawn.doubt || work.puzzle !== this.#drawn.puzzle || crop !== this.#drawn.crop) {
      shell.find("doubts").replaceChildren(...(doubt ? doubtCard(session, doubt, crop, () => this.marker.adjust()) : []));
    }
    this.#drawn = { buttons, doubt, puzzle: work.puzzle, crop };
  }

  /** A doubt comes unasked unless there is something more pressing. @param {boolean} coaching @returns {Doubt | undefined} */
  #doubt(coaching) {
    const { tool, selected, answer, verdicts: { failure }, work: { doubts } } = this.session;
    if (tool === "clues") return doubts.find(({ row, col }) => row === selected?.[0] && col === selected?.[1]);
    const calm = tool === "coach" && !coaching && !failure && answer?.patches.length;
    return tool === "doubts" || calm ? doubts[0] : undefined;
  }

  /** @returns {Finding | null} */
  #coaching() {
    const { coach, coach: { stage }, session: { hinting, tool, judgement, work, work: { lesson } } } = this;
    if (tool === "patches") {
      const text = work.unread.length ? "Draw what you have in the marked cells." : `Make the board match your game.${hinting ? " They are checked when you are done." : ""}`;
      return { tone: "plain", title: "Your patches", text };
    }
    if (coach.failure) return { tone: "bad", title: "No hint came", text: coach.failure, choices: [{ label: "Try again", click: () => coach.retry() }] };
    if (stage && lesson) {
      const { kind, title, text, where } = stage;
      // Here the patch is off already.
      if (kind === "remove") return { tone: "hint", title: "Now in your game", text, where };
      const tone = LESSON_TONES[lesson.state] ?? "hint";
      const choices = casesLabel(stage) ? [{ label: casesLabel(stage), click: () => this.#cases() }] : [];
      return { tone: kind === "verdict" && work.unread.length && tone !== "bad" ? "warn" : tone, title, text, where, choices };
    }
    if (coach.waiting) return { tone: "plain", title: hasMarks(work) ? "Checking your patches…" : "Thinking…", text: "" };
    if (hinting || judgement?.work !== "wrong") return null;
    const places = [...new Set([...judgement.mistakes, ...judgement.stray_walls.map(across)].map(cellName))].join("; ");
    return { tone: "bad", title: judgement.work_title, text: judgement.work_text, where: places && `See ${places}.` };
  }

  /** @returns {void} */
  #cases() {
    const { shell, session, coach } = this;
    if (coach.stage) showCases(shell, sceneOf(session, coach, [], null), coach.stage);
  }

  /** @returns {Finding} */
  #verdict() {
    const { session, session: { answer, judgement, hinting, verdicts, verdicts: { failure }, work, work: { puzzle } } } = this;
    /** @type {(whole: boolean) => void} */
    const again = (whole) => {
      verdicts.stop(whole ? session.work : undefined);
      session.changed();
    };
    if (!puzzle.clues.length) return { tone: "plain", title: "An empty board", text: "Choose a cell, and type its clue." };
    if (failure) return { tone: "bad", title: "No answer came", text: failure, choices: [{ label: "Try again", click: () => again(false) }] };
    if (!answer) return { tone: "plain", title: "Solving…", text: "" };
    const { status, message, unaccounted } = answer;
    if (unaccounted) {
      const text = `${unaccounted} ${unaccounted === 1 ? "cell is" : "cells are"} still unaccounted for.`;
      return { tone: "plain", title: "Keep going", text, choices: [{ label: "That is all: find the error", click: () => again(true) }] };
    }
    if (status === "none") return this.#unsolvable(answer);
    const clues = status === "multiple" && !hinting ? `${message} Dashes show the other one.` : answer.clues_text;
    if (answer.patches.length && session.silent) {
      const text = session.telling ? "You will be told if you go wrong. Ask for a hint when you want one." : "Nothing is said until you ask for a hint.";
      return { tone: "plain", title: `${work.played.length} of ${puzzle.clues.length} drawn`, text };
    }
    if (answer.patches.length && hasMarks(work)) {
      if (!judgement?.work) return { tone: "plain", title: "Checking your patches…", text: "" };
      const text = status === "unique" && (hinting || judgement.work !== "right-so-far") ? judgement.work_text : `${judgement.work_text} ${clues}`;
      return { tone: WORK_TONES[judgement.work] ?? "plain", title: judgement.work_title, text };
    }
    if (status === "timeout") return { tone: "warn", title: "Not decided", text: message };
    if (status === "multiple") return { tone: "warn", title: "Several solutions", text: clues };
    if (!hinting) return { tone: "good", title: "The solution", text: clues };
    const text = EDITING.includes(session.tool) ? "" : "Nothing is revealed yet. Ask for a hint, or tap a clue to see just its patch.";
    return { tone: "good", title: "It has one solution", text };
  }

  /** The buttons and the marks show what the advice lists, so only a screen reader gets that. @param {Answer} answer @returns {Finding} */
  #unsolvable({ clues_text: text, clues_advice: where, fixes }) {
    return { tone: "bad", title: "No solution", text, where, choices: fixes.map((fix) => this.#fix(fix)) };
  }

  /** @param {Answer["fixes"][number]} fix @returns {Choice} */
  #fix({ row, col, clue }) {
    const before = clueAt(this.session.work.puzzle, [row, col]);
    const label = !before ? `Add ${contentName(clue)}` : !clue ? `Remove ${contentName(before)}` : `${contentName(before)} → ${contentName(clue)}`;
    return { label, detail: `at ${cellName([row, col])}`, click: () => this.session.edit(settingCell(this.session.work, [row, col], clue)) };
  }
}
