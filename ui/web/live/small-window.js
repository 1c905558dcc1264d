/** The window that stays on top of the game. It is another view of the page's state. */

/** @import {View} from "../shell/view.js" */
/** @import {Finding} from "../solve/finding.js" */
/** @import {App} from "../solve/page.js" */
import { picture } from "../board/scene.js";
import { changed } from "../core/changes.js";
import { say } from "../core/words.js";
import { button } from "../shell/controls.js";
import { DOUBLE_MILLISECONDS } from "../shell/taps.js";
import { h, render } from "../shell/view.js";
import { findingOf, statusOf } from "../solve/finding.js";
import { shownScene, wordsView } from "../solve/puzzle-view.js";
import { stateText, tellBox } from "./live-view.js";

const SIZE = { width: 320, height: 520 };
const COLOURS = ["--page", "--card", "--ink", "--accent"];
/** @type {{requestWindow: (size: typeof SIZE) => Promise<Window>} | undefined} */
const PICTURE_IN_PICTURE = /** @type {any} */ (window).documentPictureInPicture;

export class SmallWindow {
  /** @type {{window: Window, screen: Element} | null} */
  #open = null;
  #pressed = Number.NEGATIVE_INFINITY;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** @returns {boolean} */
  get mayOpen() {
    return Boolean(PICTURE_IN_PICTURE) && !this.#open;
  }

  /** Within a click. Where it is refused, the page itself serves. */
  async open() {
    const { root } = this.app.shell;
    const small = this.mayOpen && (await PICTURE_IN_PICTURE?.requestWindow(SIZE).catch(() => null));
    if (!small) return;
    const theme = getComputedStyle(root.host);
    const { body } = small.document;
    const host = document.createElement("div");
    body.style.cssText = `margin:0;background:var(--page);${COLOURS.map((name) => `${name}:${theme.getPropertyValue(name)}`).join(";")}`;
    small.document.title = "Patchlens";
    body.appendChild(host).toggleAttribute("data-ready");
    const screen = document.createElement("div");
    host.attachShadow({ mode: "open" }).append(...[...root.querySelectorAll("style")].map((style) => style.cloneNode(true)), screen);
    this.#open = { window: small, screen };
    small.addEventListener("pagehide", () => {
      if (this.#open?.window === small) this.#open = null;
      changed();
    });
    changed();
  }

  close() {
    this.#open?.window.close();
    this.#open = null;
  }

  draw() {
    if (this.#open) render(this.#open.screen, this.#view());
  }

  /** @returns {View} */
  #view() {
    const { app } = this;
    const { shell, session, coach, live } = app;
    const { run } = live;
    const { followed, id, screen, answer, judgement, work, doc } = session;
    const shows = Boolean(followed) && followed === id;
    const aside = followed && followed !== id;
    /** @type {Finding} */
    let finding = { title: say("watch.no-board"), text: say("watch.no-board-text") };
    if (aside) finding = { title: say("watch.aside"), text: say("watch.aside-text") };
    if (shows) finding = findingOf(session, coach);
    const hint = (/** @type {MouseEvent} */ { detail, timeStamp }) => {
      if (detail > 0 && timeStamp - this.#pressed < DOUBLE_MILLISECONDS) return;
      this.#pressed = timeStamp;
      if (aside || screen !== "puzzle") session.show(followed);
      live.hint();
    };
    const disabled = !aside && (!shows || !doc.hints || !answer?.patches.length || coach.finished);
    const progress = shows && (coach.coming || coach.task.waiting || coach.finished) && coach.label;
    const review = judgement?.work === "done" && run?.timeline.review;
    return h(
      "main.beside",
      {
        class: live.mayShowItself && "ringed",
        "data-played": shows && JSON.stringify(work.played),
        "data-work": shows && (judgement?.work ?? ""),
      },
      h(
        "header",
        h("p.live-state", { role: "status" }, run && stateText(app, run)),
        button("", say("page.stop"), () => live.stop()),
      ),
      h("div.stage", shows && picture(shownScene(app))),
      h("div.verdict", { "data-tone": finding.tone ?? "plain" }, h("div.finding", wordsView(finding))),
      button(".primary", [say("page.hint"), h("small", progress)], hint, { disabled, "aria-label": say("page.hint") }),
      h(
        "footer",
        tellBox(),
        shows && ["doubtful", "none"].includes(statusOf(session)) && button("#check", say("watch.check-clues"), () => window.focus()),
        review &&
          button("#review", say("page.review"), () => {
            window.focus();
            shell.go("play", review);
          }),
      ),
    );
  }
}
