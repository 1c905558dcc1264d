/** The window that stays on top of the game. It shows what the page shows, and its buttons press the page's. */

/** @import {Scene} from "../shared/board.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Session} from "../solve/session.js" */
import { Board } from "../shared/board.js";
import { html } from "../shared/dom.js";
import { DOUBLE_MILLISECONDS } from "../shared/taps.js";

const SIZE = { width: 320, height: 520 };
const COLOURS = ["--page", "--card", "--ink", "--accent"];
/** @type {{requestWindow: (size: typeof SIZE) => Promise<Window>} | undefined} */
const PICTURE_IN_PICTURE = /** @type {any} */ (window).documentPictureInPicture;

export class SmallWindow {
  /** @type {{window: Window, root: ShadowRoot, board: Board} | null} */
  #open = null;

  /** @param {Shell} shell @param {Session} session @param {() => Scene} scene @param {() => void} changed is told when it opens or closes */
  constructor(shell, session, scene, changed) {
    this.shell = shell;
    this.session = session;
    this.scene = scene;
    this.changed = changed;
  }

  /** @returns {boolean} */
  get mayOpen() {
    return Boolean(PICTURE_IN_PICTURE) && !this.#open;
  }

  /** Within a click. Where it is refused, the page itself serves. @returns {Promise<void>} */
  async open() {
    const { shell, session } = this;
    const small = this.mayOpen && (await PICTURE_IN_PICTURE?.requestWindow(SIZE).catch(() => null));
    if (!small) return;
    const [theme, { body }] = [getComputedStyle(shell.root.host), small.document];
    body.style.cssText = `margin:0;background:var(--page);${COLOURS.map((name) => `${name}:${theme.getPropertyValue(name)}`).join(";")}`;
    small.document.title = "Patchlens";
    const root = body.appendChild(html("div", { "data-ready": "" })).attachShadow({ mode: "open" });
    root.append(...[...shell.root.querySelectorAll("style")].map((style) => style.cloneNode(true)), shell.find("small-window").content.cloneNode(true));
    let pressed = Number.NEGATIVE_INFINITY;
    for (const button of root.querySelectorAll("[data-presses]")) {
      button.addEventListener("click", (/** @type {any} */ event) => {
        if (event.detail > 0 && event.timeStamp - pressed < DOUBLE_MILLISECONDS) return event.preventDefault();
        pressed = event.timeStamp;
        if (button.matches(".primary") && (session.aside || session.screen !== "puzzle")) session.show(session.watched);
        if (button.hasAttribute("data-leaves")) window.focus();
        shell.find(String(button.getAttribute("data-presses")))?.click();
      });
    }
    this.#open = { window: small, root, board: new Board(/** @type {HTMLElement} */ (root.querySelector(".stage"))) };
    small.addEventListener("pagehide", () => {
      if (this.#open?.window === small) this.#open = null;
      this.changed();
    });
    this.changed();
  }

  /** @returns {void} */
  close() {
    this.#open?.window.close();
    this.#open = null;
  }

  /** @returns {void} */
  render() {
    if (!this.#open) return;
    const [{ root, board }, { shell, session: { watched, aside } }] = [this.#open, this];
    const scene = watched && !aside ? this.scene() : null;
    const [title, text] = aside ? ["Another puzzle is open", "Hint goes back to your game."] : ["No board yet", "Bring the whole board into view in the tab that you shared."];
    /** @type {(selector: string) => any} */
    const find = (selector) => root.querySelector(selector);
    /** @type {(selector: string, text: string) => void} */
    const say = (selector, text) => {
      if (find(selector).textContent !== text) find(selector).textContent = text;
    };
    const [hint, verdict] = [shell.find("hint-next"), shell.find("verdict")];
    if (scene) board.draw(scene);
    board.frame.hidden = !scene;
    say(".live-state", shell.find("live-state").textContent);
    say("h2", scene ? shell.find("verdict-title").textContent : title);
    say(".words p", scene ? shell.find("verdict-text").textContent : text);
    say(".primary small", scene && !hint.hasAttribute("data-plain") ? hint.textContent : "");
    Object.assign(find("main").dataset, scene ? shell.find("puzzle").dataset : {});
    find(".verdict").dataset.tone = scene ? verdict.dataset.tone : "plain";
    find(".primary").disabled = !aside && (!scene || hint.disabled || hint.hidden);
    find("input").checked = shell.find("live-tell").checked;
    find("#check").hidden = !scene || !["doubtful", "none"].includes(verdict.dataset.status);
    find("#review").hidden = shell.find("live-review").hidden;
  }
}
