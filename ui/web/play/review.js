/** The review of a game: its moves over time, the places that cost the most, and practice at each of them. */

/** @import {Move, Progress} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch, Stage} from "../shared/types.js" */
/** @import {Exercise} from "./drill.js" */
/** @import {Subject} from "./subjects.js" */
import { allBadges, gameName } from "../shared/badges.js";
import { html } from "../shared/dom.js";
import { openSheet, reasons } from "../shared/reasons.js";
import { ask } from "../shared/server.js";
import { strip, weekdays } from "./charts.js";
import { Drill } from "./drill.js";
import { pieces } from "./looks.js";

/**
 * @typedef {{move: number, cost: number, title: string, played: Patch[], argument: string | null, argument_name: string, stages: Stage[]}} Place
 * @typedef {{subject: Subject, moves: Move[], verdicts: string[], places: Place[], solution: Patch[]}} Findings
 */

/** @param {string} label @param {() => unknown} click @param {string} [kind] @returns {HTMLElement} */
const button = (label, click, kind = undefined) => html("button", { click, class: kind }, label);

/** @param {HTMLElement[]} buttons @returns {HTMLElement} */
const row = (...buttons) => html("div", { class: "row even" }, ...buttons);

export class Review {
  /** @type {Drill | null} */
  #drill = null;
  #body = html("div");
  /** Counts the changes of what the sheet shows. */
  turn = 0;

  /** @param {Shell} shell @param {Progress} progress */
  constructor(shell, progress) {
    this.shell = shell;
    this.progress = progress;
  }

  /** @param {Subject} subject @param {Move[]} moves @returns {void} */
  open(subject, moves) {
    this.#body = openSheet(this.shell, "review", "Review");
    const retry = () => this.open(subject, moves);
    this.#await("Looking back…", ask("review", { puzzle: subject.puzzle, moves }), (answer) => this.#overview({ ...answer, subject, moves }), [button("Try again", retry)]);
  }

  /** @param {string} command @returns {boolean} whether the practice board took it */
  run(command) {
    return Boolean(this.#drill?.run(command));
  }

  /** @param {(HTMLElement | undefined)[]} parts @returns {void} */
  #show(...parts) {
    this.turn++;
    this.#drill = null;
    this.#body.replaceChildren(...parts.filter((part) => part !== undefined));
    /** @type {HTMLElement | null} */ (this.#body.querySelector("[tabindex], button"))?.focus({ preventScroll: true });
  }

  /** @param {string} text @param {Promise<any>} request @param {(answer: any) => void} then @param {HTMLElement[]} ways after a failure @returns {Promise<void>} */
  async #await(text, request, then, ways) {
    this.#show(html("p", { class: "soft", role: "status", tabindex: -1 }, text), html("progress", { "aria-label": text }));
    const { turn } = this;
    const act = await request.then((answer) => () => then(answer), (error) => () => this.#show(html("p", { role: "alert" }, error.message), row(...ways)));
    if (turn === this.turn) act();
  }

  /** @param {Findings} findings @returns {void} */
  #overview(findings) {
    const { subject: { daily }, moves, verdicts, places } = findings;
    const list = places.map((place, index) => html("button", { class: "place", click: () => this.#place(findings, place) },
      html("b", {}, `${index + 1}. ${place.title}`), place.argument && html("span", { class: "soft" }, ` ${place.argument_name}`)));
    this.#show(strip(moves, verdicts, places), ...list, daily && weekdays(this.progress, daily));
  }

  /** @param {Findings} findings @param {Place} place @returns {void} */
  #place(findings, place) {
    const { subject: { puzzle, badges }, solution } = findings;
    const { title, played, stages, argument } = place;
    this.#show(
      html("h3", { tabindex: -1 }, title),
      shownWhy({ puzzle, badges, played, solution, stages }),
      row(
        button("Back", () => this.#overview(findings)),
        button("Try it again", () => this.#practise(findings, place, { puzzle, badges, played, solution, stages })),
        ...(argument ? [this.#more(findings, place)] : []),
      ),
    );
  }

  /** @param {Findings} findings @param {Place} place @returns {HTMLElement} */
  #more(findings, place) {
    const { subject: { puzzle, badges } } = findings;
    const find = () => this.#await(
      "Making a position…",
      ask("practice", { puzzle, argument: place.argument }),
      (made) => this.#practise(findings, place, { ...made, badges: gameName(puzzle, badges) === "Patches" ? allBadges(made.puzzle) : {} }),
      [button("Back", () => this.#place(findings, place)), this.#more(findings, place)],
    );
    return button("More like this", find, "primary");
  }

  /** @param {Findings} findings @param {Place} place @param {Exercise} exercise @returns {void} */
  #practise(findings, place, exercise) {
    const drill = new Drill(exercise);
    /** @type {(middle: HTMLElement) => HTMLElement} */
    const ways = (middle) => row(button("Back", () => this.#overview(findings)), middle, ...(place.argument ? [this.#more(findings, place)] : []));
    const tell = () => this.#show(shownWhy(exercise), ways(button("Try it again", () => this.#practise(findings, place, exercise))));
    this.#show(drill.element, ways(button("Show me", tell)));
    this.#drill = drill;
  }
}

/** @param {Exercise} exercise @returns {HTMLElement} */
function shownWhy({ puzzle, badges, played, stages }) {
  return stages.length ? reasons({ puzzle, badges, patches: pieces(puzzle, played, badges) }, stages) : html("p", {}, "There is no hint for this position.");
}
