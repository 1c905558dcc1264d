/** A tap is meant for what the user saw. Its own click, or a double tap's second half, must not land on what it brought up. */

/** @import {Shell} from "./shell.js" */

export const DOUBLE_MILLISECONDS = 400;
const DOUBLE_PIXELS = 32;

/** The last tap that counted. It outlasts the page, as a tap may open the other one. */
const last = { scene: "", once: false, x: 0, y: 0, time: Number.NEGATIVE_INFINITY };

/** @param {PointerEvent} press @returns {boolean} whether it is the second half of a double tap */
export function isSecondTap({ clientX, clientY, timeStamp }) {
  return Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_PIXELS && timeStamp - last.time < DOUBLE_MILLISECONDS;
}

/**
 * A second tap counts only in the same scene, and on or after a button only if that is marked `data-repeats`, as a digit or Undo is.
 * @param {Shell} shell @param {() => string} scene names what is in front
 */
export function ignoreStrayTaps(shell, scene) {
  let stray = false;
  let pressedIn = "";
  /** @type {(event: Event) => void} */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  shell.listen("pointerdown", (/** @type {PointerEvent} */ event) => {
    const button = /** @type {Element} */ (event.composedPath()[0]).closest?.("button, summary");
    const once = Boolean(button) && !button?.closest("[data-repeats]");
    stray = isSecondTap(event) && (once || last.once || scene() !== last.scene);
    if (stray) return swallow(event);
    Object.assign(last, { scene: scene(), once });
    pressedIn = `${shell.sheet?.id}`;
  });
  shell.listen("pointerup", (/** @type {PointerEvent} */ { clientX, clientY, timeStamp }) => {
    if (!stray) Object.assign(last, { x: clientX, y: clientY, time: timeStamp });
  });
  for (const type of ["mousedown", "click"]) {
    // A click by key or by script has no `detail`, and one by a screen reader may follow no press.
    shell.listen(type, (/** @type {MouseEvent} */ event) => {
      const pressed = event.detail > 0 && event.timeStamp - last.time < DOUBLE_MILLISECONDS;
      if ((stray && event.detail > 0) || (pressed && `${shell.sheet?.id}` !== pressedIn)) swallow(event);
      if (type === "click") stray = false;
    });
  }
}
