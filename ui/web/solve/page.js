/** The Solve page: makes its state, says which requests that needs, and draws the screen that shows. */

/** @import {Shell} from "../shell/shell.js" */
import { Board } from "../board/board.js";
import { commandOf } from "../board/gesture.js";
import { listView, revealCard } from "../classroom/list-view.js";
import { Register } from "../classroom/register.js";
import { notice, notify } from "../core/notices.js";
import { Live } from "../live/live.js";
import { liveView } from "../live/live-view.js";
import { ignoreStrayTaps, isSecondTap } from "../shell/taps.js";
import { h } from "../shell/view.js";
import { allGaps, noteGaps } from "../storage/gaps.js";
import { keep, sweep } from "../storage/pictures.js";
import { allJobs, filesOf, waiting } from "../storage/queue.js";
import { followAddress } from "./address.js";
import { Coach } from "./coach.js";
import { followDevice } from "./device.js";
import { Editor } from "./editor.js";
import { guide } from "./guide.js";
import { noteShown, takeGame } from "./handover.js";
import { Intake } from "./intake.js";
import { draft, Marker } from "./marking.js";
import { puzzleView, shownScene } from "./puzzle-view.js";
import { Reader } from "./reader.js";
import { Session } from "./session.js";
import { Sharing } from "./sharing.js";
import { Steps } from "./solution-view.js";
import { startView } from "./start-view.js";

const SCREENS = { start: startView, boards: listView, puzzle: puzzleView };

/** All of the page's state. Views are functions of it. */
export class App {
  /** The screen that was last drawn, and the whole picture that was last stored. */
  #drawn = { screen: "", original: "" };

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.session = new Session();
    this.coach = new Coach(this.session);
    this.editor = new Editor(this.session, this.coach);
    this.board = new Board(this.editor.gesture);
    this.steps = new Steps();
    this.register = new Register(this.session);
    this.marker = new Marker(shell, this.session);
    this.reader = new Reader(this.session, this.marker, () => shell.close());
    /** @type {Intake} */
    this.intake = new Intake(this);
    /** @type {Sharing} */
    this.sharing = new Sharing(this);
    /** @type {Live} */
    this.live = new Live(this);
  }

  /** Starts the requests that the state needs, and says what is to be done once it is drawn. */
  follow() {
    const { shell, session } = this;
    const { screen, work } = session;
    const before = this.#drawn;
    this.#drawn = { screen, original: screen === "puzzle" ? (work.shot?.original ?? "") : before.original };
    if (this.#drawn.original !== before.original) keep("originals", this.#drawn.original);
    if (screen === "puzzle") session.verdicts.follow(work, session.tool === "clues");
    for (const part of [this.coach, this.editor, this.register]) part.follow();
    this.steps.follow(session);
    noteShown(this);
    queueMicrotask(() => {
      if (screen === "puzzle" && !session.editing) this.board.reveal(shownScene(this).marks ?? []);
      if (screen === before.screen || !before.screen || (screen === "boards" && revealCard(this))) return;
      shell.root.host.scrollIntoView();
      shell.find("[data-head]")?.focus({ preventScroll: true });
    });
  }

  /** @returns {import("../shell/view.js").View} */
  view() {
    const { screen, tool, work, judgement } = this.session;
    const shown = screen === "puzzle" && { "data-played": JSON.stringify(work.played), "data-work": judgement?.work ?? "" };
    const state = {
      "data-screen": screen,
      "data-tool": tool,
      "data-saved": this.shell.host.device?.installation.offline,
      "data-looking": this.live.run?.kind,
      class: [this.intake.dragging && "dragging", this.live.mayShowItself && "ringed"],
    };
    return h("main#page.solve", { ...state, ...shown }, this.intake.pickers(), liveView(this), SCREENS[screen](this));
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was used */
  key(event) {
    const { shell, session, board } = this;
    const command = commandOf(event) ?? "";
    if (shell.sheet || session.screen !== "puzzle" || event.altKey) return false;
    // No field here has an undo of its own.
    if (event.ctrlKey || event.metaKey) {
      if (command) session.step(command);
      return Boolean(command);
    }
    if (shell.typing) return false;
    if (this.editor.type(event.key) || ((command !== "choose" || board.focused) && board.run(command))) return true;
    if (command === "cancel") session.view({ tool: "coach" });
    return command === "cancel";
  }
}

/** A notice answers the last thing that the user did, so the next thing ends it. @param {Shell} shell */
function dismissNotices(shell) {
  let read = notice;
  /** @type {(event: Event) => void} */
  const dismiss = (event) => {
    const old = notice;
    const within = event.composedPath().some((part) => /** @type {Element} */ (part).id === "notice");
    if (old && old.tone !== "busy" && !shell.sheet && !within) setTimeout(() => notice === old && notify(""));
  };
  shell.listen("pointerdown", (press) => {
    if (!isSecondTap(press)) read = notice;
  });
  // One that came up during the press, as when a field is left, or during a double tap, has not been read yet.
  shell.listen("click", (event) => (!event.detail || notice === read) && dismiss(event));
  shell.listen("keydown", (event) => ["Tab", "Shift", "Control", "Meta", "Alt"].includes(event.key) || dismiss(event));
}

/** Deletes the pictures and the gaps that no document, job or draft names. @param {Session} session */
function sweepStorage({ documents }) {
  const lists = new Set([waiting()?.id, ...documents.all().map(({ list }) => list?.id)]);
  const orphans = allGaps().filter(({ list }) => !lists.has(list.id));
  if (orphans.length) noteGaps([], orphans);
  sweep(() => {
    const shots = documents.all().flatMap(({ now, past, future }) => [now, ...past, ...future].map(({ seen }) => seen.shot));
    return new Set([
      ...shots.flatMap((shot) => [shot?.crop, shot?.original]),
      ...allGaps().map(({ original }) => original),
      ...allJobs().flatMap((job) => (lists.has(job.id) ? filesOf(job) : [])),
      draft()?.original,
    ]);
  });
}

/** @param {Shell} shell */
export function mount(shell) {
  const app = new App(shell);
  const { session, coach, editor, reader } = app;
  const writeAddress = followAddress(app);
  takeGame(app);
  // A tap on the board that reveals or removes a patch brings up something new, as one that opens a sheet does.
  ignoreStrayTaps(shell, () =>
    ["solve", session.screen, session.loads, session.tool, shell.sheet?.id, editor.gesture.removals, coach.reveals].join(),
  );
  dismissNotices(shell);
  shell.listen("keydown", (event) => app.key(event) && event.preventDefault());
  if (shell.host.device) followDevice(shell, shell.host.device, reader);
  app.marker.resume();
  reader.resume();
  const follow = () => {
    app.follow();
    writeAddress();
  };
  shell.show({ view: () => app.view(), follow, guide: () => guide(shell) });
  sweepStorage(session);
}
