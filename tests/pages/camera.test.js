import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { seenOf } from "../../ui/web/core/puzzle-state.js";
import { SheetFollower } from "../../ui/web/live/follower.js";
import { CameraPool } from "../../ui/web/live/pool.js";
import { Session } from "../../ui/web/solve/session.js";
import { EXAMPLE, newBrowser, pictured, SOLUTION, WRONG } from "./harness.js";

const [A, B, BAD, BLURRED] = [SOLUTION.slice(0, 1), [SOLUTION[0], SOLUTION[2]], [SOLUTION[0], WRONG], null];
const times = (count, item) => Array(count).fill(item);
let session;
let now;

beforeEach(() => {
  newBrowser();
  [session, now] = [new Session(), 0];
});

function camera(wishes) {
  return Object.assign(
    new SheetFollower(session, { busy: () => false, pictures: () => ({}), sheetsOf: (list) => session.boardsOf(list) }),
    wishes,
  );
}

// Two seconds of a sheet with these patches, or of the bare table.
function show(follower, played) {
  const board = played && {
    puzzle: EXAMPLE,
    doubts: [],
    played,
    walls: [],
    unread_marks: [],
    shot: pictured(EXAMPLE).shot,
    answer: { patches: SOLUTION },
  };
  for (let frame = 0; frame < 8; frame++) {
    now += 250;
    follower.see({ board, won: false, corners: [] }, now);
  }
}

const rows = ({ list }) => session.boardsOf(list).map((doc) => doc.now.seen.played);

test("a second pupil's finished sheet gets a row of its own", () => {
  const follower = camera({ counting: true });
  for (const played of [SOLUTION, null, SOLUTION]) show(follower, played);
  assert.deepEqual(rows(follower), [SOLUTION, SOLUTION]);
});

test("Next sheet does not count the sheet in view again, unless it is said to be another pupil's", () => {
  const follower = camera();
  show(follower, SOLUTION);
  follower.nextSheet();
  show(follower, SOLUTION);
  assert.deepEqual([rows(follower).length, follower.repeated], [1, true]);
  follower.countAgain();
  assert.deepEqual([rows(follower).length, follower.repeated], [2, false]);
});

test("a half-done sheet that is lifted again is not counted twice, and the next of a pile is counted", () => {
  const follower = camera({ counting: true });
  for (const played of [BAD, null, BAD, SOLUTION]) show(follower, played);
  assert.deepEqual(
    rows(follower).map(({ length }) => length),
    [2, 4],
  );
});

test("a player's own sheet goes on in one row, which gets its old state back if it was another pupil's", () => {
  const follower = camera();
  for (const played of [A, null, B]) show(follower, played);
  assert.deepEqual(rows(follower), [B]);
  follower.countAgain();
  assert.deepEqual(rows(follower), [A, B]);
});

test("an earlier class with the same puzzles is never written to", () => {
  const [first, second] = [camera(), camera()];
  show(first, BAD);
  show(second, SOLUTION);
  assert.deepEqual([rows(first), rows(second)], [[BAD], [SOLUTION]]);
});

test("a sheet is retaken in its place, with its name but not its verdict by hand", () => {
  const first = camera({ counting: true });
  for (const played of [BAD, null, SOLUTION]) show(first, played);
  const [doc] = session.boardsOf(first.list);
  session.put({ ...doc, list: { ...doc.list, pupil: "A", verdict: "done" } });
  show(camera({ counting: true, list: first.list, into: doc.list }), B);
  assert.deepEqual([rows(first), session.doc.list.pupil, session.doc.list.verdict], [[B, SOLUTION], "A", undefined]);
});

function pooled(readings, kind = "played") {
  const pool = new CameraPool();
  return readings.map((marks, index) => {
    pool.add({ work: seenOf({ puzzle: EXAMPLE, [kind]: marks ?? [] }), solution: SOLUTION, sure: Boolean(marks) }, 350 * index);
    return pool.held && (pool.held.work.unread.length ? "unsure" : pool.held.work.played);
  });
}

const POOLED = {
  "two readings lock on": [
    [A, A],
    [null, A],
  ],
  "an accusation takes three": [times(3, BAD), [null, null, BAD]],
  "a stray reading accuses nobody": [
    [BAD, ...times(4, A)],
    [...times(4, null), A],
  ],
  "a mistake that flickers is no all-clear": [
    [A, BAD, A, BAD, A],
    [...times(4, null), "unsure"],
  ],
  "glare hides no mistake": [
    [...times(5, BAD), ...times(4, A), BAD],
    [null, null, ...times(8, BAD)],
  ],
  "a blur takes nothing away": [
    [...times(5, B), ...times(7, BLURRED)],
    [null, ...times(11, B)],
  ],
  "new work comes with most readings": [
    [...times(5, A), ...times(3, B)],
    [null, ...times(6, A), B],
  ],
  "what is rubbed out goes": [
    [...times(5, BAD), ...times(5, A)],
    [null, null, ...times(7, BAD), A],
  ],
};
for (const [name, [readings, held]] of Object.entries(POOLED)) test(name, () => assert.deepEqual(pooled(readings), held));

test("the lock waits only for a line that could be wrong", () => {
  assert.deepEqual(
    [1, 0].map((col) => pooled([[], [[0, col, "right"]]], "walls")[1]),
    [[], null],
  );
});
