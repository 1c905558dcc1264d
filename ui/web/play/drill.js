/** A position in which the player draws one more patch, and is told at once. Nothing of it is timed or saved. */

/** @import {Badged, Patch, Stage} from "../core/types.js" */
import { Gesture } from "../board/gesture.js";
import { gameName } from "../core/badges.js";
import { among, cluesIn, contains, holds, overlap, unfinished } from "../core/puzzle.js";
import { ask, Task } from "../core/requests.js";
import { mistakesIn } from "../core/walker.js";
import { say, sentences } from "../core/words.js";
import { faultText } from "./status.js";

/** @typedef {Badged & {played: Patch[], solution: Patch[], stages: Stage[]}} Exercise */

export class Drill {
  /** @type {Patch | null} */
  tried = null;
  /** Why the try is wrong. @type {Task<{work: string, work_text: string, stages: Stage[]}>} */
  task = new Task();
  gesture = new Gesture(() => ({
    puzzle: this.exercise.puzzle,
    patches: this.patches,
    sweeps: gameName(this.exercise) === "Patches",
    draw: (patch) => this.#try(patch),
    erase: (area) => this.tried && overlap(area, this.tried) && this.#try(null),
  }));

  /** @param {Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
    this.gesture.place([0, 0]);
  }

  /** @returns {Patch[]} the try takes the place of an unfinished patch under it */
  get patches() {
    const { tried } = this;
    const { played, solution } = this.exercise;
    return tried ? [...played.filter((patch) => among(solution, patch) || !overlap(patch, tried)), tried] : played;
  }

  /** @returns {Patch[]} what was missed: the patch that the argument gives, or else the true patch of each clue that went wrong */
  get #meant() {
    const { puzzle, solution, stages } = this.exercise;
    const place = stages.at(-1)?.place;
    const wrong = stages.flatMap(mistakesIn).flatMap((patch) => cluesIn(puzzle, patch));
    return place ? [place] : solution.filter((patch) => wrong.some(({ row, col }) => holds(patch, [row, col])));
  }

  /** @returns {{text: string, stage?: Stage}} */
  get verdict() {
    const { tried, task } = this;
    const { puzzle, played, solution } = this.exercise;
    if (!tried) return { text: say("drill.task") };
    if (played.some((patch) => among(solution, patch) && overlap(patch, tried))) return { text: say("drill.taken") };
    if (among(solution, tried)) {
      const missed = !this.#meant.length || among(this.#meant, tried);
      return { text: missed ? say("drill.right") : say("drill.other-patch") };
    }
    if (unfinished(puzzle, tried) && (!cluesIn(puzzle, tried).length || solution.some((patch) => contains(patch, tried))))
      return { text: faultText(puzzle, tried) };
    const stage = task.value?.work === "wrong" ? task.value.stages.find(({ kind }) => kind === "why") : undefined;
    return stage
      ? { text: sentences(say("drill.wrong"), stage.text), stage }
      : { text: task.failure || task.value?.work_text || say("page.checking") };
  }

  /** @param {Patch | null} patch */
  #try(patch) {
    const { puzzle, solution } = this.exercise;
    this.tried = patch;
    const apart = this.patches.every((other) => other === patch || !patch || !overlap(other, patch));
    this.task.follow(patch && apart && !among(solution, patch) ? String(patch) : "", (signal) =>
      ask("hint", { puzzle, played: this.patches }, signal),
    );
  }
}
