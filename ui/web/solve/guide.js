/** The Solve page's Guide. */

/** @import {Sheet, Shell} from "../shell/shell.js" */
import { say } from "../core/words.js";
import { bullets, languageField, paragraphs } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { keepButton } from "./device.js";

const WORKED = "4s .  .  4t      A A B C\n.  .  2t .       A A B C\n.  .  .  .       D D D C\n6w .  .  .       D D D C";

/** @param {Shell} shell @returns {Sheet} */
export function guide(shell) {
  const { device } = shell.host;
  const body = () => [
    languageField(),
    h("h3", say("guide.rules-title")),
    h("p", say("guide.rules")),
    bullets(say("guide.clues")),
    h("h3", say("guide.help")),
    h("p", device ? say("guide.input-device") : say("guide.input-server")),
    h("p", say("guide.hints")),
    bullets(say("guide.marks")),
    paragraphs(say("guide.live")),
    h("h3", say("guide.editing")),
    paragraphs(say("guide.editing-text")),
    h("h3", say("guide.method")),
    h("p", say("guide.method-text")),
    h("p", device ? say("guide.privacy-device") : say("guide.privacy-server")),
    keepButton(shell, true),
    h("h3", say("guide.example")),
    h("pre", WORKED),
    h("p", say("guide.example-text")),
    h("h3", say("guide.by-hand")),
    bullets(say("guide.by-hand-text")),
    h("p.soft", say("guide.disclaimer")),
  ];
  return { id: "guide", kind: "", title: () => say("guide.title"), body };
}
