// A seeded walk over the Solve page's state. It keeps its own account of what the user did, and fails at the first step after
// which the page's account differs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { refreshed } from "../../ui/web/core/document.js";
import { codeOf, decode, queryIn } from "../../ui/web/core/link.js";
import { following, reread, seenOf, triedOf, withClue, withFrame, withMarks, withPatch, workOf } from "../../ui/web/core/puzzle-state.js";
import { recent } from "../../ui/web/core/shelf.js";
import { Session } from "../../ui/web/solve/session.js";
import { Documents } from "../../ui/web/storage/documents.js";
import { newBrowser, pictured, Storage, serve, settled } from "./harness.js";

const CODES = ["1a4x4-4Sb4Tb2Te6Wc", "1a4x4-4Aa4Ae4Aa4Ae", "1a3x4-4Aa4Ac2Aa2Ac", "1d3x3-0Aa2Ac1Ab", "1a5x5-3Wc4Ag9Ag4Ac6T"];
const POSITIONS = [{}, { played: [[0, 0, 2, 2]] }, { played: [[0, 0, 1, 2]], walls: [[2, 0, "right"]], unread: [[2, 2]] }];
const DOUBT = { row: 0, col: 0, message: "Blurred.", alternatives: [] };
const NAMED = 37; // actions and checks

const marksOf = ({ played, walls, unread }) => JSON.stringify([played.toSorted(), walls, unread]);
const own = (state) => `${codeOf(workOf(state).puzzle)} ${marksOf(workOf(state))} ${workOf(state).doubts.length}`;
const look = (state) => `${own(state)} ${marksOf(triedOf(state))} ${state.lesson?.at}`;

