/** The game on screen: its board, clock, status line and hints. Every move is saved at once. */

/** @import {Piece} from "../shared/board.js" */
/** @import {Progress} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
/** @import {Badges, Puzzle, Stage} from "../shared/types.js" */
/** @import {Records} from "./records.js" */
import { ARROWS, Board } from "../shared/board.js";
import { cellName, clueAt, contentName } from "../shared/puzzle.js";
import { ask } from "../shared/server.js";
import { marksOf, placesOf } from "../shared/stages.js";
import { Game } from "./game.js";
import { faultText, pieces, sizeText, timeText } from "./looks.js";
import { followPointer } from "./pointer.js";

/**
 * @typedef {{id: string, name: string, puzzle: Puzzle, difficulty?: string, badges?: Badges}} Subject a chart has a difficulty
 * @typedef {{text: string, marks: Piece[], rest: Stage[]}} Hint
 */

const BOARD_LABEL = "Puzzle board. Arrow keys move, Enter chooses a corner, Delete erases, Z undoes and H gives a hint.";

export class Table {
  erasing = false;
  /** @type {Subject} */
  subject = { id: "", name: "", puzzle: { rule: "area", rows: 1, cols: 1, clues: [] } };
  game = new Game(this.subject.puzzle, []);
  /** @type {Hint | null} */
  #hint = null;
  /** The cursor shows for keys and controller, which have no pointer of their own. */
  #steered = false;

  /** @param {Shell} shell @param {Progress} progress @param {Records} records @param {(replay: boolean) => void} onWon */
  constructor(shell, progress, records, onWon) {
    this.shell = shell;
    this.progress = progress;
    this.records = records;
    this.onWon = onWon;
    this.board = new Board(shell.find("board"), BOARD_LABEL);
    this.board.surface.addEventListener("pointerdown", () => (this.#steered = false));
    this.board.surface.addEventListener("focus", () => {
      this.#steered ||= this.board.surface.matches(":focus-visible");
      this.render();
    });
    followPointer(this.board, this);
    const ticking = setInterval(() => this.subject.id && this.#renderClock(), 250);
    shell.life.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Subject} subject @returns {void} */
  open(subject) {
    const before = this.progress.get(subject.id);
    if (before.opened === null && !before.assisted && subject.difficulty) this.records.start(subject.id);
    const { patches } = this.progress.update(subject.id, { opened: Date.now() });
    [this.subject, this.game, this.#hint, this.erasing] = [subject, new Game(subject.puzzle, patches), null, false];
    this.render();
    this.board.focus();
  }

  /** Makes a move, then saves and shows what it changed. @param {(game: Game) => unknown} move @returns {void} */
  act(move) {
    const { game, progress, subject: { id } } = this;
    const before = game.patches;
    move(game);
    if (game.patches !== before) {
      this.#hint = null;
      const { solved: replay, opened } = progress.get(id);
      const won = game.solved ? { solved: true, first: Math.max(0, Date.now() - (opened ?? 0)) } : {};
      progress.update(id, { patches: game.patches, ...won });
      if (game.solved) this.onWon(replay);
    }
    this.render();
  }

  /** @param {string} command @returns {void} */
  run(command) {
    if (command in ARROWS || command === "choose") {
      this.#steered = true;
      this.board.focus();
    }
    this.act((game) => {
      if (command in ARROWS) game.move(ARROWS[command]);
      else if (command === "erase" || (command === "choose" && this.erasing)) game.erase();
      else if (command === "choose") game.choose();
      else if (command === "cancel") game.anchor = null;
      else if (command === "undo" || command === "redo") game.step(command);
      else if (command === "restart") game.restart();
      else if (command === "eraser") [this.erasing, game.anchor] = [!this.erasing, null];
    });
    if (command in ARROWS) this.board.showCursor();
    if (command === "hint") this.#nextHint();
  }

  /** @returns {Promise<string | null>} the attempt that has now lost its claim to a record */
  markAssisted() {
    this.progress.update(this.subject.id, { assisted: true });
    return this.records.take(this.subject.id);
  }

  /** @returns {void} */
  render() {
    const { shell, game, subject: { id, name, puzzle, difficulty, badges } } = this;
    const { draft, selected, cursor, history } = game;
    const marks = [...(this.#hint?.marks ?? [])];
    if (draft) marks.push({ patch: draft, kind: "draft", label: `${draft[2]}×${draft[3]}` });
    this.board.draw({ puzzle, badges, patches: pieces(puzzle, game.patches, badges), marks, cursor: this.#steered ? cursor : null });
    const within = selected ? `, in a rectangle of ${sizeText(puzzle, selected)}` : "";
    this.board.say(`${cellName(cursor)}: ${contentName(clueAt(puzzle, cursor))}${within}`);

    const helped = id && this.progress.get(id).assisted ? "assisted" : "";
    const about = [`${puzzle.rows} × ${puzzle.cols}`, difficulty, helped, this.records.text(id)];
    shell.find("name").textContent = name;
    shell.find("about").textContent = about.filter(Boolean).join(" · ");
    shell.find("status").textContent = this.#status();
    shell.find("game").classList.toggle("solved", game.solved);
    shell.find("game").classList.toggle("erasing", this.erasing);
    const [eraser, undo, redo, restart, hint] = shell.find("toolbar").children;
    eraser.ariaPressed = this.erasing;
    [undo.disabled, redo.disabled, restart.disabled] = [history.past, history.future, game.patches].map((list) => !list.length);
    [hint.disabled, hint.textContent] = [game.solved, this.#hint?.rest.length ? "More" : "Hint"];
    if (id) this.#renderClock();
  }

  /** @returns {string} */
  #status() {
    const { puzzle, draft, selected, patches, solved } = this.game;
    if (this.erasing) return "Choose a rectangle to erase it.";
    if (draft) return `${sizeText(puzzle, draft)}. Choose the opposite corner.`;
    if (solved) return "Solved. Restart to play it again for practice.";
    if (this.#hint) return this.#hint.text;
    const broken = [...(selected ? [selected] : []), ...patches].find((patch) => faultText(puzzle, patch));
    if (broken) return `${sizeText(puzzle, broken)}. ${faultText(puzzle, broken)}`;
    const meaning = puzzle.rule === "area" ? "its rectangle's area" : "the difference between its rectangle's sides";
    return patches.length ? `${patches.length} of ${puzzle.clues.length} drawn.` : `Drag from corner to corner. A number is ${meaning}.`;
  }

  /** @returns {void} */
  #renderClock() {
    const { opened, solved, first } = this.progress.get(this.subject.id);
    const finished = this.game.solved ? `✓ ${first === null ? "" : timeText(first)}` : "Practice";
    this.shell.find("clock").textContent = solved ? finished : timeText(Date.now() - (opened ?? Date.now()));
  }

  /** @returns {Promise<void>} */
  async #nextHint() {
    const { game } = this;
    const { puzzle, patches } = game;
    if (game.solved) return;
    [game.anchor, this.erasing] = [null, false];
    let stages = this.#hint?.rest ?? [];
    if (!stages.length) {
      ({ stages } = await ask("hint", { puzzle, patches, attempt: await this.markAssisted() })
        .catch((error) => ({ stages: [{ text: error.message, marks: [], remove: [], place: null }] })));
      if (this.game.patches !== patches) return; // the player has moved on
    }
    const [stage, ...rest] = stages;
    this.act(() => game.follow(stage));
    this.#hint = { text: stage.text, marks: marksOf(stage), rest };
    this.render();
    this.board.zoom.reveal(placesOf(this.#hint.marks));
  }
}
