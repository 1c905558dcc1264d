/** The Play page's rules and tips. */

/** @import {Sheet, Shell} from "../shell/shell.js" */
import { say } from "../core/words.js";
import { bullets, button, languageField, paragraphs } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { showDemo } from "./demo.js";

/** @param {string} text a question, and its answer on the next line @returns {import("../shell/view.js").View} */
const answered = (text) => h("p", h("b", text.split("\n")[0]), " ", text.split("\n")[1]);

/** @param {Shell} shell @returns {Sheet} */
export function guide(shell) {
  const body = () =>
    h(
      "div.stack",
      languageField(),
      h("p", say("page.cut-board-into")),
      paragraphs(say("page.in-shikaku-number")),
      button("#guide-watch", say("page.watch-how-play"), () => showDemo(shell)),
      h("h3", say("page.controls")),
      bullets(say("page.mouse-or-touch")),
      h("h3", say("page.tips")),
      bullets(say("page.start-with-largest")),
      h("h3", say("page.common-questions")),
      answered(say("page.0-empty-cell")),
      answered(say("page.may-two-equal")),
      answered(say("page.why-my-patch")),
      answered(say("page.when-does-clock")),
      answered(say("page.what-counts-for-streak")),
      answered(say("page.can-i-improve")),
      !shell.host.device && answered(say("page.what-counts-for")),
    );
  return { id: "guide", kind: "", title: () => say("page.rules-and-tips"), body };
}
