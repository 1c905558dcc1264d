/** The puzzle's screen: the board, the card that says how it stands, and the buttons. */

/** @import {Offer} from "../core/notices.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {Finding} from "./finding.js" */
/** @import {App} from "./page.js" */
import { casesLabel, showCases } from "../board/cards.js";
import { gameName } from "../core/badges.js";
import { boardSize } from "../core/names.js";
import { complain } from "../core/notices.js";
import { doubtAt, hasMarks, NO_MARKS } from "../core/puzzle-state.js";
import { dotted, say } from "../core/words.js";
import { liveButton } from "../live/live-view.js";
import { button, buttonsFor, icon, languageField, noticeView, REPEATS, signButton, switcher, whileSlow } from "../shell/controls.js";
import { pick } from "../shell/files.js";
import { h } from "../shell/view.js";
import { cropOf } from "../storage/pictures.js";
import { keepButton } from "./device.js";
import { closeup, doubtsView, doubtText, fixButtons } from "./doubts-view.js";
import { editorView } from "./editor-view.js";
import { findingOf, statusOf } from "./finding.js";
import { guide } from "./guide.js";
import { playThis } from "./handover.js";
import { EXAMPLE } from "./intake.js";
import { photoOf, sceneOf } from "./scene.js";
import { solutionView, stepsView } from "./solution-view.js";

/** @param {App} app @returns {import("../board/scene.js").Scene} */
export const shownScene = ({ session, coach, steps }) => sceneOf(session, session.tool === "steps" ? steps.stage : coach.stage);

/** @param {Finding} finding @param {Child} [beside] @returns {View} */
export function wordsView({ title, text, where, note }, beside) {
  return h(
    "div.words",
    { role: "status" },
    beside,
    h("h2#verdict-title", title),
    h("p#verdict-text", text),
    note && h("p.note", note),
    h("p.unseen", where),
  );
}

/** @param {App} app @returns {Offer[]} what the card offers, besides its finding's own choices */
function offers(app) {
  const { shell, session, editor, reader, intake } = app;
  const { stage } = app.coach;
  const { work, tool, editing, judgement, doc } = session;
  const unread = work.unread.length > 0 && judgement && !editing;
  return [
    work.doubts.length && !editing && [say("check.title"), () => session.view({ tool: "doubts", postponed: "" })],
    casesLabel(stage) && !editing && [casesLabel(stage), () => showCases(shell, shownScene(app), stage)],
    unread && [say("editor.draw-marks"), () => session.view({ tool: "patches" })],
    unread && !doc.list && [say("editor.ignore-marks"), () => editor.mark(NO_MARKS)],
    work.unread.length && tool === "patches" && [say("editor.ignore-unread"), () => editor.mark({ unread: [] })],
    !stage && tool === "coach" && reader.mayHoldMore && [say("open.more-boards"), () => reader.lookForMore()],
    !work.puzzle.clues.length && !work.shot && [say("solve.example"), () => intake.type(EXAMPLE)],
  ];
}

/** @param {App} app @returns {View} */
function card(app) {
  const { session, coach } = app;
  const { cursor } = app.editor.gesture;
  const { work, answer, tool, editing, doc } = session;
  const status = { "data-status": statusOf(session) };
  if (session.checking) return h("div#verdict.verdict", { ...status, "data-tone": "warn" }, doubtsView(app));
  const doubt = tool === "clues" && doubtAt(work, cursor);
  /** @type {Finding} */
  const finding = doubt ? { tone: "warn", title: say("check.title"), text: doubtText(work, doubt) } : findingOf(session, coach);
  const solved = !doc.hints && !editing && answer?.patches.length ? answer : null;
  return h(
    "div#verdict.verdict",
    { ...status, "data-tone": finding.tone ?? "plain" },
    h(
      "div#finding.finding",
      { class: solved && "with-solution" },
      wordsView(finding, tool === "clues" && closeup(work, cursor)),
      whileSlow(session.verdicts.task) ?? whileSlow(coach.task),
      h("div#fixes.choices", buttonsFor([...offers(app), finding.offer]), tool !== "patches" && fixButtons(app)),
      solved && solutionView(app, solved),
    ),
  );
}

/** @param {App} app @returns {View} */
function actions(app) {
  const { session, coach, sharing, live } = app;
  const { answer, judgement, doc } = session;
  const unsolved = { disabled: !answer?.patches.length };
  const why = () => {
    session.choose("hints");
    coach.skipTo(["why", "which"]);
  };
  const copyLabel = [
    h("span", sharing.copied === "letters" ? say("page.copied") : say("solution.copy")),
    h("small#copy-note", sharing.caveat),
  ];
  return h(
    "div.actions",
    live.run?.kind !== "tab" && button("#play", say("solve.play-this"), () => playThis(app), unsolved),
    doc.hints
      ? [
          button("#hint-back", say("page.back"), () => coach.back(), { disabled: !coach.canGoBack }),
          button("#hint-next.primary", coach.label, () => live.hint(), {
            disabled: unsolved.disabled || coach.finished,
            "aria-busy": coach.task.waiting,
          }),
        ]
      : [
          judgement?.work === "wrong" && button("#why", say("coach.why"), why),
          button("#copy.primary", copyLabel, () => sharing.copySolution("letters"), {
            ...unsolved,
            "aria-label": say("solution.copy"),
            "aria-describedby": "copy-note",
          }),
        ],
  );
}

