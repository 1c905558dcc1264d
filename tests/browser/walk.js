// A seeded walk over the Solve page's state, with no screen and no server. It keeps its own account of what the user did,
// and throws at the first step after which the page's account differs. It gives how often each action and check was reached.
async ([seed, steps]) => {
  const load = (name) => import(`/web/${name}.js`);
  const [{ Session }, { Memory }, { drawing, following, reshaping, settingCell, workOf }, { refreshed }, { listed, recent }, { decode, encode, queryIn }] =
    await Promise.all(["solve/session", "solve/document-store", "solve/puzzle-state", "solve/document", "solve/shelf", "shared/link"].map(load));
  let state = seed;
  const random = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (items) => items[random(items.length)];
  const CODES = ["1a4x4-4Sb4Tb2Te6Wc", "1a4x4-4Aa4Ae4Aa4Ae", "1a3x4-4Aa4Ac2Aa2Ac", "1d3x3-0Aa2Ac1Ab", "1a5x5-3Wc4Ag9Ag4Ac6T"];
  const POSITIONS = [{}, { played: [[0, 0, 2, 2]] }, { played: [[0, 0, 1, 2]], walls: [[2, 0, "right"]], unread: [[2, 2]] }];
  const DOUBT = { row: 0, col: 0, message: "Blurred.", alternatives: [] };
  const look = (work) => JSON.stringify([encode(work.puzzle), work.played.toSorted(), work.walls, work.unread, work.doubts.length]);
  const clueIn = (work, [row, col]) => work.puzzle.clues.find((clue) => clue.row === row && clue.col === col)?.number ?? null;

  const left = new Map(); // by document: how the user left it
  const secret = new Set(); // the codes of puzzles that were opened for hints, until their solution is asked for
  const [tabs, replies, reached, trace] = [[], [], {}, []];
  let [tab, mode] = [null, ""];
  const check = (name, holds) => {
    reached[name] = (reached[name] ?? 0) + 1;
    if (!holds) throw new Error(`Seed ${seed}: "${name}" fails after ${trace.length} steps, the last being ${trace.slice(-12)}`);
  };

  // Replies come late and in any order. Each says what it was asked about.
  const ask = (_, { puzzle, played, walls, unread_marks }, signal) => new Promise((resolve, reject) => {
    const reply = { status: "unique", patches: [[0, 0, 1, 1]], code: encode(puzzle), marks: JSON.stringify([played.toSorted(), walls, unread_marks]) };
    replies.push(() => (signal.aborted ? reject(signal.reason) : resolve(reply)));
  });
  const enter = (next) => {
    if (tab) tab.storage = { ...sessionStorage };
    sessionStorage.clear();
    Object.assign(sessionStorage, next.storage);
    tab = next;
  };
  const mount = (query, id) => {
    tab.session?.verdicts.stop();
    tab.session = new Session(new Memory((message) => check(message, false)), ask);
    if (query || !tab.session.doc.id) tab.session.arrive(queryIn(query), id);
    else tab.session.show(tab.session.doc.id);
  };
  const newTab = (query = "") => {
    enter({ storage: {}, entries: [] });
    tabs.push(tab);
    if (tabs.length > 3) tabs.shift().session.verdicts.stop();
    mount(query);
  };
  const shot = (puzzle) => ({ crop: `crop ${random(1e6)}`, rows: puzzle.rows, cols: puzzle.cols, seen: { badges: [], guesses: [] } });
  const picture = (index, position, file = "") => {
    const puzzle = decode(CODES[index]);
    return workOf({ puzzle, shot: shot(puzzle), doubts: [DOUBT], ...POSITIONS[position] }, `${file} ${index} ${position}`);
  };
  const link = () => {
    const [code, hints] = [random(3) ? pick(CODES) : encode((pick([...left.values()])?.work ?? picture(0, 0)).puzzle), !random(3)];
    if ((hints || mode === "hints") && decode(code).clues.length) secret.add(code);
    return `?p=${code}${hints ? "&show=hints" : ""}${pick(["", "", ".", ")", "%29."])}`;
  };
  const opened = () => mode === "hints" && secret.add(encode(tab.session.work.puzzle));

  // The user's moves on the puzzle that shows.
  const moves = {
    type: (session, { puzzle }) => session.edit(settingCell(session.work, [random(puzzle.rows), random(puzzle.cols)], random(4) ? { number: 1 + random(6), shape: "any" } : null)),
    draw: (session, { puzzle }) => session.edit(drawing(session.work, [random(puzzle.rows - 1), random(puzzle.cols - 1), 1 + random(2), 1 + random(2)])),
    erase: (session, { played }) => session.edit({ played: played.slice(1) }),
    resize: (session, work) => random(3) || session.edit(reshaping(work, { rows: 3 + random(3) })),
    hint: (session, work) => {
      const stage = { kind: "look", marks: [], remove: [], place: null };
      const { lesson } = work;
      if (!lesson || lesson.at === 2) session.amend({ lesson: { state: "next", at: 0, before: null, stages: [stage, stage, { ...stage, remove: work.played, place: [0, 0, 1, 1] }] } });
      else if (lesson.at) session.edit(following(work, { ...lesson, at: 2 }));
      else session.amend({ lesson: { ...lesson, at: 1 } });
    },
    undo: (session) => session.step("undo"),
    redo: (session) => session.step("redo"),
    markAgain: (session, work) => {
      const index = CODES.indexOf(work.read.code);
      const position = POSITIONS.findIndex(({ played = [] }) => String(played) === String(work.read.played));
      const fresh = index >= 0 && work.shot && picture(index, position);
      if (!fresh || fresh.puzzle.rows !== work.puzzle.rows) return;
      session.act((doc) => refreshed(doc, fresh));
      check("the same reading again changes nothing", look(session.work) === look(work));
    },
  };
  const actions = {
    link: () => tab.session.arrive(queryIn(link())),
    screenshot: (session) => {
      const before = new Map(session.memory.all().map((doc) => [doc.id, doc.now]));
      const fresh = picture(random(CODES.length), random(POSITIONS.length));
      session.open(fresh);
      opened();
      const [old, { id, now, past }] = [before.get(session.doc.id), session.doc];
      if (!old) return check("a new screenshot shows what was read", look(now) === look(fresh));
      check("a screenshot of a known puzzle can be undone", [now, past.at(-1)].some((work) => work && look(work) === look(old)));
      if (old.puzzle.rows === now.puzzle.rows) check("it keeps the corrected clues", old.puzzle.clues.every(({ row, col, number }) => clueIn(now, [row, col]) === number));
      if (left.has(id)) left.set(id, { work: now, at: now.lesson?.at });
    },
    list: (session) => {
      const [file, id] = [random(3), `list ${trace.length}`];
      const docs = [0, 1, 2].map((at) => session.file(picture((file + (at >> 1)) % CODES.length, at % 2, `file ${file}`), false, { id, at: [at], name: "" }));
      check("each board of a list is a puzzle of its own", String(listed(session.memory.all(), id).map((doc) => doc.id)) === String([...new Set(docs.map((doc) => doc.id))]));
      for (const doc of docs) {
        const old = left.get(doc.id)?.work;
        if (!old) continue;
        const same = look(old) === look(doc.now);
        check("a list read again changes only a resized board", same || (old.puzzle.rows !== doc.now.puzzle.rows && look(doc.past.at(-1)) === look(old)));
        if (!same) left.set(doc.id, { work: doc.now, at: undefined });
      }
      session.view({ screen: "boards", list: id });
    },
    pick: (session) => {
      const doc = pick(listed(session.memory.all(), session.list));
      if (!doc) return;
      session.show(doc.id, session.mode === "hints");
      opened();
    },
    recent: (session) => session.show(pick(recent(session.memory.all()))?.[0].id),
    empty: (session) => session.open(workOf({ puzzle: { rule: "area", rows: 4, cols: 4, clues: [] } })),
    choose: (session) => {
      mode = pick(["hints", "solution", "solution"]);
      session.choose(mode);
      if (session.screen === "puzzle") secret[mode === "hints" ? "add" : "delete"](encode(session.work.puzzle));
    },
    discard: (session) => {
      session.view({ screen: "start" });
      const group = pick(recent(session.memory.all())) ?? [];
      const restore = session.discard(group);
      if (random(2)) restore();
      else for (const { id } of group) left.delete(id);
    },
    leave: (session) => session.view({ screen: "start" }),
    back: (session) => {
      tab.entries.pop();
      const { query, id } = tab.entries.pop() ?? { query: "" };
      session.arrive(queryIn(query), id);
    },
    reload: ({ address: { query, id }, screen, doc, memory }) => {
      const stored = memory.get(doc.id);
      mount(query, id);
      if (screen === "puzzle" && stored) check("a reload shows the same", tab.session.doc.id === doc.id && tab.session.hinting === doc.hints);
    },
    switchPage: () => mount(""),
    newTab: () => newTab(random(2) ? link() : ""),
    otherTab: () => {
      enter(pick(tabs));
      tab.session.changed();
    },
    restart: () => {
      for (const old of tabs.splice(0)) old.session.verdicts.stop();
      newTab();
    },
  };

  localStorage.clear();
  newTab();
  while (trace.length < steps) {
    const moving = tab.session.screen === "puzzle" && random(2);
    const name = pick(Object.keys(moving ? moves : actions));
    trace.push(name);
    reached[name] = (reached[name] ?? 0) + 1;
    const before = tab.session.doc;
    (moving ? moves : actions)[name](tab.session, tab.session.work);
    const { session, session: { doc, work, address, screen } } = tab;
    if (moving && doc.id === before.id && (left.has(doc.id) || look(work) !== look(before.now) || work.lesson?.at)) left.set(doc.id, { work, at: work.lesson?.at });
    if (moving && !doc.past.length && !doc.future.length && !work.lesson?.at) left.delete(doc.id);
    if (address.id !== tab.entries.at(-1)?.id) tab.entries.push(address);
    else tab.entries[tab.entries.length - 1] = address;
    for (let count = random(3); count && replies.length; count--) replies.splice(random(replies.length), 1)[0]();
    await (trace.length % 100 ? null : new Promise((resume) => setTimeout(resume, 70)));

    const docs = (trace.length % 10 ? session.memory : new Memory(() => {})).all();
    const offered = new Map(recent(docs).flat().map(({ id, now }) => [id, now]));
    const kept = ([id, { work: was, at }]) => offered.has(id) && (offered.get(id) === was || look(offered.get(id)) === look(was)) && offered.get(id).lesson?.at === at;
    check("all work is on the first screen, as it was left", [...left].every(kept));
    // What no document holds any more, the page cannot know.
    const held = new Set(docs.map(({ now }) => encode(now.puzzle)));
    for (const code of secret) if (!held.has(code) || !decode(code).clues.length) secret.delete(code);
    if (screen !== "puzzle") continue;
    const code = encode(work.puzzle);
    if (secret.has(code)) check("a puzzle opened for hints hides its solution", session.hinting && address.query.endsWith("show=hints"));
    check("the address holds what shows", queryIn(address.query).get("p") === code);
    if (session.answer) check("the answer is to these clues", session.answer.code === code);
    if (session.judgement) check("the verdict is on these marks", session.judgement.code === code && session.judgement.marks === JSON.stringify([work.played.toSorted(), work.walls, work.unread]));
  }
  return reached;
}
