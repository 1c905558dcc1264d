/** The game on screen: its board, clock, status line and hints. Every move is saved at once. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Progress} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Patch, Stage} from "../shared/types.js" */
/** @import {Records} from "./records.js" */
/** @import {Subject} from "./subjects.js" */
import { ARROWS, Board } from "../shared/board.js";
import { queryOf } from "../shared/link.js";
import { among, cellName, clueAt, contentName, same } from "../shared/puzzle.js";
import { casesLabel, showCases } from "../shared/reasons.js";
import { ask } from "../shared/server.js";
import { marksOf, placesOf } from "../shared/stages.js";
import { Clock } from "./clock.js";
import { punctual } from "./days.js";
import { Game } from "./game.js";
import { legend, ruleText } from "./legend.js";
import { clueText, draftPiece, drawnText, faultText, pieces, sizeText, timeText } from "./looks.js";
import { keepMoves, recallMoves } from "./moves.js";
import { followPointer } from "./pointer.js";
import { aboutText } from "./subjects.js";

/** @typedef {{text: string, marks: Piece[], rest: Stage[], stage?: Stage, coming?: boolean}} Hint */

const BOARD_LABEL = "Puzzle board. Arrow keys move, N and P jump from clue to clue, Enter chooses a corner, Delete erases, Z undoes and H gives a hint.";
const NO_HELP = ["undecided", "unsolvable"]; // the coach's states that give nothing away

/** @param {Stage | undefined} coming @returns {string} what the hint's button says, so that no press changes the board unannounced */
function leadTo(coming) {
  if (!coming) return "Hint";
  return coming.place ? "Place" : coming.remove.length ? "Remove" : "More";
}

export class GameScreen {
  erasing = false;
  /** @type {Subject} */
  subject = { id: "", name: "", query: "", puzzle: { rule: "area", rows: 1, cols: 1, clues: [] }, badges: {} };
  game = new Game(this.subject.puzzle, []);
  /** Null unless a game is on screen. @type {Clock | null} */
  #clock = null;
  /** @type {Hint | null} */
  #hint = null;
  /** The cursor shows for keys and controller, which have no pointer of their own. */
  #steered = false;