/** @param {App} app */
function showMore(app) {
  const { shell, session, marker, reader, editor, intake, sharing } = app;
  const body = () => {
    const { answer, doc } = session;
    const { puzzle, shot } = session.work;
    return h(
      "div.menu",
      !doc.hints && answer && shell.item(say("steps.title"), () => session.view({ tool: "steps" })),
      shot && [
        shell.item(say("corners.offer"), () => marker.adjust()),
        shell.item(say("open.more-boards-long"), () => reader.lookForMore()),
        shell.item(say("solve.save-misreading"), () => sharing.saveMisreading().catch(complain)),
      ],
      puzzle.clues.some(({ shape }) => shape !== "any") && shell.item(say("solve.ignore-shapes"), () => editor.ignoreShapes()),
      shell.item(say("solve.empty-board"), () => intake.type()),
      doc.future.length && shell.item(say("page.redo"), () => session.step("redo")),
      shell.item(say("guide.title"), () => shell.open(guide(shell))),
      liveButton(app, "tab"),
      keepButton(shell),
      languageField(),
    );
  };
  shell.open({ id: "extras", title: () => say("page.more"), body });
}

/** @param {App} app @returns {View} */
function toolbar(app) {
  const { shell, session, intake, sharing, live } = app;
  const { work, editing, onPicture } = session;
  const pane = hasMarks(work) ? "patches" : "clues";
  return h(
    "div.toolbar",
    { role: "group", "aria-label": say("page.tools") },
    intake.pastesFirst && button("", [icon("paste"), say("open.paste")], () => intake.paste()),
    button("", [icon("plus"), say("page.open")], () => pick(shell, "file")),
    !live.run && liveButton(app, "camera"),
    button("#edit", [icon("edit"), say("page.edit")], () => session.view({ tool: editing ? "coach" : pane })),
    photoOf(work) &&
      !editing &&
      button("#photo", [icon("picture"), say("solve.on-picture")], () => session.view({ onPicture: !onPicture }), {
        "aria-pressed": onPicture,
      }),
    button("#share", [icon("share"), say("share.title")], () => sharing.show(), { disabled: !work.puzzle.clues.length }),
    button("#more", [icon("more"), say("page.more")], () => showMore(app)),
  );
}

/** @param {App} app @returns {View} */
export function puzzleView(app) {
  const { session, board, marker } = app;
  const { doc, tool, editing, checking, answer, hasSiblings } = session;
  const { puzzle, shot, checks } = session.work;
  const leave = () => session.view(hasSiblings ? { screen: "boards", list: doc.list?.id } : { screen: "start" });
  const untitled = puzzle.rule === "area" ? say("page.new-puzzle") : say("solve.new-sashikaku");
  const title = puzzle.clues.length ? gameName(session.work) : untitled;
  const crop = cropOf(shot?.crop);
  const named = hasSiblings && (doc.list?.name || !doc.now.seen.source || doc.list?.pupil);
  /** @type {(way: "undo" | "redo", steps: unknown[]) => View} */
  const stepButton = (way, steps) =>
    signButton(`#${way}.quiet.round`, icon(way), say(`page.${way}`), () => session.step(way), { ...REPEATS, disabled: !steps.length });
  const modes = { solution: say("solve.solution"), hints: say("solve.hints") };
  // On a phone the card takes room from the board for its rows of choices.
  const fixRows = editing ? 0 : Math.ceil((answer?.fixes.length ?? 0) / 2);
  const rows = checking ? checks.length * (checks.length > 2 ? 1 : 2) : fixRows; // one or two doubts show their sentences too
  return h(
    "section#puzzle.puzzle",
    {
      "aria-labelledby": "title",
      inert: app.live.finding,
      class: [editing && "editing", checking && "checking"],
      style: `--choices:${rows}`,
    },
    h(
      "div.top",
      signButton("#leave.quiet.round", icon("back"), hasSiblings ? say("list.back") : say("solve.leave"), leave),
      h(
        "div.name",
        h("h1#title", { tabindex: -1, "data-head": true }, title),
        h("p#about.soft", dotted(boardSize(puzzle), named && app.register.nameOf(doc))),
      ),
      board.zoomButton(puzzle),
      stepButton("undo", doc.past),
      stepButton("redo", doc.future),
      switcher(say("solve.mode"), modes, doc.hints ? "hints" : "solution", (mode) => session.choose(mode)),
    ),
    crop &&
      h(
        "aside#source.source",
        { "aria-label": say("solve.picture") },
        h("img#crop", { src: crop, alt: say("solve.crop") }),
        button("#adjust.quiet", say("corners.offer"), () => marker.adjust()),
      ),
    h("div#board.stage", board.view(shownScene(app), say("board.keys-to-edit"), true)),
    h(
      "div.dock",
      h("div.speech", noticeView(), tool !== "steps" && card(app)),
      actions(app),
      toolbar(app),
      editing && editorView(app),
      tool === "steps" && stepsView(app),
    ),
  );
}
