/** Cards beside a board of their own, one at a time: the cases of a hint, or what there was to see in a game. */

/** @import {Scene} from "./board.js" */
/** @import {Shell} from "./shell.js" */
/** @import {Stage} from "./types.js" */
import { Board } from "./board.js";
import { html } from "./dom.js";
import { marksOf } from "./stages.js";

const CASES_LABELS = { moves: "Show each move", cases: "Show each case", proof: "Show the proof" };

/** Each card and then its cases. @param {Stage[]} stages @param {string[]} [path] @returns {Stage[]} */
function unfolded(stages, path = []) {
  return stages.flatMap((stage) => {
    const titles = [...path, stage.title];
    return [{ ...stage, title: titles.join(" · ") }, ...unfolded(stage.cases ?? [], titles)];
  });
}

/** @param {Stage | undefined} stage @returns {string} what the button to its cases says; empty if it has none */
export function casesLabel(stage) {
  return stage?.cases?.length ? CASES_LABELS[stage.cases_are ?? "proof"] : "";
}

/** A dialog that lasts as long as it is open. @param {Shell} shell @param {string} id @param {string} title @returns {HTMLElement} its body */
export function openSheet(shell, id, title) {
  const body = html("div", { class: "stack" });
  const close = html("button", { class: "quiet", "aria-label": "Close", click: () => dialog.close() }, "✕");
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { id, class: "reasons", "aria-label": title, close: () => dialog.remove() }, html("header", {}, html("h2", {}, title), close), body));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  shell.dialog?.close();
  shell.find(id)?.remove(); // its `close` event is yet to come
  shell.root.append(dialog);
  dialog.showModal();
  return body;
}

/** @param {Scene} scene without marks @param {Stage[]} stages @returns {HTMLElement} */
export function reasons(scene, stages) {
  const cards = unfolded(stages);
  const host = html("div", { class: "reasons-board" });
  const board = new Board(host);
  const [words, count] = [html("p", { class: "reasons-words", role: "status", tabindex: 0 }), html("span", { class: "soft grow count" })];
  let at = 0;
  /** @param {number} step @returns {void} */
  const show = (step) => {
    at = Math.max(0, Math.min(cards.length - 1, at + step));
    const { title, text, where } = cards[at];
    board.draw({ ...scene, marks: marksOf(cards[at]), cursor: null });
    words.replaceChildren(html("b", {}, `${title}. `), text, html("span", { class: "unseen" }, ` ${where}`));
    count.textContent = `${at + 1} of ${cards.length}`;
    // A disabled button would drop the focus.
    [back.ariaDisabled, next.ariaDisabled] = [String(at === 0), String(at === cards.length - 1)];
  };
  const back = html("button", { "data-repeats": "", click: () => show(-1) }, "Previous");
  const next = html("button", { "data-repeats": "", click: () => show(1) }, "Next");
  show(0);
  return html("div", { class: "stack" }, host, words, html("div", { class: "row", hidden: cards.length < 2 && "" }, back, count, next));
}

/** @param {Shell} shell @param {Scene} scene @param {Stage} stage @returns {void} */
export function showCases(shell, scene, stage) {
  const shown = reasons(scene, stage.cases ?? []);
  openSheet(shell, "cases", stage.title).append(shown);
  shown.querySelectorAll("button")[1].focus();
}
