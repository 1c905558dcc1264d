import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Register } from "../../ui/web/classroom/register.js";
import { refreshed } from "../../ui/web/core/document.js";
import { codeOf, decode } from "../../ui/web/core/link.js";
import { notice } from "../../ui/web/core/notices.js";
import { clueAt } from "../../ui/web/core/puzzle.js";
import { confirmed, reread, seenOf, stateOf, triedOf, withClue, workOf } from "../../ui/web/core/puzzle-state.js";
import { Coach } from "../../ui/web/solve/coach.js";
import { findingOf } from "../../ui/web/solve/finding.js";
import { Session } from "../../ui/web/solve/session.js";
import { unpacked } from "../../ui/web/storage/document-format.js";
import { Documents } from "../../ui/web/storage/documents.js";
import { enqueue } from "../../ui/web/storage/queue.js";
import { EXAMPLE, handlers, newBrowser, pictured, SOLUTION, serve, settled, WRONG } from "./harness.js";

const [SIX, EIGHT] = [6, 8].map((number) => ({ number, shape: "wide" }));
const MISREAD = decode(codeOf(EXAMPLE).replace("6W", "8W"));
const BLURRED = { doubts: [{ row: 3, col: 0, message: "Blurred.", alternatives: [EIGHT] }] };
let session;
let coach;
let register;

async function follow() {
  for (let round = 0; round < 3; round++) {
    session.verdicts.follow(session.work, false);
    coach.follow();
    register.follow();
    await settled();
  }
}

async function press(times) {
  const titles = [];
  for (let count = 0; count < times; count++) {
    coach.next();
    await follow();
    titles.push(findingOf(session, coach).title);
  }
  return titles;
}

const sheet = (at, played, wishes) =>
  session.file(pictured(EXAMPLE, { played, source: `file ${at}` }), { list: { id: "class", at: [at, 1, 0], name: "" }, ...wishes });
const othersOpened = (count) =>
  Array.from({ length: count }, (_, index) => session.open(seenOf({ puzzle: decode(`1a1x1-${index + 1}A`) })));

beforeEach(() => {
  newBrowser();
  serve(handlers);
  session = new Session();
  [coach, register] = [new Coach(session), new Register(session)];
});

test("hints and taps on clues leave a class's rows as the pupils left them", async () => {
  const [wrong, blank] = [sheet(0, [WRONG]), sheet(1, [])];
  session.show(wrong.id, true);
  await follow();
  await press(2);
  assert.deepEqual(triedOf(session.doc.now).played, []);
  session.show(blank.id, true);
  await follow();
  assert.ok(coach.reveal([0, 0]));
  session.view({ screen: "boards", list: "class" });
  await follow();
  assert.deepEqual(
    register.sheets().map((one) => register.row(one).verdict),
    ["wrong", "untouched"],
  );
});

test("hints that fill the board never call the person's game right or solved", async () => {
  session.open(pictured(EXAMPLE, { played: [SOLUTION[0], WRONG] }), { hints: true });
  await follow();
  const titles = await press(12);
  assert.ok(coach.finished);
  assert.equal(triedOf(session.doc.now).played.length, SOLUTION.length);
  assert.deepEqual(
    titles.filter((title) => ["done", "right-so-far"].includes(title)),
    [],
  );
  assert.equal(session.judgement.work, "wrong");
  assert.equal(findingOf(session, coach).note, "coach.still-wrong");
});

test("a hint about a watched game waits until its board is in view", async () => {
  session.open(pictured(EXAMPLE, { played: [WRONG] }), { hints: true });
  session.put({ ...session.doc, quiet: true });
  session.view({ followed: session.id, unseen: true });
  await press(1);
  assert.equal(coach.lesson, null);
  session.view({ unseen: false });
  await follow();
  assert.equal(coach.lesson.state, "mistake");
});

test("a clear picture disputes a wrong answer to a doubt, and both are offered", () => {
  session.open(pictured(EXAMPLE, BLURRED));
  session.edit((state) => withClue(state, [3, 0], EIGHT));
  session.open(pictured(EXAMPLE, { source: "sharp" }));
  assert.deepEqual(
    [clueAt(session.work.puzzle, [3, 0]).number, session.work.doubts.map(({ alternatives }) => alternatives), session.checking],
    [8, [[SIX]], true],
  );
  session.edit((state) => confirmed(state, session.work.doubts));
  session.open(pictured(EXAMPLE, { source: "sharp" }));
  assert.deepEqual([clueAt(session.work.puzzle, [3, 0]).number, session.work.doubts], [8, []]);
});

