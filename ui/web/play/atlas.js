/** The charts, by difficulty and in sets that fold. Each set shows how far it has got. */

/** @import {View} from "../shell/view.js" */
/** @import {Page} from "./page.js" */
/** @import {Subject} from "./subjects.js" */
import { boardSize } from "../core/names.js";
import { capitalised, say } from "../core/words.js";
import { button } from "../shell/controls.js";
import { offerPrint } from "../shell/printing.js";
import { h } from "../shell/view.js";
import { progressOf } from "../storage/progress.js";
import { showDemo } from "./demo.js";
import { stateOf, stateText, tile } from "./puzzle-card.js";
import { printable } from "./subjects.js";

const SET = 8; // charts

/** @param {Subject[]} charts @returns {{number: number, total: number}} how many are solved */
const score = (charts) => ({ number: charts.filter(({ id }) => progressOf(id).solved).length, total: charts.length });

/** @param {Subject[]} charts @returns {View} */
const tally = (charts) =>
  h("span.tally", { class: score(charts).number === charts.length && "whole" }, say("page.n-of-total", score(charts)));

/** @param {Page} page @param {Subject[]} charts @param {boolean} open @returns {View} */
function set(page, charts, open) {
  const first = page.subjects.charts.indexOf(charts[0]) + 1;
  const cards = charts.map((chart) => {
    const { id, name, puzzle } = chart;
    const lines = { name, state: stateText(progressOf(id)), about: page.records.text(id) || boardSize(puzzle) };
    return tile(chart, progressOf(id), lines, () => page.play(chart, true), { id, class: "chart" });
  });
  const pips = charts.map(({ id }) => h("i", { "data-state": stateOf(progressOf(id)) }));
  return h(
    "details.set",
    { open },
    h("summary", h("span", say("atlas.set", { first, last: first + charts.length - 1 })), h("span.pips", pips), tally(charts)),
    h(
      "div",
      h("div.tiles", cards),
      button(".quiet", say("atlas.print-set", { count: charts.length }), () => offerPrint(page.shell, charts.map(printable))),
    ),
  );
}

/** @param {Page} page @returns {View} */
export function atlasView(page) {
  const { charts } = page.subjects;
  const next = page.subjects.nextChart();
  const levels = [...new Set(charts.map(({ difficulty }) => difficulty))].map((level) => {
    const own = charts.filter(({ difficulty }) => difficulty === level);
    const sets = Array.from({ length: Math.ceil(own.length / SET) }, (_, index) => own.slice(index * SET, (index + 1) * SET));
    const current = sets.find((some) => score(some).number < some.length);
    return h(
      "div.level",
      h("h3", h("span", capitalised(say(`level.${level}`))), tally(own)),
      sets.map((some) => set(page, some, some === current)),
    );
  });
  return h(
    "section#atlas.stack",
    { "aria-labelledby": "atlas-title" },
    h("div.heading", h("h2#atlas-title", say("atlas.title")), h("p#tally.soft", say("atlas.solved", score(charts)))),
    h(
      "div.row",
      h("p.soft.lead", say("atlas.rule")),
      h(
        "div.row.even",
        button(".primary", say("atlas.play", { name: next.name }), () => page.play(next, true)),
        button("#watch", say("page.watch-demo"), () => showDemo(page.shell)),
      ),
    ),
    h("div.levels", levels),
  );
}
