/** The list of charts, and the export and import of progress. */

/** @import {Entry, Progress} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Puzzle} from "../shared/types.js" */
/** @import {Records} from "./records.js" */
import { Board } from "../shared/board.js";
import { download, html } from "../shared/dom.js";
import { pieces, timeText } from "./looks.js";

/** @typedef {Puzzle & {id: string, name: string, difficulty: string}} Chart */

const LARGEST_IMPORT = 16 * 2 ** 20; // bytes

/** @param {Entry} entry @returns {string[]} a state, and its text */
function stateOf({ opened, solved, first }) {
  if (solved) return ["solved", first === null ? "✓ Solved with help" : `✓ Solved in ${timeText(first)}`];
  return opened === null ? ["new", "Not opened"] : ["begun", "In progress"];
}

export class Atlas {
  /** @param {Shell} shell @param {Chart[]} charts @param {Progress} progress @param {Records} records @param {(chart: Chart) => void} open */
  constructor(shell, charts, progress, records, open) {
    this.shell = shell;
    this.charts = charts;
    this.progress = progress;
    this.records = records;
    this.open = open;
    shell.click("continue", () => open(this.next()));
    shell.click("export", () => download(new Blob([progress.export()], { type: "application/json" }), "patchlens-progress.json"));
    shell.click("import", () => shell.find("import-file").click());
    shell.find("import-file").addEventListener("change", () => this.#import());
  }

  /** @param {string} [after] a chart's id @returns {Chart} the next that is not yet solved */
  next(after = "") {
    const start = this.charts.findIndex(({ id }) => id === after) + 1;
    const turn = [...this.charts.slice(start), ...this.charts.slice(0, start)];
    return turn.find(({ id }) => !this.progress.get(id).solved) ?? turn[0];
  }

  /** @param {string} [focused] a chart's id @returns {void} */
  render(focused = this.shell.root.activeElement?.id ?? "") {
    const { shell, charts } = this;
    const solved = charts.filter(({ id }) => this.progress.get(id).solved).length;
    shell.find("tally").textContent = `${solved} of ${charts.length} solved. Each clue is the difference between its rectangle's sides.`;
    shell.find("continue").textContent = `Play ${this.next().name}`;
    shell.find("charts").replaceChildren(...[...new Set(charts.map((chart) => chart.difficulty))].flatMap((level) => [
      html("h2", {}, level),
      html("div", { class: "charts" }, ...charts.filter((chart) => chart.difficulty === level).map((chart) => this.#card(chart))),
    ]));
    shell.find(focused)?.focus();
  }

  /** @param {Chart} chart @returns {HTMLElement} */
  #card(chart) {
    const entry = this.progress.get(chart.id);
    const [state, stateText] = stateOf(entry);
    const thumbnail = html("div", { class: "thumbnail" }, String(this.charts.indexOf(chart) + 1));
    if (state !== "new") new Board(thumbnail).draw({ puzzle: chart, patches: pieces(chart, entry.patches).map((piece) => ({ ...piece, label: "" })) });
    return html(
      "button",
      { class: "chart", id: chart.id, "data-state": state, click: () => this.open(chart) },
      thumbnail,
      html("span", {},
        html("b", {}, chart.name),
        html("span", { class: "soft" }, `${chart.rows} × ${chart.cols} · ${chart.difficulty}`),
        html("span", { class: "soft state" }, stateText),
        html("span", { class: "soft record" }, this.records.text(chart.id))),
    );
  }

  /** @returns {Promise<void>} */
  async #import() {
    const picker = this.shell.find("import-file");
    const [file] = picker.files;
    if (!file) return;
    try {
      const count = this.progress.import(file.size > LARGEST_IMPORT ? "" : await file.text());
      this.shell.notify(`Imported the progress of ${count} ${count === 1 ? "puzzle" : "puzzles"}.`);
    } catch (error) {
      this.shell.notify(/** @type {Error} */ (error).message);
    }
    picker.value = "";
    this.render();
    this.shell.find("notice").scrollIntoView({ block: "nearest" });
  }
}
