/** The Play page's rules and tips. */

/** @import {Sheet, Shell} from "../shell/shell.js" */
/** @import {View} from "../shell/view.js" */
import { say } from "../core/words.js";
import { bullets, button, languageField, paragraphs } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { showDemo } from "./demo.js";

const QUESTIONS = ["zero", "touching", "dashed", "clock", "streak", "replay"];

/** Its entry has the question, and the answer on the next line. @param {string} topic @returns {View} */
function answered(topic) {
  const [question, answer] = say(`guide.faq-${topic}`).split("\n");
  return h("p", h("b", question), " ", answer);
}

/** @param {Shell} shell @returns {Sheet} */
export function guide(shell) {
  const body = () => [
    languageField(),
    h("p", say("guide.rules")),
    paragraphs(say("guide.play-clues")),
    button("", say("page.watch-demo"), () => showDemo(shell)),
    h("h3", say("guide.controls")),
    bullets(say("guide.controls-text")),
    h("h3", say("guide.tips")),
    bullets(say("guide.tips-text")),
    h("h3", say("guide.questions")),
    QUESTIONS.map(answered),
    !shell.host.device && answered("record"),
  ];
  return { id: "guide", kind: "", title: () => say("guide.play-title"), body };
}
