/** The solution in words: the lettered grid, the list of patches, the forms that survive a chat, and the steps. */

/** @import {Stage, Step} from "../core/types.js" */
/** @import {Child, View} from "../shell/view.js" */
/** @import {App} from "./page.js" */
/** @import {Session} from "./session.js" */
/** @import {Answer} from "./verdicts.js" */
import { casesLabel, showCases, stageWords } from "../board/cards.js";
import { coloured, picture } from "../board/scene.js";
import { coloursOf } from "../core/badges.js";
import { WIDEST } from "../core/emoji.js";
import { codeOf } from "../core/link.js";
import { blockName, patchSize } from "../core/names.js";
import { ask, Task } from "../core/requests.js";
import { language, say } from "../core/words.js";
import { button, whileSlow } from "../shell/controls.js";
import { h, lazy } from "../shell/view.js";

/** The steps are asked for only when they are opened. */
export class Steps {
  /** @type {Task<{steps: Step[], difficulty: string | null, cut_short: boolean}>} */
  task = new Task();
  /** @type {Step | undefined} */
  chosen;

  /** @param {Session} session */
  follow({ tool, work, verdicts }) {
    this.task.follow(tool === "steps" ? `${language} ${codeOf(work.puzzle)}` : "", (signal) =>
      ask("steps", verdicts.request(work), signal),
    );
  }

  /** @returns {Stage | undefined} whose marks show */
  get stage() {
    return this.chosen && this.task.value?.steps.includes(this.chosen) ? this.chosen.stages.at(-1) : undefined;
  }
}

/** @param {App} app @param {Answer} answer @returns {View} */
export function solutionView({ sharing, session: { work } }, { lettered, letters, patches }) {
  const [grid] = lettered.split("\n\n");
  const from = [lettered, work.badges];
  const side = Math.max(work.puzzle.rows, work.puzzle.cols);
  /** @type {(form: string, label: string, preview: () => Child) => View} */
  const tile = (form, label, preview) =>
    button(
      `#copy-${form}`,
      [lazy(h("span.sampled", { "aria-hidden": true }), from, preview), h("small", sharing.copied === form ? say("page.copied") : label)],
      () => sharing.copySolution(form),
    );
  const small = side <= WIDEST;
  const list = () =>
    coloursOf(work, patches).map((colour, index) =>
      h(
        "li",
        h("b", { style: `--own:${colour}` }, letters[index]),
        ` ${patchSize(patches[index])}`,
        h("span.unseen", ` ${blockName(patches[index])}`),
      ),
    );
  return h(
    "section.written",
    { "aria-label": say("solution.written"), style: `--side:${side}` },
    h("pre#lettered", { tabindex: 0 }, grid),
    h(
      "div.aside",
      h(
        "div.forms",
        small && tile("emoji", say("solution.copy-emoji"), () => h("pre.emoji", sharing.emoji)),
        tile("code", say("solution.copy-code"), () => h("pre", small ? grid : "```")),
        tile("picture", say("solution.copy-picture"), () => small && picture({ ...work, patches: coloured(work, patches) })),
      ),
      lazy(h("ol#list.list", { "aria-label": say("solution.title") }), from, list),
    ),
  );
}

/** @param {App} app @returns {View} */
export function stepsView({ shell, session, steps: state, steps: { task } }) {
  const { work } = session;
  const { steps = [], difficulty, cut_short } = task.value ?? {};
  const items = steps.map((step, index) => {
    const stage = step.stages[step.stages.length - 1];
    const choose = () => {
      state.chosen = step;
    };
    const showItsCases = () => {
      const before = steps.slice(0, index).flatMap(({ patch }) => (patch ? [patch] : []));
      showCases(shell, { ...work, patches: coloured(work, before) }, stage);
    };
    return h(
      "li",
      button("", [h("b", step.name), " ", stageWords({ ...stage, text: step.text })], choose, {
        "aria-pressed": step === state.chosen,
      }),
      casesLabel(stage) && button(".quiet", casesLabel(stage), showItsCases),
    );
  });
  const ending = cut_short ? say("steps.cut-short") : say("steps.stuck");
  const note = difficulty ? say("steps.level", { level: say(`level.${difficulty}`) }) : ending;
  return h(
    "section.explanation",
    { "aria-label": say("steps.title") },
    h("div.scroll", whileSlow(task), h("ol#steps.steps", items)),
    h(
      "div.tabs",
      h("p#steps-note.soft.grow", { role: "status" }, task.failure || (task.value ? note : say("steps.waiting"))),
      task.failure && button("", say("page.try-again"), () => task.cancel()),
      button(".primary", say("page.done"), () => session.view({ tool: "coach" })),
    ),
  );
}
