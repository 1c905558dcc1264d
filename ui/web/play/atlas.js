/** The charts, by difficulty and in sets that fold. Each set shows how far it has got. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Records} from "./records.js" */
/** @import {Subject, Subjects} from "./subjects.js" */
import { html } from "../shared/dom.js";
import { offerPrint } from "../shared/printing.js";
import { fillCard, stateOf, stateText } from "./puzzle-card.js";
import { printable } from "./subjects.js";

const SET = 8; // charts

export class Atlas {
  /** Each keeps one part up to date. @type {(() => void)[]} */
  #updates = [];

  /** @param {Shell} shell @param {Subjects} subjects @param {Records} records @param {(chart: Subject) => void} open */
  constructor(shell, subjects, records, open) {
    this.shell = shell;
    this.subjects = subjects;
    this.progress = subjects.progress;
    this.records = records;
    this.open = open;
    const { charts } = subjects;
    const levels = [...new Set(charts.map(({ difficulty }) => difficulty))];
    shell.find("charts").replaceChildren(...levels.map((level) => this.#level(charts.filter(({ difficulty }) => difficulty === level))));
    shell.click("next-chart", () => open(subjects.nextChart()));
  }

  /** @returns {void} */
  render() {
    const { shell, subjects } = this;
    shell.find("tally").textContent = `${this.#solved(subjects.charts)} of ${subjects.charts.length} solved`;
    shell.find("next-chart").textContent = `Play ${subjects.nextChart().name}`;
    for (const update of this.#updates) update();
  }

  /** @param {string} id of a chart @returns {void} */
  reveal(id) {
    const card = this.shell.find(id);
    card.closest("details").open = true;
    card.scrollIntoView({ block: "center" });
    card.focus();
  }

  /** @param {Subject[]} charts @returns {number} */
  #solved(charts) {
    return charts.filter(({ id }) => this.progress.get(id).solved).length;
  }

  /** @param {Subject[]} charts @returns {HTMLElement} */
  #tally(charts) {
    const tally = html("span", { class: "tally" });
    this.#updates.push(() => {
      tally.textContent = `${this.#solved(charts)} of ${charts.length}`;
      tally.classList.toggle("whole", this.#solved(charts) === charts.length);
    });
    return tally;
  }

  /** @param {Subject[]} charts of one difficulty @returns {HTMLElement} */
  #level(charts) {
    const sets = Array.from({ length: Math.ceil(charts.length / SET) }, (_, index) => charts.slice(index * SET, (index + 1) * SET));
    const current = sets.find((set) => this.#solved(set) < set.length);
    return html("div", { class: "level" }, html("h3", {}, html("span", {}, charts[0].difficulty), this.#tally(charts)),
      ...sets.map((set) => this.#set(set, set === current)));
  }

  /** @param {Subject[]} charts @param {boolean} open @returns {HTMLElement} */
  #set(charts, open) {
    const first = this.subjects.charts.indexOf(charts[0]) + 1;
    const pips = charts.map(() => html("i"));
    const cards = charts.map((chart) => html("button", { class: "tile chart", id: chart.id, click: () => this.open(chart) }));
    this.#updates.push(() => {
      for (const [index, chart] of charts.entries()) {
        const entry = this.progress.get(chart.id);
        const about = this.records.text(chart.id) || `${chart.puzzle.rows} × ${chart.puzzle.cols}`;
        pips[index].dataset.state = stateOf(entry);
        fillCard(cards[index], chart, entry, { name: chart.name, state: stateText(entry), about });
      }
    });
    const print = html("button", { class: "quiet", click: () => offerPrint(this.shell, charts.map(printable)) }, `Print these ${charts.length}`);
    return html("details", { class: "set", open: open && "" },
      html("summary", {}, html("span", {}, `Charts ${first}–${first + charts.length - 1}`), html("span", { class: "pips" }, ...pips), this.#tally(charts)),
      html("div", {}, html("div", { class: "tiles" }, ...cards), print));
  }
}
