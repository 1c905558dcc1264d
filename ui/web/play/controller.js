/** A controller's buttons as named commands, and the same commands moving the focus outside the board. */

/** @import {Shell} from "../shell/shell.js" */
import { ARROWS } from "../board/gesture.js";

/** By the standard gamepad layout. @type {Record<number, string>} */
const BUTTONS = {
  0: "choose",
  1: "cancel",
  2: "erase",
  4: "undo",
  5: "redo",
  8: "rules",
  9: "tools",
  12: "ArrowUp",
  13: "ArrowDown",
  14: "ArrowLeft",
  15: "ArrowRight",
};
const REPEAT_AFTER = 380; // milliseconds for which a direction is held
const REPEAT_EVERY = 110;
const SCROLL_PIXELS = 120;

/** @param {AbortSignal} life @param {(command: string) => void} run */
export function followController(life, run) {
  /** When each held button fires next. @type {Map<string, number>} */
  const held = new Map();
  let frame = 0;
  /** @param {number} now */
  const poll = (now) => {
    const pads = [...(navigator.getGamepads?.() ?? [])];
    if (life.aborted || !pads.some(Boolean)) return; // with no controller, the screen may rest
    for (const [index, command] of Object.entries(BUTTONS)) {
      if (!pads.some((pad) => pad?.buttons[Number(index)]?.pressed)) held.delete(command);
      else if (now >= (held.get(command) ?? 0)) {
        const wait = held.has(command) ? REPEAT_EVERY : REPEAT_AFTER;
        held.set(command, command in ARROWS ? now + wait : Infinity);
        run(command);
      }
    }
    listen();
  };
  const listen = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", listen, { signal: life });
  listen();
}

/** @param {Element} element @returns {number[]} its centre, down and across */
function centre(element) {
  const { top, left, width, height } = element.getBoundingClientRect();
  return [top + height / 2, left + width / 2];
}

/** Moves the focus within `scope`, or changes the focused field. @param {Shell} shell @param {Element | null} scope @param {string} arrow */
export function steer(shell, scope, arrow) {
  if (!scope) return;
  const [down, across] = ARROWS[arrow];
  const active = shell.root.activeElement;
  if (across && active instanceof HTMLSelectElement) {
    active.selectedIndex = (active.selectedIndex + across + active.length) % active.length;
    return;
  }
  if (across && active instanceof HTMLInputElement && active.type === "number") {
    active.stepUp(across);
    return;
  }
  const controls = /** @type {HTMLElement[]} */ ([...scope.querySelectorAll("button:enabled, input, select, summary")]);
  const shown = controls.filter((control) => control.offsetParent && !control.matches("details:not([open]) > div *"));
  if (!active || !scope.contains(active)) {
    shown[0]?.focus();
    return;
  }
  const [y, x] = centre(active);
  const [nearest] = shown
    .map((control) => {
      const [dy, dx] = [centre(control)[0] - y, centre(control)[1] - x];
      const [ahead, aside] = [dy * down + dx * across, Math.abs(dy * across + dx * down)];
      return { control, ahead, cost: ahead + aside * (down ? 0.2 : 20) };
    })
    .filter(({ ahead }) => ahead > 8)
    .sort((a, b) => a.cost - b.cost);
  if (nearest) nearest.control.focus();
  else scope.scrollBy(0, down * SCROLL_PIXELS);
}
