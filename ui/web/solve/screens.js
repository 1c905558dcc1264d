/** Shows the screen and the tool that the session asks for, and wires the buttons that choose them. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Gallery} from "./gallery.js" */
/** @import {Session, Tool} from "./session.js" */
import { gameName } from "../shared/badges.js";
import { isSecondTap } from "../shared/taps.js";
import { cropOf, keep } from "./picture-store.js";
import { photoOf } from "./scene.js";
import { EDITING } from "./session.js";
import { hasMarks } from "./puzzle-state.js";

/** What takes the focus when a screen opens. */
const HEADS = { start: "open", boards: "boards-title", puzzle: "title" };

/** @param {Shell} shell @param {Session} session @param {Gallery} gallery @returns {void} */
export function followScreens(shell, session, gallery) {
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => [...shell.root.querySelectorAll(selector)].map((element) => /** @type {HTMLElement} */ (element));
  const [modes, tools] = [all("button[data-mode]"), all("button[data-tool]")];

  for (const button of modes) button.addEventListener("click", () => session.choose(String(button.dataset.mode)));
  for (const button of tools) button.addEventListener("click", () => session.view({ tool: /** @type {Tool} */ (button.dataset.tool) }));
  shell.click("edit", () => session.view({ tool: EDITING.includes(session.tool) ? "coach" : hasMarks(session.work) ? "patches" : "clues" }));
  shell.click("photo", () => session.view({ onScreenshot: !session.onScreenshot }));
  shell.click("more", () => shell.open("extras"));
  shell.click("more-guide", () => shell.open("guide"));
  shell.click("leave", () => session.view(session.siblings.length ? { screen: "boards", list: session.doc.list?.id } : { screen: "start" }));
  shell.click("boards-leave", () => session.view({ screen: "start" }));
  dismissNotices(shell);

  let shown = session.screen;
  /** The whole picture of the puzzle that was last shown, which has been stored. @type {string | undefined} */
  let original;
  session.watch(() => {
    const { screen, tool, work: { puzzle, badges, shot } } = session;
    const focused = /** @type {HTMLElement | null} */ (shell.root.activeElement);
    const editing = EDITING.includes(tool);
    Object.assign(shell.find("page").dataset, { screen, tool });
    shell.find("page").classList.toggle("editing", editing);
    for (const id of Object.keys(HEADS)) shell.find(id).hidden = id !== screen;
    shell.placeNotice();

    const hinting = screen === "puzzle" ? session.hinting : session.mode === "hints";
    for (const button of modes) button.ariaPressed = String((button.dataset.mode === "hints") === hinting);
    for (const button of tools.filter((one) => one.closest(".switch"))) button.ariaPressed = String(button.dataset.tool === tool);
    for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== tool;
    shell.find("editor").hidden = !editing;
    shell.find("leave").ariaLabel = session.siblings.length ? "All boards" : "Start screen";
    shell.find("title").textContent = puzzle.clues.length ? gameName(puzzle, badges) : `New ${puzzle.rule === "area" ? "puzzle" : "Sashikaku"}`;
    shell.find("about").textContent = [`${puzzle.rows} × ${puzzle.cols}`, session.siblings.length && session.doc.list?.name].filter(Boolean).join(" · ");
    shell.find("photo").disabled = !photoOf(session);
    shell.find("photo").ariaPressed = session.onScreenshot && Boolean(photoOf(session));
    for (const id of ["source", "more-adjust", "more-boards"]) shell.find(id).hidden = !shot;
    const crop = cropOf(shot, () => session.changed());
    shell.find("crop").hidden = !crop;
    if (crop && shell.find("crop").src !== crop) shell.find("crop").src = crop;
    if (screen === "puzzle" && shot?.original && shot.original !== original) keep("originals", shot.original);
    if (screen === "puzzle") original = shot?.original;

    const placed = screen !== shown && screen === "boards" && gallery.reveal();
    if (screen !== shown && !placed) shell.root.host.scrollIntoView();
    if (!placed && (screen !== shown || (focused && !focused.getClientRects().length))) shell.find(HEADS[screen]).focus({ preventScroll: true });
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
  shell.listen("pointerdown", (press) => {
    if (!isSecondTap(press)) pressedOver = notice.textContent;
  });
  // One that came up during the press, as when a field is left, or during a double tap, has not been read yet.
  shell.listen("click", (event) => (!event.detail || notice.textContent === pressedOver) && dismiss(event));
  shell.listen("keydown", (event) => ["Tab", "Shift", "Control", "Meta", "Alt"].includes(event.key) || dismiss(event));
}
