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
      h("p", say("guide.rules")),
      paragraphs(say("guide.play-clues")),
      button("#guide-watch", say("page.watch-demo"), () => showDemo(shell)),
      h("h3", say("guide.controls")),
      bullets(say("guide.controls-text")),
      h("h3", say("guide.tips")),
      bullets(say("guide.tips-text")),
      h("h3", say("guide.questions")),
      answered(say("guide.faq-zero")),
      answered(say("guide.faq-touching")),
      answered(say("guide.faq-dashed")),
      answered(say("guide.faq-clock")),
      answered(say("guide.faq-streak")),
      answered(say("guide.faq-replay")),
      !shell.host.device && answered(say("guide.faq-record")),
    );
  return { id: "guide", kind: "", title: () => say("guide.play-title"), body };
}
