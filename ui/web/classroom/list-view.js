/** The screen of boards: puzzles to pick one from, or a class's sheets with their verdicts. */

/** @import {Values} from "../shell/controls.js" */
/** @import {View} from "../shell/view.js" */
/** @import {App} from "../solve/page.js" */
/** @import {Gap} from "../storage/gaps.js" */
/** @import {Sheet} from "./register.js" */
import { gameName } from "../core/badges.js";
import { boardSize } from "../core/names.js";
import { notice, notify, offerUndo } from "../core/notices.js";
import { hasMarks, workOf } from "../core/puzzle-state.js";
import { Task } from "../core/requests.js";
import { dotted, say, sentences } from "../core/words.js";
import { liveButton } from "../live/live-view.js";
import { streams } from "../live/streams.js";
import { button, field, form, noticeView, signButton, whileSlow } from "../shell/controls.js";
import { pick, saveFile } from "../shell/files.js";
import { offerPrint } from "../shell/printing.js";
import { h } from "../shell/view.js";
import { about } from "../solve/reader.js";
import { preview } from "../solve/scene.js";
import { placeOf } from "../storage/gaps.js";
import { cropOf } from "../storage/pictures.js";
import { jobOf } from "../storage/queue.js";
import { marksFile } from "./downloads.js";

/** In the order of the counts. */
const VERDICTS = ["done", "right-so-far", "untouched", "wrong", "unsure", "unsolved", "unread"];
const UNJUDGED = 1000; // the urgency of a sheet that has had no row yet

/** By place. A corrected sheet stays where it was until its new row has come. @type {Map<string, number>} */
const urgencies = new Map();
/** @type {Task<void>} */
const download = new Task(notify);
/** How far down the window the last card was when it was picked. */
let pickedAt = innerHeight / 3;

/** @param {string} verdict @returns {string} */
const wordFor = (verdict) => say(`marks.verdict.${verdict}`);

/** Puts the board that was last open where it was. @param {App} app @returns {boolean} false if it is none of this list, or has no rank in it yet */
export function revealCard({ shell }) {
  const card = shell.find("#found [aria-current]");
  if (!card) return false;
  card.style.scrollMarginTop = `${pickedAt}px`;
  card.scrollIntoView();
  card.focus({ preventScroll: true });
  return true;
}

/** The sheet's name and verdict by hand, a new picture of it, or its removal. @param {App} app @param {Sheet} sheet @param {string} name */
function showOptions({ shell, register, intake, live, marker }, sheet, name) {
  const into = sheet.list ?? undefined;
  const now = () => register.sheets().find((other) => placeOf(other) === placeOf(sheet)) ?? sheet;
  /** @type {(values: Values) => void} */
  const input = ({ pupil, verdict }) => register.annotate(now(), { pupil: pupil.trim() || undefined, verdict: verdict || undefined });
  const replace = () => {
    intake.into = into;
    pick(shell, "retake");
  };
  const verdicts = ["done", "right-so-far", "wrong", "untouched"].map((verdict) => [verdict, wordFor(verdict)]);
  const body = () =>
    form(
      ".menu.fields",
      { submit: () => shell.close(), input },
      h("p", "now" in sheet ? register.row(now())?.note : sheet.message),
      field(say("list.pupil"), { name: "pupil", maxlength: 120, value: into?.pupil, placeholder: into?.name }),
      field(say("list.verdict"), { name: "verdict", value: into?.verdict }, [["", say("list.verdict-as-read")], ...verdicts]),
      "original" in sheet && sheet.original && button("", say("page.mark-board"), () => marker.fill(sheet)),
      streams("camera") && button("", say("list.retake"), () => live.start("camera", into)),
      button("", say("list.replace"), replace),
      shell.item(say("list.remove"), () => offerUndo(name, register.remove(now()))),
      h("button.primary", say("page.done")),
    );
  shell.open({ id: "sheet-options", title: () => name, body });
}

/** @param {Gap} gap @returns {View} */
function gapPreview({ original, message }) {
  const src = cropOf(original);
  return h("span.preview", src ? h("img", { src, alt: message }) : h("span.cause", message));
}

