/** The small parts that views are made of. */

import { notice, notify } from "../core/notices.js";
import { MAX_SIDE } from "../core/puzzle.js";
/** @import {Task} from "../core/requests.js" */
/** @import {Offer} from "../core/notices.js" */
/** @import {Attributes, Child, View} from "./view.js" */
import { chooseLanguage, language, languages, say } from "../core/words.js";
import { h } from "./view.js";

const ICONS = {
  open: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 14v4a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-4",
  camera: "M3.5 9.5a2 2 0 0 1 2-2h2L9 5h6l1.5 2.5h2a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2zM12 9.7a3.3 3.3 0 1 0 .01 0",
  back: "m14.5 5-7 7 7 7",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H11",
  redo: "M15.5 5 20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H13",
  paste: "M9 5H5v16h14V5h-4M9 3.5h6v3H9zM9 12h6M9 16h4",
  plus: "M12 5v14M5 12h14",
  edit: "m4 20 1-4.5L16 4.5a2.1 2.1 0 0 1 3 0l.5.5a2.1 2.1 0 0 1 0 3L8.5 19zM14 6.5l3.5 3.5",
  picture: "M3.5 4.5h17v15h-17zm.5 12 5-5 4.5 4.5 2.5-2.5 4 4M15.5 9h.01",
  share: "M6 9.5a2.5 2.5 0 1 0 .01 0M17.5 3.5a2.5 2.5 0 1 0 .01 0M17.5 15.5a2.5 2.5 0 1 0 .01 0M8.3 10.8l7-3.6m-7 6 7 3.6",
  more: "M5 11.2a.8.8 0 1 0 .01 0M12 11.2a.8.8 0 1 0 .01 0M19 11.2a.8.8 0 1 0 .01 0",
  backspace: "M9 5.5h10a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H9L3 12zM11.5 9.5l5 5m0-5-5 5",
  enlarge: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  shrink: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5",
};
/** For a button that may be tapped twice in a row, as a digit or Undo. */
export const REPEATS = { "data-repeats": true };

/** For a board's rows or columns. */
export const SIDE_INPUT = { type: "number", min: 1, max: MAX_SIDE, inputmode: "numeric" };

/** @param {keyof typeof ICONS} name @returns {View} */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24" }, h("path", { d: ICONS[name] }));

/** @param {string} selector its id and classes @param {Child} label @param {(event: any) => unknown} click @param {Attributes} [attributes] @returns {View} */
export function button(selector, label, click, attributes = {}) {
  return h(`button${selector}`, { type: "button", click, ...attributes }, label);
}

/** One whose face is no words. @param {string} selector @param {Child} face @param {string} name @param {(event: any) => unknown} click @param {Attributes} [attributes] @returns {View} */
export function signButton(selector, face, name, click, attributes = {}) {
  return button(selector, face, click, { "aria-label": name, title: name, ...attributes });
}

/** @param {Offer[]} offers @returns {Child} */
export const buttonsFor = (offers) => offers.map((offer) => offer && button("", offer[0], offer[1], { key: offer[0] }));

/** @param {string} name of what it removes @param {() => void} remove @returns {View} */
export const removeButton = (name, remove) => signButton(".quiet.remove", "✕", say("page.remove", { name }), remove);

/** Buttons of which one is chosen. @param {string} name @param {Record<string, string>} labels by value @param {string} chosen @param {(value: any) => unknown} choose @returns {View} */
export function switcher(name, labels, chosen, choose) {
  const buttons = Object.entries(labels).map(([value, label]) =>
    button("", label, () => choose(value), { "aria-pressed": value === chosen }),
  );
  return h("div.switch", { role: "group", "aria-label": name }, buttons);
}

/** @param {Attributes} attributes @param {(string | number)[][]} options each a value and its label @returns {View} */
export function select(attributes, options) {
  const items = options.map(([value, label]) => h("option", { value }, label));
  return h("select", attributes, items);
}

/** @param {string} label @param {Attributes} attributes of its input @param {(string | number)[][]} [options] to choose from instead @returns {View} */
export function field(label, attributes, options) {
  return h("label", h("span.grow", label), options ? select(attributes, options) : h("input", attributes));
}

/**
 * @typedef {Record<string, string>} Values of a form's fields, by their names
 * @param {string} selector @param {Partial<Record<"submit" | "input", (values: Values) => unknown>>} listeners @param {Child[]} children @returns {View}
 */
export function form(selector, listeners, ...children) {
  const tell = (/** @type {any} */ event) => {
    event.preventDefault();
    const values = /** @type {Values} */ (Object.fromEntries(new FormData(event.currentTarget)));
    (event.type === "submit" ? listeners.submit : listeners.input)?.(values);
  };
  return h(`form${selector}`, { submit: tell, input: tell }, children);
}

/** @returns {View} */
export function languageField() {
  const change = (/** @type {any} */ { target }) => chooseLanguage(target.value).catch(() => notify(say("page.language-failed")));
  return field(`🌐 ${say("page.language")}`, { id: "language", value: language, change }, Object.entries(languages));
}

/** @param {number} [share] that is done, if known @returns {View} */
const bar = (share) => h("progress", { key: typeof share, "aria-label": say("page.progress"), value: share });

/** @returns {Child} the notice, for the place that each screen keeps for it */
export function noticeView() {
  if (!notice) return null;
  const { text, actions, tone, share } = notice;
  const busy = tone === "busy";
  return h(
    "div#notice.notice",
    { "data-tone": tone },
    h("p#notice-text", { role: "alert" }, text),
    !busy && signButton("#notice-close.quiet", "✕", say("page.dismiss"), () => notify("")),
    h("div.notice-foot", busy && bar(share), h("span#notice-actions", buttonsFor(actions))),
  );
}

/** For a dialog that waits. @param {string} text @param {() => void} stop @param {number} [share] that is done @returns {View} */
export function progressRow(text, stop, share) {
  return h("div.progress-row", text && h("span.soft", { "aria-live": "polite" }, text), bar(share), button("", say("page.stop"), stop));
}

/** @param {Task<any>} task @returns {Child} its progress, once it is slow */
export const whileSlow = (task) => (task.slow ? progressRow("", () => task.stop()) : null);

/** @param {string} text @returns {View} an item for each of its lines */
export function bullets(text) {
  const items = text.split("\n").map((line) => h("li", line));
  return h("ul", items);
}

/** @param {string} text @returns {View[]} one for each of its lines */
export const paragraphs = (text) => text.split("\n").map((line) => h("p", line));
