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
  const body = () =>
    h(
      "div.stack",
      languageField(),
      h("h3", say("page.the-rules")),
      h("p", say("page.cut-board-into")),
      bullets(say("page.in-patches-and")),
      h("h3", say("page.getting-help")),
      h("p", device ? say("page.open-drop-or") : say("page.open-drop-or-paste")),
      h("p", say("page.choose-just-hint")),
      bullets(say("page.patch-yours-that")),
      paragraphs(say("page.camera-checks-pencil")),
      h("h3", say("page.correcting-the-board")),
      paragraphs(say("page.tap-cell-and")),
      h("h3", say("page.how-it-solves")),
      h("p", say("page.three-small-neural")),
      h("p", device ? say("page.all-this-happens") : say("page.server-keeps-no")),
      keepButton(shell, true),
      h("h3", say("page.a-worked-example")),
      h("pre", WORKED),
      h("p", say("page.square-4-in")),
      h("h3", say("page.solving-by-hand")),
      bullets(say("page.begin-with-large")),
      h("p.soft", say("page.patchlens-independent-fan")),
    );
  return { id: "guide", kind: "", title: () => say("page.guide"), body };
}
