/** The first screen: one way to open a file, the live views, the puzzles to come back to, and three samples. */

/** @import {Doc} from "../core/document.js" */
/** @import {View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
import { drawnText, gameTitle } from "../core/names.js";
import { offerUndo } from "../core/notices.js";
import { hasCorrections, hasTried, seenOf, workOf } from "../core/puzzle-state.js";
import { FILES } from "../core/requests.js";
import { recent } from "../core/shelf.js";
import { dotted, locale, say } from "../core/words.js";
import { liveButton } from "../live/live-view.js";
import { button, icon, languageField, noticeView, removeButton } from "../shell/controls.js";
import { pick } from "../shell/files.js";
import { h } from "../shell/view.js";
import { jobOf } from "../storage/queue.js";
import { keepButton } from "./device.js";
import { EXAMPLE } from "./intake.js";
import { pictureOf, preview } from "./scene.js";

const DAY_AND_TIME = /** @type {const} */ ({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const AT_A_TIME = 12; // recent puzzles
/** A half-played board, as a picture of what the page is for. Its last patch is wrong. */
const TEASED = [
  [0, 0, 2, 2],
  [0, 3, 4, 1],
  [1, 2, 2, 1],
];

let mostRecent = AT_A_TIME;

/** @param {Doc[]} group a puzzle, or a list's boards @returns {[string, string]} its name, and how it stands */
function described(group) {
  const [{ list, now, touched }] = group;
  const work = workOf(now);
  if (list && group.length > 1) {
    const when = new Date(Number.parseInt(list.id, 10) || touched).toLocaleString(locale(), DAY_AND_TIME);
    const boards = say("page.boards", { count: group.length });
    const unread = jobOf(list.id)?.todo.length;
    return [
      dotted(boards, list.origin || (!now.seen.source && say("camera.button"))),
      unread ? say("list.pages-unread", { count: unread }) : when,
    ];
  }
  const typed = !now.seen.puzzle.clues.length && !work.shot;
  const changes = hasCorrections(now) && (typed ? say("start.typed") : say("start.corrected"));
  const state = dotted(changes, work.played.length && drawnText(work.played.length, work.puzzle), hasTried(now) && say("start.with-hints"));
  return [gameTitle(work), state || say("start.looked-at")];
}

/** @param {App} app @param {Doc[]} group @returns {View} */
function recentCard({ session }, group) {
  const [{ id, list, now }] = group;
  const [name, state] = described(group);
  const open = () => (list && group.length > 1 ? session.view({ screen: "boards", list: list.id }) : session.show(id));
  return h(
    "div.kept",
    { key: list?.id ?? id },
    button(".again", [preview(workOf(now)), h("span", h("span.label", name), " ", h("span.soft", state))], open),
    removeButton(name, () => offerUndo(name, session.discard(group))),
  );
}

/** @param {App} app */
function showOtherWays(app) {
  const { shell, intake } = app;
  const body = () =>
    h(
      "div.menu",
      intake.pastesFirst ? button("", say("page.open-screenshot"), () => pick(shell, "file")) : intake.pasteControl(),
      button("", shell.host.device ? say("start.open-text") : say("start.open-pdf"), () => pick(shell, "any-file")),
      button("", say("start.type"), () => intake.type({ rule: "area" })),
      keepButton(shell),
      languageField(),
    );
  shell.open({ id: "ways", title: () => say("start.more-ways"), body });
}

/** @param {App} app @returns {View} */
export function startView(app) {
  const { shell, session, intake } = app;
  const groups = recent(session.documents.all());
  const hints = session.mode === "hints";
  const labels = { "patches-stuck": say("start.sample-stuck"), "shikaku-light": "Shikaku", "sashikaku-light": "Sashikaku" };
  const samples = Object.entries(labels).map(([name, label], index) => {
    const src = new URL(`samples/${name}.png`, FILES).href;
    return button("", [h("img", { src, alt: "", loading: "lazy", draggable: "false" }), label], () => intake.openSample(src, !index));
  });
  const older = () => {
    mostRecent += AT_A_TIME;
  };
  const face = intake.pastesFirst ? [icon("paste"), say("open.paste")] : [icon("open"), say("page.open-screenshot")];
  const open = () => (intake.pastesFirst ? intake.paste() : pick(shell, "file"));
  return h(
    "section#start.start",
    { "aria-label": say("start.label"), inert: app.live.finding },
    h("div.teaser", pictureOf(seenOf({ puzzle: EXAMPLE, played: TEASED }), { mistakes: TEASED.slice(-1), stray_walls: [] })),
    h("div.welcome", noticeView() ?? h("div.pitch", h("h1", say("start.title")), h("p.soft", say("start.pitch")))),
    h(
      "div.ways",
      button("#open.primary.large", face, open, { "data-head": true }),
      button(".quiet.toggle", say("start.hints-only"), () => session.choose(hints ? "solution" : "hints"), {
        "aria-pressed": hints,
      }),
      h(
        "div.lesser",
        liveButton(app, "camera"),
        liveButton(app, "tab"),
        button("#other-ways.quiet", say("start.more-ways"), () => showOtherWays(app)),
      ),
    ),
    h(
      "div.shelf",
      groups.length &&
        h(
          "section#recent",
          { "aria-label": say("start.recent") },
          h("h2.soft", say("start.recent")),
          h(
            "div#recent-cards",
            groups.slice(0, mostRecent).map((group) => recentCard(app, group)),
            groups.length > mostRecent && button("", say("start.older"), older),
          ),
        ),
      h("section", { "aria-label": say("start.samples") }, h("h2.soft", say("start.samples")), h("div#samples", samples)),
    ),
  );
}
