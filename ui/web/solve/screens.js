/** Shows the screen and the tool that the session asks for, and wires the buttons that choose them. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Gallery} from "./gallery.js" */
/** @import {Session, Tool} from "./session.js" */
import { gameName } from "../shared/badges.js";
import { remember } from "../shared/settings.js";
import { cropOf } from "./scene.js";
import { EDITING } from "./session.js";

/** What takes the focus when a screen opens. */
const HEADS = { start: "open", boards: "boards-title", puzzle: "title" };

/** @param {Shell} shell @param {Session} session @param {Gallery} gallery @returns {void} */
export function followScreens(shell, session, gallery) {
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => [...shell.root.querySelectorAll(selector)].map((element) => /** @type {HTMLElement} */ (element));
  const [modes, tools] = [all("button[data-mode]"), all("button[data-tool]")];

  for (const button of modes) {
    button.addEventListener("click", () => {
      const hinting = button.dataset.mode === "hints";
      remember("mode", String(button.dataset.mode));
      session.view({ hinting, prefersHints: hinting, tool: "coach" });
    });
  }
  for (const button of tools) button.addEventListener("click", () => session.view({ tool: /** @type {Tool} */ (button.dataset.tool) }));
  shell.click("edit", () => session.view({ tool: EDITING.includes(session.tool) ? "coach" : session.work.played.length ? "patches" : "clues" }));
  shell.click("photo", () => session.view({ onScreenshot: !session.onScreenshot }));
  shell.click("more", () => shell.open("extras"));
  shell.click("more-guide", () => shell.open("guide"));
  shell.click("leave", () => session.view({ screen: gallery.isSource ? "boards" : "start" }));
  shell.click("boards-leave", () => session.view({ screen: "start" }));
  shell.click("resume", () => session.view({ screen: "puzzle" }));
  dismissNotices(shell);

  let shown = session.screen;
  session.watch(() => {
    const { screen, tool, work: { puzzle, badges, shot } } = session;
    const focused = /** @type {HTMLElement | null} */ (shell.root.activeElement);
    const editing = EDITING.includes(tool);
    Object.assign(shell.find("page").dataset, { screen, tool });
    shell.find("page").classList.toggle("editing", editing);
    for (const id of Object.keys(HEADS)) shell.find(id).hidden = id !== screen;
    shell.placeNotice();

    const hinting = screen === "puzzle" ? session.hinting : session.prefersHints;
    for (const button of modes) button.ariaPressed = String((button.dataset.mode === "hints") === hinting);
    for (const button of tools.filter((one) => one.closest(".switch"))) button.ariaPressed = String(button.dataset.tool === tool);
    for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== tool;
    shell.find("editor").hidden = !editing;
    shell.find("resume").hidden = session.untouched;
    shell.find("leave").ariaLabel = gallery.isSource ? "All boards" : "Start screen";
    shell.find("title").textContent = puzzle.clues.length ? gameName(puzzle, badges) : "New puzzle";
    shell.find("about").textContent = `${puzzle.rows} × ${puzzle.cols}`;
    shell.find("photo").disabled = !cropOf(session);
    shell.find("photo").ariaPressed = session.onScreenshot && Boolean(cropOf(session));
    for (const id of ["source", "more-adjust", "more-boards"]) shell.find(id).hidden = !shot;
    if (shot && shell.find("crop").src !== shot.crop) shell.find("crop").src = shot.crop;

    if (screen !== shown) shell.root.host.scrollIntoView();
    if (screen !== shown || (focused && !focused.getClientRects().length)) shell.find(HEADS[screen]).focus({ preventScroll: true });
    shown = screen;
  });
}

/** A notice answers the last thing that the user did, so the next thing ends it. @param {Shell} shell @returns {void} */
function dismissNotices(shell) {
  const notice = shell.find("notice");
  /** @type {(event: Event) => void} */
  const dismiss = (event) => {
    if (!shell.dialog && notice.dataset.tone !== "busy" && !event.composedPath().includes(notice)) shell.notify("");
  };
  let pressedOver = "";
  shell.listen("pointerdown", () => {
    pressedOver = notice.textContent;
  });
  // One that came up during the press, as when a field is left, has not been read yet.
  shell.listen("click", (event) => (!event.detail || notice.textContent === pressedOver) && dismiss(event));
  shell.listen("keydown", (event) => ["Tab", "Shift", "Control", "Meta", "Alt"].includes(event.key) || dismiss(event));
}
