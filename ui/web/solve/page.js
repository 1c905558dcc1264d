/** The Solve page: joins its parts. Each watches the session, and they are told of a change in the order given here. */

/** @import {Shell} from "../shared/shell.js" */
import { Live } from "../live/live.js";
import { coloursOf } from "../shared/badges.js";
import { Board } from "../shared/board.js";
import { decode } from "../shared/link.js";
import { ask } from "../shared/server.js";
import { placesOf } from "../shared/stages.js";
import { ignoreStrayTaps } from "../shared/taps.js";
import { followAddress, restore } from "./address.js";
import { Coach } from "./coach.js";
import { followControls } from "./controls.js";
import { offerDevice } from "./device.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { Gallery } from "./gallery.js";
import { allGaps } from "./gaps.js";
import { offerPlay, takeGame } from "./handover.js";
import { offerIntake } from "./intake.js";
import { Marker, draft } from "./marking.js";
import { Memory } from "./document-store.js";
import { sweep } from "./picture-store.js";
import { Position } from "./patch-editor.js";
import { waitingFiles } from "./queue.js";
import { Reader } from "./reader.js";
import { offerRecent } from "./recent.js";
import { sceneOf } from "./scene.js";
import { followScreens } from "./screens.js";
import { EDITING, Session } from "./session.js";
import { Sharing } from "./sharing.js";
import { offerSizing } from "./sizing.js";
import { Steps } from "./steps.js";

const BOARD_LABEL = "Puzzle board. Arrow keys move, N and P jump from clue to clue, digits type a number, and S, W, T or A set its shape.";

/** @param {Shell} shell @returns {void} */
export function mount(shell) {
  const session = new Session(new Memory((message) => shell.notify(message)), ask);
  restore(shell, session);
  takeGame(shell, session);
  const board = new Board(shell.find("board"), BOARD_LABEL);
  const marker = new Marker(shell, session);
  const gallery = new Gallery(shell, session, marker);
  const reader = new Reader(shell, session, gallery, marker);
  offerRecent(shell, session);
  followScreens(shell, session, gallery);
  const coach = new Coach(shell, session);
  const editor = new Editor(shell, session);
  const position = new Position(shell, session, board);
  const steps = new Steps(shell, session);
  new Findings(shell, session, coach, reader, marker);
  new Sharing(shell, session);
  new Live(shell, session, reader, coach, () => sceneOf(session, coach, [], null));
  offerIntake(shell, session, reader, coach);
  offerSizing(shell, session);
  offerPlay(shell, session);
  followControls(shell, session, { board, coach, editor, position });
  followAddress(shell, session);
  // A tap on the board that reveals or removes a patch brings up something new, as one that opens a sheet does.
  ignoreStrayTaps(shell, () => ["solve", session.screen, session.loads, session.tool, shell.dialog?.id, position.removals, coach.reveals].join());
  // A tab that was asleep has missed the other tabs' news.
  for (const type of ["storage", "visibilitychange", "pageshow"]) shell.listen(type, () => session.changed());
  for (const id of ["adjust", "more-adjust"]) shell.click(id, () => marker.adjust());
  shell.click("more-boards", () => reader.lookForMore());
  shell.find("zoom").append(board.zoom.button);
  board.zoom.followGestures();
  drawTeaser(shell.find("teaser"));

  let pointedAt = "";
  session.watch(() => {
    const scene = sceneOf(session, coach, steps.lit, position.draft);
    board.draw(scene);
    const { marks = [] } = scene;
    const hinted = placesOf(marks);
    const places = hinted.length ? hinted : marks.filter(({ kind }) => kind === "doubt").slice(0, 1).map(({ patch }) => patch);
    if (String(places) !== pointedAt && !EDITING.includes(session.tool)) board.zoom.reveal(places);
    pointedAt = String(places);
  });
  shell.life.addEventListener("abort", () => session.verdicts.stop());
  session.changed();
  if (shell.host.device) offerDevice(shell, shell.host.device, reader);
  marker.resume();
  reader.resume();
  sweep(() => {
    const shots = session.memory.all().flatMap(({ now, past, future }) => [now, ...past, ...future].map(({ shot }) => shot));
    return new Set([...shots.flatMap((shot) => [shot?.crop, shot?.original]), ...allGaps().map(({ original }) => original), ...waitingFiles(), draft()?.original]);
  });
}

/** A half-played board with its mistake, as a picture of what the page is for. @param {HTMLElement} host @returns {void} */
function drawTeaser(host) {
  const puzzle = decode("1a4x4-4Sb4Tb2Te6Wc");
  const patches = [[0, 0, 2, 2], [0, 3, 4, 1], [1, 2, 2, 1]];
  const colours = coloursOf(puzzle, {}, patches);
  new Board(host).draw({
    puzzle,
    patches: patches.map((patch, index) => ({ patch, colour: colours[index] })),
    marks: [{ patch: patches[2], kind: "hint-mistake" }],
  });
}