test("a correction that was made on a grid of another size is offered where the misreading comes back", () => {
  const cut = pictured({ ...MISREAD, rows: 5 });
  session.open(cut);
  session.edit((state) => withClue(state, [3, 0], SIX));
  session.act((doc) => refreshed(doc, reread(doc.now, pictured(MISREAD))));
  assert.deepEqual(
    session.work.doubts.map(({ alternatives }) => alternatives),
    [[SIX]],
  );
});

test("a doubt about the board stays settled in other words, and as version 3 noted it", () => {
  const old = { row: null, col: null, message: "Handwritten.", alternatives: [] };
  const [same, other] = ["doubt.handwritten", "doubt.icons"].map((id) => ({ ...old, data: { id, arguments: {} } }));
  const left = (first, second) =>
    workOf(reread(confirmed(stateOf(pictured(EXAMPLE, { doubts: [first] })), [first]), pictured(EXAMPLE, { doubts: [second] }))).doubts
      .length;
  assert.deepEqual([left(old, same), left(same, { ...same, message: "Other" }), left(same, { ...other, message: "Other" })], [0, 0, 1]);
});

test("corrections of version 3 open as what the user said, and outlast another reading", () => {
  const read = { code: codeOf(MISREAD), source: "", played: [WRONG], walls: [], unread: [] };
  const parts = [
    codeOf(EXAMPLE),
    {},
    [],
    pictured(EXAMPLE).shot,
    [SOLUTION[0]],
    null,
    read,
    { settled: ["3,0"], drawn: [SOLUTION[0]], dropped: [String(WRONG)] },
  ];
  const now = { puzzle: 0, badges: 1, doubts: 2, shot: 3, played: 4, walls: 2, unread: 2, lesson: 5, read: 6, own: 7 };
  const doc = unpacked(JSON.stringify({ version: 3, id: "a", touched: 1, hints: false, list: null, now, past: [], future: [], parts }));
  const { puzzle, played, doubts } = workOf(reread(doc.now, pictured(MISREAD, { played: [WRONG] })));
  assert.deepEqual([puzzle, played, doubts, doc.kept], [EXAMPLE, [SOLUTION[0]], [], true]);
});

test("only what a file or a link brings back is swept", () => {
  for (let at = 0; at < 28; at++) sheet(at, [], { kept: true });
  othersOpened(40);
  assert.deepEqual([session.boardsOf("class").length, session.documents.all().length], [28, 58]);
});

test("a full browser says so, and nothing goes until room is asked for", async () => {
  othersOpened(20);
  localStorage.limitTo(Object.values(localStorage).join("").length + 50);
  const { id } = sheet(0, [WRONG], { kept: true });
  await settled();
  assert.deepEqual([session.documents.all().length, `patchlens.puzzle.${id}` in localStorage], [21, false]);
  notice.actions[0][1]();
  assert.deepEqual([new Documents().all().length, `patchlens.puzzle.${id}` in localStorage], [4, true]);
});

test("a file that is opened again starts with its corrections, and stays in its earlier list", () => {
  session.show(sheet(0, [WRONG]).id);
  session.edit((state) => withClue(state, [3, 0], EIGHT));
  const again = session.file(pictured(EXAMPLE, { played: [WRONG], source: "file 0" }), { list: { id: "later", at: [4, 1, 0], name: "" } });
  assert.deepEqual([session.boardsOf("class").length, session.boardsOf("later").length, workOf(again.now).puzzle], [1, 1, MISREAD]);
});

test("a link never opens a pupil's sheet", () => {
  const { id } = sheet(0, [WRONG]);
  session.open(seenOf({ puzzle: EXAMPLE }));
  assert.notEqual(session.id, id);
});

test("a list has a row for each file that is not read yet", () => {
  const { id } = enqueue(
    [1, 2, 3].map(() => new Blob()),
    { wishes: {}, over: "" },
    -1,
  );
  session.file(pictured(EXAMPLE), { list: { id, at: [0, 1, 0], name: "" } });
  assert.deepEqual(
    register.sheets(id).map((one) => "now" in one),
    [true, false, false],
  );
});

test("the boards of one picture are puzzles to choose from, and those of several are a class", () => {
  const boards = [0, 1].map((at) =>
    session.file(pictured(EXAMPLE, { played: [WRONG] }), { list: { id: "one", at: [0, 1, at], name: "" } }),
  );
  assert.deepEqual([register.isClass(boards), register.isClass([sheet(0, [WRONG]), sheet(1, [])])], [false, true]);
});
