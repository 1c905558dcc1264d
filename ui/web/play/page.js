/** The Play page: switches between the atlas and a game, and sends each command to whatever is in front. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Badges, Puzzle} from "../shared/types.js" */
/** @import {Chart} from "./atlas.js" */
/** @import {Subject} from "./table.js" */
import { gameName } from "../shared/badges.js";
import { ARROWS } from "../shared/board.js";
import { badgesIn, decode, encode, queryOf } from "../shared/link.js";
import { Progress } from "../shared/progress.js";
import { ask } from "../shared/server.js";
import { Atlas } from "./atlas.js";
import { commandOf, followController, steer } from "./commands.js";
import { prepareDemo } from "./demo.js";
import { celebrate, offerRandom } from "./dialogs.js";
import { Records } from "./records.js";
import { Table } from "./table.js";

/** @param {Shell} shell @returns {Promise<void>} */
export async function mount(shell) {
  await ask("atlas").then(
    ({ charts }) => shell.life.aborted || new Page(shell, charts),
    (error) => shell.notify(error.message, [["Try again", () => location.reload()]]),
  );
}

class Page {
  playing = false;
  /** Whether the browser's present history entry is the atlas, to which its Back button should lead. */
  #atAtlas = false;

  /** @param {Shell} shell @param {Chart[]} charts */
  constructor(shell, charts) {
    const progress = new Progress((message) => shell.notify(message));
    const records = new Records();
    this.shell = shell;
    this.atlas = new Atlas(shell, charts, progress, records, (chart) => this.openChart(chart));
    /** @type {Table} */
    this.table = new Table(shell, progress, records, (replay) => celebrate(shell, this.table, replay));
    this.#wireButtons();
    shell.keys((event) => this.#key(event));
    followController(shell.life, (command) => {
      for (const part of shell.root.querySelectorAll("main, dialog")) part.classList.add("controller");
      this.#run(command);
    });
    shell.listen("storage", () => this.#render());
    shell.listen("popstate", () => {
      shell.dialog?.close();
      if (/play\/?$/.test(location.pathname)) this.#follow(new URLSearchParams(location.search));
    });
    this.#follow(shell.query);
    records.refresh().then(() => this.#render(), (error) => shell.notify(error.message));
  }

  /** @param {Chart} chart @returns {void} */
  openChart({ id, name, difficulty, rule, rows, cols, clues }) {
    this.#play({ id, name, difficulty, puzzle: { rule, rows, cols, clues } }, `chart=${id}`);
  }

  /** @param {Puzzle} puzzle @param {Badges} [badges] @returns {void} */
  openPuzzle(puzzle, badges = {}) {
    this.#play({ id: encode(puzzle), name: gameName(puzzle, badges), puzzle, badges }, queryOf(puzzle, badges));
  }

  /** @returns {void} */
  showAtlas() {
    this.#show(false, "");
    this.atlas.render(this.table.subject.id);
  }

  /** @param {Subject} subject @param {string} query @returns {void} */
  #play(subject, query) {
    if (this.#atAtlas) history.pushState(history.state, "");
    this.#show(true, query);
    this.table.open(subject);
    this.shell.root.host.scrollIntoView();
  }

  /** @param {boolean} playing @param {string} query @returns {void} */
  #show(playing, query) {
    [this.playing, this.#atAtlas] = [playing, !playing];
    this.shell.find("game").hidden = !playing;
    this.shell.find("atlas").hidden = playing;
    this.shell.placeNotice();
    this.shell.setAddress(query);
  }

  /** @returns {void} */
  #render() {
    (this.playing ? this.table : this.atlas).render();
  }

  /** @param {URLSearchParams} query @returns {void} */
  #follow(query) {
    const [id, code] = [query.get("chart"), query.get("p")];
    const chart = this.atlas.charts.find((other) => other.id === id);
    this.#atAtlas = false;
    try {
      if (chart) this.openChart(chart);
      else if (code !== null) this.openPuzzle(decode(code), badgesIn(decode(code), query));
      else if (id !== null) throw new Error("The atlas has no such chart; choose one below.");
      else this.showAtlas();
    } catch (error) {
      this.shell.notify(/** @type {Error} */ (error).message);
      this.showAtlas();
    }
  }

  /** @returns {void} */
  #wireButtons() {
    const { shell, table } = this;
    const watch = prepareDemo(shell);
    for (const id of ["watch", "guide-watch"]) shell.click(id, watch);
    for (const id of ["leave", "won-leave"]) shell.click(id, () => this.showAtlas());
    offerRandom(shell, (puzzle) => this.openPuzzle(puzzle));
    shell.click("random", () => shell.open("new"));
    shell.click("next", () => {
      shell.dialog?.close();
      if (table.subject.difficulty) this.openChart(this.atlas.next(table.subject.id));
      else shell.open("new");
    });
    shell.click("to-solver", () => {
      table.markAssisted();
      shell.go("solve", queryOf(table.subject.puzzle, table.subject.badges ?? {}));
    });
    for (const button of shell.root.querySelectorAll("[data-command]")) {
      button.addEventListener("click", () => table.run(String(button.getAttribute("data-command"))));
    }
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  #key(event) {
    const command = commandOf(event);
    const onButton = this.shell.root.activeElement?.matches("button, a");
    if (!command || (command === "choose" && onButton)) return false;
    this.#run(command);
    return true;
  }

  /** @param {string} command @returns {void} */
  #run(command) {
    const { shell, table } = this;
    const { dialog } = shell;
    if (command === "cancel" && dialog) dialog.close();
    else if (command === "rules") shell.open("guide");
    else if (dialog || !this.playing) {
      if (command in ARROWS) steer(shell, dialog ?? shell.find("atlas"), command);
      else if (command === "choose") /** @type {HTMLElement | null} */ (shell.root.activeElement)?.click?.();
    } else if (command === "tools") shell.open("tools");
    else if (command === "cancel" && !table.game.anchor) this.showAtlas();
    else table.run(command);
  }
}
