/** Cards beside a board of their own, one at a time: the cases of a hint, or what there was to see in a game. */

/** @import {Stage} from "../core/types.js" */
/** @import {Shell} from "../shell/shell.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {Scene} from "./scene.js" */
import { dotted, say } from "../core/words.js";
import { button, REPEATS } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { marksOf, picture } from "./scene.js";

/** Each card and then its cases. @param {Stage[]} stages @param {string} [path] @returns {Stage[]} */
function unfolded(stages, path = "") {
  return stages.flatMap((stage) => [
    { ...stage, title: dotted(path, stage.title) },
    ...unfolded(stage.cases ?? [], dotted(path, stage.title)),
  ]);
}

/** @param {Stage | undefined} stage @returns {string} what the button to its cases says; empty if it has none */
export function casesLabel(stage) {
  return stage?.cases?.length ? say(`cases.${stage.cases_are ?? "proof"}`) : "";
}

/** @param {{text: string, where?: string}} stage @returns {Child} its text, and for a screen reader where it points */
export const stageWords = ({ text, where }) => [text, h("span.unseen", where && ` ${where}`)];

/** @param {Scene} scene without marks @param {Stage[]} stages @returns {() => View} it remembers which card shows */
export function deck(scene, stages) {
  const cards = unfolded(stages);
  let at = 0;
  /** A disabled button would drop the focus. @type {(label: string, to: number) => Child} */
  const turn = (label, to) => {
    const click = () => {
      if (cards[to]) at = to;
    };
    return button("", label, click, { ...REPEATS, "aria-disabled": !cards[to], autofocus: to > at });
  };
  return () =>
    h(
      "div.stack.beside-board",
      h("div.reasons-board", picture({ ...scene, marks: marksOf(cards[at]) })),
      h("p.reasons-words", { role: "status", tabindex: 0 }, h("b", cards[at].title), " ", stageWords(cards[at])),
      cards.length > 1 &&
        h(
          "div.row",
          turn(say("page.previous"), at - 1),
          h("span.soft.grow.count", say("page.n-of-total", { number: at + 1, total: cards.length })),
          turn(say("page.next"), at + 1),
        ),
    );
}

/** @param {Shell} shell @param {Scene} scene @param {Stage | undefined} stage which may have none */
export function showCases(shell, scene, stage) {
  if (stage?.cases?.length) shell.open({ id: "cases", kind: "reasons", title: () => stage.title, body: deck(scene, stage.cases) });
}
