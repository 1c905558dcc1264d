import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { codeOf } from "../../ui/web/core/link.js";
import { Drill } from "../../ui/web/play/drill.js";
import { Game } from "../../ui/web/play/game.js";
import { importProgress, noteHelp, progressOf, updateProgress } from "../../ui/web/storage/progress.js";
import { EXAMPLE, handlers, newBrowser, SOLUTION, serve, WRONG } from "./harness.js";

const DAILY = { id: "patches-2026-06-01", puzzle: EXAMPLE, badges: {}, daily: { game: "patches", day: "2026-06-01" } };

function drag({ gesture }, from, to) {
  gesture.down(from);
  gesture.move(to);
  gesture.up(to);
}

const draw = (player, [top, left, height, width]) => drag(player, [top, left], [top + height - 1, left + width - 1]);

beforeEach(() => {
  newBrowser();
  serve(handlers);
});

const [ONE, THREE] = [SOLUTION.slice(0, 1), SOLUTION.slice(0, 3)];
const IMPORTS = {
  "the fuller board of the file, though this one was touched later": [ONE, THREE, THREE, "further"],
  "the fuller board here, though the file's was touched later": [THREE, ONE, THREE, "behind"],
  "the fuller of two boards that differ, and both for the question": [[WRONG], THREE, THREE, "differs"],
  "the same board": [ONE, ONE, ONE, "same"],
};
for (const [name, [here, there, kept, brought]] of Object.entries(IMPORTS)) {
  test(`an import keeps ${name}`, () => {
    const entry = updateProgress("a", { opened: 1, patches: here, moved: 10 - here.length });
    const file = { format: "patchlens-progress", version: 1, puzzles: { a: { ...entry, patches: there, moved: 10 - there.length } } };
    assert.deepEqual(importProgress(JSON.stringify(file)), [{ id: "a", brought, boards: [here, there] }]);
    assert.deepEqual(progressOf("a").patches, kept);
  });
}

test("a solution that was seen before the daily was ever opened is help", () => {
  noteHelp(codeOf(EXAMPLE));
  const game = new Game(DAILY, {}, () => {});
  for (const patch of SOLUTION) draw(game, patch);
  assert.deepEqual([progressOf(DAILY.id).solved, progressOf(DAILY.id).first], [true, null]);
});

test("two windows on one game count its time once", ({ mock }) => {
  let time = 1000;
  mock.method(Date, "now", () => time);
  const windows = [0, 1].map(() => new Game(DAILY, {}, () => {}));
  for (const game of windows) game.runClock(true);
  for (const [index, patch] of SOLUTION.entries()) {
    time += 5000;
    draw(windows[index % 2], patch);
  }
  const { log, first } = progressOf(DAILY.id);
  assert.deepEqual([log.moves.map(([at]) => at), first], [[5000, 10_000, 15_000, 20_000], 20_000]);
});

test("in a drill a patch grows, and only the one that was missed is right", () => {
  const stages = [{ kind: "why", marks: [{ kind: "mistake", patch: [3, 0, 1, 4] }], place: null }];
  const drill = new Drill({ puzzle: EXAMPLE, badges: {}, played: [], solution: SOLUTION, stages });
  draw(drill, SOLUTION[0]);
  assert.equal(drill.verdict.text, "drill.other-patch");
  draw(drill, [3, 0, 1, 2]);
  assert.equal(drill.verdict.text, "game.unfinished");
  drag(drill, [3, 1], [2, 2]);
  assert.deepEqual([drill.tried, drill.verdict.text], [SOLUTION[3], "drill.right"]);
});