  /** @param {Shell} shell @param {Progress} progress @param {Records} records @param {(replay: boolean) => void} showResult */
  constructor(shell, progress, records, showResult) {
    this.shell = shell;
    this.progress = progress;
    this.records = records;
    this.showResult = showResult;
    this.board = new Board(shell.find("board"), BOARD_LABEL);
    this.board.zoom.followGestures();
    this.board.surface.addEventListener("pointerdown", () => {
      this.#steered = false;
    });
    this.board.surface.addEventListener("focus", () => {
      // On a page just loaded, a phone's focus counts as visible too.
      this.#steered ||= this.board.surface.matches(":focus-visible") && !matchMedia("(pointer: coarse)").matches;
      this.render();
    });
    followPointer(this.board, this);
    shell.listen("visibilitychange", () => this.#clock?.run(!document.hidden));
    shell.listen("pagehide", () => this.#clock?.run(false));
    shell.listen("pageshow", () => this.#clock?.run(!document.hidden));
    const ticking = setInterval(() => this.#renderClock(), 250);
    shell.life.addEventListener("abort", () => {
      clearInterval(ticking);
      this.close();
    });
  }

  /** @param {Subject} subject @returns {void} */
  open(subject) {
    const { id, puzzle, badges, difficulty } = subject;
    const before = this.progress.get(id);
    this.close();
    if (before.opened === null && !before.assisted && difficulty) this.records.start(id);
    this.#clock = new Clock(this.progress, subject);
    const kept = difficulty ? {} : { link: queryOf(puzzle, badges), ...this.#clock.reading };
    const { patches } = this.progress.update(id, { opened: Date.now(), touched: Date.now(), shelved: undefined, ...kept });
    this.#clock.run(!document.hidden);
    [this.subject, this.game, this.erasing] = [subject, new Game(puzzle, patches), false];
    this.game.history = recallMoves(id) ?? this.game.history;
    this.game.adopt(patches); // the solver or an import may have changed the board since
    this.#clock.log.note(this.game.patches); // so that the review starts from those patches
    this.shell.find("legend").replaceChildren(...legend(subject));
    this.shell.find("rule").textContent = ruleText(subject);
    this.render();
    this.board.focus();
  }

  /** @returns {void} */
  close() {
    this.#clock?.run(false);
    [this.#clock, this.#hint] = [null, null];
  }

  /** Makes a move on the latest board of any tab, then saves and shows it. @param {(game: Game) => unknown} [move] @returns {void} */
  act(move = () => {}) {
    const { game, progress, subject: { id } } = this;
    if (game.adopt(progress.get(id).patches)) this.#hint = null;
    const before = game.patches;
    move(game);
    if (game.patches !== before) {
      this.#hint = null;
      this.#save();
    }
    this.erasing &&= game.patches.length > 0 && !game.solved;
    this.render();
  }

  /** @param {string} command @returns {void} */
  run(command) {
    const jumps = command === "next-clue" || command === "previous-clue";
    if (jumps || command in ARROWS || command === "choose") {
      this.#steered = true;
      this.board.focus();
    }
    this.act((game) => {
      if (command in ARROWS) game.move(ARROWS[command]);
      else if (jumps) game.jump(command === "next-clue" ? 1 : -1);
      else if (command === "erase" || (command === "choose" && this.erasing)) game.erase();
      else if (command === "choose") game.choose();
      else if (command === "cancel") game.anchor = null;
      else if (command === "undo" || command === "redo") game.step(command);
      else if (command === "restart") game.restart();
      else if (command === "eraser") [this.erasing, game.anchor] = [!this.erasing, null];
    });
    if (jumps || command in ARROWS) this.board.showCursor();
    if (command === "cases" && this.#hint?.stage?.cases?.length) {
      const { puzzle, badges } = this.subject;
      showCases(this.shell, { puzzle, badges, patches: pieces(puzzle, this.game.patches, badges) }, this.#hint.stage);
    }
    if (command === "hint" && this.game.solved) this.showResult(false);
    else if (command === "hint") this.#nextHint();
  }

  /** @returns {void} */
  render() {
    const { shell, game, subject, subject: { id, name, puzzle, badges } } = this;
    const { selected, cursor, history, solved } = game;
    const draft = this.erasing ? game.span : game.draft;
    /** @type {Piece[]} */
    const marks = this.#hint?.marks.length ? [...this.#hint.marks] : this.#wrong.map((patch) => ({ patch, kind: "hint-mistake" }));
    if (draft) marks.push(draftPiece(puzzle, draft, badges));
    this.board.draw({ puzzle, badges, patches: pieces(puzzle, game.patches, badges), marks, cursor: this.#steered ? cursor : null });
    const within = selected ? `, in a rectangle of ${sizeText(puzzle, selected)}` : "";
    this.board.say(`${cellName(cursor)}: ${contentName(clueAt(puzzle, cursor))}${within}`);

    const about = [aboutText(subject), this.progress.get(id).assisted && "assisted", this.records.text(id)];
    shell.find("name").textContent = name;
    shell.find("about").textContent = about.filter(Boolean).join(" · ");
    const status = this.#status();
    const stage = status === this.#hint?.text ? this.#hint.stage : undefined;
    shell.find("status").textContent = status;
    shell.find("status-where").textContent = stage?.where ?? "";
    Object.assign(shell.find("show-cases"), { textContent: casesLabel(stage), hidden: !casesLabel(stage) });
    shell.find("game").classList.toggle("solved", solved);
    shell.find("game").classList.toggle("erasing", this.erasing);
    const [eraser, undo, redo, restart, hint] = shell.find("toolbar").children;
    eraser.ariaPressed = this.erasing;
    [undo.disabled, redo.disabled, restart.disabled] = [history.past, history.future, game.patches].map((list) => !list.length);
    eraser.disabled = restart.disabled || solved;
    hint.textContent = solved ? "Result" : leadTo(this.#hint?.rest[0]);
    this.#renderClock();
  }

  /** @returns {Patch[]} those on the board that the solver had found wrong */
  get #wrong() {
    const { wrong = [] } = this.progress.get(this.subject.id);
    return this.game.solved ? [] : wrong.filter((patch) => among(this.game.patches, patch));
  }

  /** @returns {void} */
  #save() {
    const { progress, game: { patches, solved }, subject: { id, difficulty, daily } } = this;
    const { solved: replay, opened } = progress.get(id);
    this.#clock?.log.note(patches);
    const won = solved ? { solved, first: this.#clock?.elapsed ?? null, punctual: daily && punctual(daily.day, opened ?? 0) } : {};
    const { first } = progress.update(id, { patches, touched: Date.now(), moved: Date.now(), ...this.#clock?.reading, ...won });
    keepMoves(id, this.game.history);
    if (!solved) return;
    if (difficulty && !replay && first !== null) this.records.finish(id, patches);
    this.showResult(replay);
  }

  /** @returns {string} */
  #status() {
    const { puzzle, cursor, draft, selected, patches, solved, history } = this.game;
    const clue = same(draft, [...cursor, 1, 1]) && clueAt(puzzle, cursor);
    const wrong = this.#wrong.length;
    if (this.erasing) return "Choose a rectangle to erase it.";
    if (draft) return `${clue ? clueText(puzzle, clue) : `${sizeText(puzzle, draft)}.`} Choose the opposite corner.`;
    if (solved) return "Solved. Restart to play it again for practice.";
    if (this.#hint) return this.#hint.text;
    if (wrong) return `The solver found the striped ${wrong === 1 ? "patch wrong. Erase it" : "patches wrong. Erase them"}, or press Hint to see why.`;
    const before = history.past.at(-1) ?? [];
    const removed = !history.future.length && patches.every((patch) => among(before, patch)) ? before.length - patches.length : 0;
    if (removed) return `Removed. Undo brings ${removed === 1 ? "it" : "them"} back.`;
    const broken = [...(selected ? [selected] : []), ...patches].find((patch) => faultText(puzzle, patch));
    if (broken) return `${sizeText(puzzle, broken)}. ${faultText(puzzle, broken)}`;
    return patches.length ? `${drawnText(puzzle, patches)}. Tap one to remove it.` : "Fill the board with rectangles, one around each clue. Drag from corner to corner.";
  }

  /** @returns {void} */
  #renderClock() {
    if (!this.#clock) return;
    const { solved, first, spent } = this.progress.get(this.subject.id);
    const time = first ?? spent;
    const finished = this.game.solved ? `✓ ${time === undefined ? "" : timeText(time)}` : "Practice";
    this.shell.find("clock").textContent = solved ? finished : timeText(this.#clock.elapsed);
  }

  /** Shows the next stage of a hint. Only a hint that reaches the screen counts as help. @returns {Promise<void>} */
  async #nextHint() {
    const { game, subject: { id } } = this;
    if (this.#hint?.coming) return;
    [game.anchor, this.erasing] = [null, false];
    let stages = this.#hint?.rest ?? [];
    if (!stages.length) {
      const coming = { text: "Looking for a hint…", marks: [], rest: [], coming: true };
      this.#hint = coming;
      this.render();
      const answer = await ask("hint", { puzzle: game.puzzle, played: game.patches })
        .catch((error) => ({ state: "undecided", stages: [{ text: error.message, marks: [], remove: [], place: null }] }));
      this.act();
      if (this.#hint !== coming) return; // the player has moved on
      stages = answer.stages;
      if (!NO_HELP.includes(answer.state)) {
        this.progress.update(id, { assisted: true });
        this.records.withdraw(id);
      }
    }
    const [stage, ...rest] = stages;
    this.act(() => game.follow(stage));
    // A won board needs no marks, and advice to take a patch off is stale once it is off.
    this.#hint = game.solved || stage.kind === "remove" ? null : { text: stage.text, marks: marksOf(stage), rest, stage };
    this.render();
    this.board.zoom.reveal(placesOf(this.#hint?.marks ?? []));
  }
}