async function walk(seed, steps) {
  let state = seed;
  const random = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (items) => items[random(items.length)];
  const left = new Map(); // by document: how the user left it
  const lists = new Map(); // by list: its documents
  const secret = new Set(); // the codes of puzzles that were opened for hints, until their solution is asked for
  const [tabs, replies, reached, trace] = [[], [], {}, []];
  let [tab, mode] = [null, ""];
  const check = (name, holds) => {
    reached[name] = (reached[name] ?? 0) + 1;
    assert.ok(holds, `"${name}" fails after ${trace.length} steps, the last being ${trace.slice(-12)}`);
  };

  // Replies come late and in any order. Each says what it was asked about.
  serve((_, { puzzle, played, walls, unread_marks: unread }) => {
    const reply = { status: "unique", patches: [[0, 0, 1, 1]], code: codeOf(puzzle), marks: marksOf({ played, walls, unread }) };
    return new Promise((resolve) => replies.push(() => resolve(reply)));
  });
  const enter = (next) => {
    [tab, globalThis.sessionStorage] = [next, next.storage];
  };
  const mount = (query, id) => {
    tab.session = new Session();
    if (query || !tab.session.doc.id) tab.session.arrive(queryIn(query), id);
    else tab.session.show(tab.session.id);
  };
  const newTab = (query = "") => {
    enter({ storage: new Storage(), entries: [] });
    tabs.splice(0, tabs.length, ...tabs.slice(-2), tab);
    mount(query);
  };
  const picture = (index, position, file = "") =>
    pictured(decode(CODES[index]), { doubts: [DOUBT], ...POSITIONS[position], source: `${file} ${index} ${position}` });
  const link = () => {
    const [known, hints] = [pick([...left.values()]), !random(3)];
    const code = random(3) || !known ? pick(CODES) : codeOf(workOf(known).puzzle);
    if ((hints || mode === "hints") && decode(code).clues.length) secret.add(code);
    return `?p=${code}${hints ? "&show=hints" : ""}${pick(["", "", ".", ")", "%29."])}`;
  };
  const opened = () => mode === "hints" && secret.add(codeOf(tab.session.work.puzzle));
  const newList = (docs) =>
    lists.set(
      docs[0].list.id,
      docs.map(({ id }) => id),
    );

  // The user's moves on the puzzle that shows.
  const moves = {
    type: (session, { rows, cols }) =>
      session.edit((now) => withClue(now, [random(rows), random(cols)], random(4) ? { number: 1 + random(6), shape: "any" } : null)),
    draw: (session, { rows, cols }) =>
      session.edit((now) => withPatch(now, [random(rows - 1), random(cols - 1), 1 + random(2), 1 + random(2)])),
    erase: (session) => session.edit((now) => withMarks(now, { played: session.work.played.slice(1) })),
    resize: (session) => random(3) || session.edit((now) => withFrame(now, { rows: 3 + random(3) })),
    hint: (session) => {
      const { now } = session.doc;
      const { lesson } = now;
      const stage = { kind: "look", marks: [], remove: [], place: null };
      const stages = [stage, stage, { ...stage, remove: triedOf(now).played, place: [0, 0, 1, 1] }];
      if (lesson?.at === 1) session.edit((old) => following(old, { ...lesson, at: 2 }));
      else session.edit((old) => ({ ...old, lesson: { state: "next", stages, at: lesson?.at === 0 ? 1 : 0 } }), false);
      check("a hint never changes what the person did", own(session.doc.now) === own(now));
    },
    undo: (session) => session.step("undo"),
    redo: (session) => session.step("redo"),
    markTwice: (session) => {
      const { now } = session.doc;
      const { seen } = now;
      if (!seen.shot) return;
      for (const fresh of [pictured(decode("1a2x4-4Aa4Ae")), seen]) session.act((doc) => refreshed(doc, reread(doc.now, fresh)));
      check("a wrong grid and then the right one lose no correction", own(session.doc.now) === own(now));
    },
  };
  const actions = {
    link: (session) => session.arrive(queryIn(link())),
    screenshot: (session) => {
      const before = new Map(session.documents.all().map((doc) => [doc.id, doc.now]));
      const fresh = picture(random(CODES.length), random(POSITIONS.length));
      session.open(fresh);
      opened();
      const [old, { id, now, past }] = [before.get(session.id), session.doc];
      if (!old)
        return check(
          "a new screenshot shows what was read",
          codeOf(session.work.puzzle) === codeOf(fresh.puzzle) && marksOf(session.work) === marksOf(fresh),
        );
      check(
        "a screenshot of a known puzzle can be undone",
        [now, past.at(-1)].some((one) => one && own(one) === own(old)),
      );
      check("it keeps the corrected clues", codeOf(workOf(old).puzzle) === codeOf(session.work.puzzle));
      if (left.has(id)) left.set(id, now);
    },
    list: (session) => {
      const [file, id] = [random(3), `list ${trace.length}`];
      newList(
        [0, 1, 2].map((at) =>
          session.file(picture((file + (at >> 1)) % CODES.length, at % 2, `file ${file}`), { list: { id, at: [at, 1, 0], name: "" } }),
        ),
      );
      session.view({ screen: "boards", list: id });
    },
    camera: (session) => {
      const [id, sheet] = [`class ${trace.length}`, { ...picture(random(CODES.length), 1), source: "" }];
      const docs = [0, 1].map((at) => session.file(sheet, { kept: true, list: { id, at: [at, 1, 0], name: "" } }));
      for (const doc of docs) left.set(doc.id, doc.now);
      newList(docs);
    },
    pick: (session) => {
      const doc = pick(session.boardsOf(session.list));
      if (!doc) return;
      session.show(doc.id, session.mode === "hints");
      opened();
    },
    recent: (session) => session.show(pick(recent(session.documents.all()))?.[0].id),
    empty: (session) => session.open(seenOf({ puzzle: { rule: "area", rows: 4, cols: 4, clues: [] } })),
    choose: (session) => {
      mode = pick(["hints", "solution", "solution"]);
      session.choose(mode);
      if (session.screen === "puzzle") secret[mode === "hints" ? "add" : "delete"](codeOf(session.work.puzzle));
    },
    discard: (session) => {
      session.view({ screen: "start" });
      for (const group of [0, 1, 2].map(() => pick(recent(session.documents.all())) ?? [])) {
        const restore = session.discard(group);
        if (!random(3)) restore();
        else for (const { id, list } of group) [left.delete(id), lists.delete(list?.id)];
      }
    },
    leave: (session) => session.view({ screen: "start" }),
    back: (session) => {
      tab.entries.pop();
      const { query, id } = tab.entries.pop() ?? { query: "" };
      session.arrive(queryIn(query), id);
    },
    reload: ({ address: { query, id }, screen, doc, documents }) => {
      const stored = documents.get(doc.id);
      mount(query, id);
      if (screen === "puzzle" && stored) check("a reload shows the same", tab.session.id === doc.id && tab.session.doc.hints === doc.hints);
    },
    switchPage: () => mount(""),
    newTab: () => newTab(random(2) ? link() : ""),
    otherTab: () => enter(pick(tabs)),
    restart: () => {
      tabs.length = 0;
      newTab();
    },
  };

  newBrowser();
  newTab();
  while (trace.length < steps) {
    const moving = tab.session.screen === "puzzle" && tab.session.documents.get(tab.session.id) && random(3);
    const name = pick(Object.keys(moving ? moves : actions));
    trace.push(name);
    reached[name] = (reached[name] ?? 0) + 1;
    const before = tab.session.doc;
    (moving ? moves : actions)[name](tab.session, tab.session.work.puzzle);
    const { session } = tab;
    const { doc, work, address, screen } = session;
    if (moving) {
      check("a move stays on its own board", doc.id === before.id);
      if (doc.kept || doc.past.length + doc.future.length || doc.now.lesson?.at) left.set(doc.id, doc.now);
      else left.delete(doc.id);
    }
    if (address.id !== tab.entries.at(-1)?.id) tab.entries.push(address);
    else tab.entries[tab.entries.length - 1] = address;
    if (screen === "puzzle") session.verdicts.follow(work, false);
    await settled();
    for (let count = random(3); count && replies.length; count--) replies.splice(random(replies.length), 1)[0]();
    await settled();

    const docs = (trace.length % 25 ? session.documents : new Documents()).all();
    const offered = new Map(
      recent(docs)
        .flat()
        .map(({ id, now }) => [id, now]),
    );
    check(
      "all work, and each sheet of the camera, is on the first screen as it was left",
      [...left].every(([id, was]) => offered.has(id) && (offered.get(id) === was || look(offered.get(id)) === look(was))),
    );
    const boards = (list) => String(docs.flatMap((one) => (one.list?.id === list ? [one.id] : [])).sort());
    check(
      "a list keeps each of its sheets, once",
      [...lists].every(([list, ids]) => ["", String(ids.toSorted())].includes(boards(list))),
    );
    // What no document holds any more, the page cannot know.
    const held = new Set(docs.map(({ now }) => codeOf(workOf(now).puzzle)));
    for (const code of secret) if (!held.has(code) || !decode(code).clues.length) secret.delete(code);
    if (screen !== "puzzle") continue;
    const code = codeOf(work.puzzle);
    if (secret.has(code)) check("a puzzle opened for hints hides its solution", doc.hints && address.query.endsWith("show=hints"));
    check("the address holds what shows", queryIn(address.query).get("p") === code);
    if (session.answer) check("the answer is to these clues", session.answer.code === code);
    if (session.judgement)
      check("the verdict is on the person's own marks", session.judgement.code === code && session.judgement.marks === marksOf(work));
  }
  return reached;
}

for (const seed of [1, 2, 3]) {
  test(`the state holds for a thousand steps from seed ${seed}`, async () => {
    const reached = await walk(seed, 1000);
    assert.equal(Object.keys(reached).length, NAMED, JSON.stringify(reached));
  });
}