/** @param {App} app @param {Sheet} sheet @param {number} number @param {boolean} judged @returns {View} */
function card(app, sheet, number, judged) {
  const { session, register } = app;
  const row = judged ? register.row(sheet) : undefined;
  const name = judged ? register.nameOf(sheet, number) : sheet.list?.name;
  const options = () => showOptions(app, sheet, `${number}. ${name}`);
  const open = (/** @type {any} */ { currentTarget }) => {
    if (!("now" in sheet)) return options();
    pickedAt = currentTarget.getBoundingClientRect().top;
    notify("");
    session.show(sheet.id, session.mode === "hints");
  };
  const face = "now" in sheet ? preview(workOf(sheet.now), row) : gapPreview(sheet);
  const work = !judged && "now" in sheet && workOf(sheet.now);
  const verdict = row ? wordFor(row.verdict) : say("page.checking");
  const facts = dotted(
    work ? boardSize(work.puzzle) : row?.score,
    name,
    row?.number && say("sheet.number", { number: row.number }).replace(" ", "\u00a0"),
    sheet.list?.verdict && say("list.by-hand"),
  );
  const current = "now" in sheet && sheet.id === session.id && (!judged || urgencies.has(placeOf(sheet)));
  return h(
    "div.listed",
    { key: placeOf(sheet) },
    button(".card", [face, `${number}. ${work ? gameName(work) : verdict}`, h("span.soft", facts)], open, {
      title: row?.note,
      "data-verdict": row?.verdict,
      "aria-current": current || null,
    }),
    judged && signButton(".quiet.options", "⋯", say("list.options", { number }), options),
  );
}

/** @param {App} app @param {Sheet[]} sheets @returns {string} */
function counts({ register }, sheets) {
  const verdicts = sheets.map((sheet) => register.row(sheet)?.verdict);
  const told = VERDICTS.map((verdict) => {
    const count = verdicts.filter((one) => one === verdict).length;
    return count && `${wordFor(verdict)}\u00a0${count}`;
  });
  return `${dotted(...told, verdicts.includes(undefined) && say("page.checking"))}\n${say("list.order")}`;
}

/** @param {Sheet[]} sheets @returns {string} why the list may lack some boards, each cause once */
function whyIncomplete(sheets) {
  const gaps = sheets.flatMap((sheet) => ("now" in sheet || sheet.blank ? [] : [sheet]));
  const causes = [...new Set(gaps.map(({ message }) => message))].map((cause) => {
    const [first, ...others] = new Set(gaps.filter(({ message }) => message === cause).map(({ list }) => list.name));
    return about(others.length ? `${first} (+${others.length})` : first, cause);
  });
  return sentences(...causes);
}

/** @param {App} app @returns {View} */
export function listView(app) {
  const { shell, session, register, reader } = app;
  const sheets = register.sheets();
  const boards = sheets.filter((sheet) => "now" in sheet);
  const judged = register.isClass(sheets);
  const job = jobOf(session.list);
  const reading = reader.task.waiting && reader.task.key === session.list;
  const cards = (judged ? sheets : boards).map((sheet, index) => {
    const urgency = judged ? (register.row(sheet)?.urgency ?? urgencies.get(placeOf(sheet))) : undefined;
    if (urgency !== undefined) urgencies.set(placeOf(sheet), urgency);
    return { view: card(app, sheet, index + 1, judged), urgency: urgency ?? UNJUDGED };
  });
  /** @type {(format: string) => View} */
  const saving = (format) => {
    const save = () =>
      download.run(async (signal) => {
        saveFile(shell, await marksFile(register, format, signal), `patchlens-marks.${format}`);
      }, format);
    const state = { disabled: reading, "aria-busy": download.waiting && download.key === format };
    return button(`#boards-${format}.quiet`, say(`list.${format}`), save, state);
  };
  const printables = () => boards.map(({ now, list }) => ({ ...workOf(now), title: list?.title ?? list?.name ?? "" }));
  const retry = () => {
    register.task.cancel();
    if (job) reader.run(job);
  };
  const count = cards.length;
  const title = judged ? say("list.sheets", { count }) : say("page.boards", { count });
  const unread = job && say("list.pages-unread", { count: job.todo.length });
  const note = judged ? register.task.failure || counts(app, sheets) : `${say("list.choose-one")}\n${whyIncomplete(sheets)}`;
  const pitch = h(
    "div.pitch",
    h("h1", { tabindex: -1, "data-head": true }, title),
    h("p#boards-note.soft", judged && unread && h("b.warning", `${unread}\n`), note),
  );
  const markAll = () => {
    register.asClass = session.list;
  };
  return h(
    "section#boards.boards",
    { "aria-label": title, inert: app.live.finding },
    h("div.welcome", { class: notice?.tone }, noticeView() ?? pitch),
    h(
      "div.all",
      ((job && !reading) || register.task.failure) && button(".quiet", say("page.try-again"), retry),
      judged ? ["csv", "pdf"].map(saving) : boards.some(({ now }) => hasMarks(now.seen)) && button(".quiet", say("list.mark-all"), markAll),
      button(".quiet", say("list.print-all"), () => offerPrint(shell, printables()), { disabled: !boards.length }),
      liveButton(app, "camera"),
      button("#boards-leave.quiet", say("list.leave"), () => session.view({ screen: "start" })),
    ),
    whileSlow(download),
    h(
      "div#found.found",
      cards.sort((one, other) => one.urgency - other.urgency).map(({ view }) => view),
    ),
  );
}
