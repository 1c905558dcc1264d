/** The "Solved!" dialog: the time, the record or the streak, and a result to share. */

/** @import {Page} from "./page.js" */
/** @import {Subject} from "./subjects.js" */
import { changed } from "../core/changes.js";
import { timeText } from "../core/names.js";
import { notify } from "../core/notices.js";
import { BASE, succeeds } from "../core/requests.js";
import { say, sentences } from "../core/words.js";
import { button, form } from "../shell/controls.js";
import { copy, share } from "../shell/files.js";
import { DOUBLE_MILLISECONDS } from "../shell/taps.js";
import { h } from "../shell/view.js";
import { movesOf } from "../storage/game-log.js";
import { progressOf } from "../storage/progress.js";
import { recall } from "../storage/store.js";
import { atStake, dayOf, shifted, streak, weekFrom } from "./days.js";
import { printable } from "./subjects.js";

/** @param {number} count @returns {string} */
const streakText = (count) => say("daily.streak", { count });

/** It tells nothing of the board. The squares are the seven days up to this one. @param {Subject} subject @returns {string} */
function resultText(subject) {
  const { id, query, daily: { game = "", day = "" } = {} } = subject;
  const { first, spent, punctual } = progressOf(id);
  const days = punctual && day === dayOf() ? streak(game) : 0;
  const time = timeText(first ?? spent ?? 0);
  const week = weekFrom(shifted(day, -6)).map((date) => (progressOf(`${game}-${date}`).solved ? "🟩" : "⬜"));
  return [
    `Patchlens ${printable(subject).title}`,
    first === null ? say("win.share-helped", { time }) : say("win.share-unhelped", { time }),
    `${week.join("")}${days > 1 ? ` 🔥 ${streakText(days)}` : ""}`,
    new URL(`play?${query}`, BASE),
  ].join("\n");
}

/** @param {Subject} subject @param {boolean} replay @returns {string} */
function timeSentence({ id }, replay) {
  const { first, spent } = progressOf(id);
  const time = timeText(first ?? spent ?? 0);
  if (replay) return first === null ? say("win.replay-done") : say("win.time-stands", { time });
  if (first !== null) return say("win.time", { time });
  return spent === undefined ? say("win.no-time") : say("win.time-helped", { time });
}

/** @param {Subject} subject @returns {string} */
function streakSentence({ id, daily }) {
  if (!daily) return "";
  if (!progressOf(id).punctual) return say("win.past-day");
  const days = streak(daily.game);
  const risked = atStake(daily.game);
  if (!risked) return days ? streakText(days) : "";
  return say("win.streak-at-risk", { count: risked + 1 + days });
}

/** @param {Page} page @param {Subject} subject @param {boolean} replay */
export function showWin(page, subject, replay) {
  const { shell, records } = page;
  const { id, difficulty, daily } = subject;
  const opened = performance.now();
  // The focus waits on the result's words for the server's verdict.
  let waiting = records.judging.has(id);
  let copied = false;
  /** A press just after the win can only be the second half of the one that won. @type {(work: () => unknown) => () => unknown} */
  const settled = (work) => () => performance.now() - opened > DOUBLE_MILLISECONDS && work();
  const send = async () => {
    const text = resultText(subject);
    if (await succeeds(() => share({ text }))) return;
    copied = await copy(shell, text);
    if (copied) return changed();
    notify(sentences(say("win.copy-refused"), text));
    shell.close();
  };
  const review = settled(() => page.showReview(subject, movesOf(progressOf(id).log)));
  const next = settled(() => page.next(subject));
  const body = () => {
    if (waiting && !records.judging.has(id) && shell.find("#won-text:focus")) {
      // A controller cannot type, and on a touch screen a focused field would raise the keyboard over the result.
      const names = records.nameable(id) && !page.steered;
      if (!names) shell.focus("#next");
      else if (!matchMedia("(pointer: coarse)").matches) shell.focus("#nickname");
      waiting = false;
    }
    const facts = [streakSentence(subject), !replay && records.outcomes.get(id)?.text, records.text(id)];
    const nextLabel = daily ? say("win.next-puzzle") : say("page.new-puzzle");
    return [
      h("p#won-text", { tabindex: -1, autofocus: waiting }, timeSentence(subject, replay)),
      h("p#won-record", { role: "status" }, facts.filter(Boolean).join("\n")),
      records.nameable(id) &&
        form(
          ".row",
          { submit: () => records.send(), input: ({ nickname }) => records.rename(id, nickname) },
          h("input#nickname.grow", {
            name: "nickname",
            size: 10,
            placeholder: say("win.nickname-optional"),
            "aria-label": say("win.nickname"),
            autocomplete: "nickname",
            value: recall("nickname"),
          }),
          h("button", say("win.save-name")),
        ),
      movesOf(progressOf(id).log).length && button("", say("page.review-game"), review),
      h(
        "div.row.even",
        shell.item(say("win.replay"), () => page.run("restart")),
        shell.item(say("win.leave"), () => page.leave()),
        daily && button("#share", copied ? say("page.copied") : say("win.share"), send, { "aria-live": "polite" }),
        button("#next.primary", difficulty ? say("win.next-chart") : nextLabel, next, { autofocus: true }),
      ),
    ];
  };
  shell.open({ id: "won", kind: "small won", final: true, title: () => say("win.title"), body, closed: () => records.send() });
}
