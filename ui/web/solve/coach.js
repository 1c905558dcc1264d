/** Hints on the Solve page. What they place or take off is only tried: the person's own work stays as it is. */

/** @import {Cell} from "../core/types.js" */
/** @import {Session} from "./session.js" */
import { cellName, contentName, patchSize } from "../core/names.js";
import { among, clueAt, holds, overlap } from "../core/puzzle.js";
import { doubtAt, following, hasMarks, hasTried, triedOf, workKey } from "../core/puzzle-state.js";
import { ask } from "../core/requests.js";
import { changesBoard, Walker } from "../core/walker.js";
import { language, say, sentences } from "../core/words.js";

const ANNOUNCED = ["which", "look", "why", "place", "remove"]; // the kinds of stage that the button names

export class Coach extends Walker {
  /** Counts the taps on clues. */
  reveals = 0;
  /** A hint was asked for while the watched board was out of view. */
  deferred = false;

  /** @param {Session} session */
  constructor(session) {
    super({
      key: () => `${session.id} ${workKey(triedOf(session.doc.now))}`,
      ask: async (signal) => {
        const { now } = session.doc;
        const hint = await ask("hint", { ...session.verdicts.request(triedOf(now)), tried: hasTried(now) }, signal);
        if (!hasTried(now) || hint.state !== "finished") return hint;
        // A board that hints have filled is not one that the person has solved.
        const stage = { ...hint.stages[0], marks: [], where: "", title: say("coach.no-more"), text: say("coach.board-full") };
        return { state: "filled", stages: [stage] };
      },
      lesson: () => (session.doc.hints ? session.doc.now.lesson : null),
      show: (lesson) => session.edit((state) => ({ ...state, lesson }), false),
      follow: (lesson) => session.edit((state) => following(state, lesson)),
    });
    this.session = session;
  }

  /** @returns {boolean} whether the hint would be about a watched game that may have moved on */
  get blind() {
    const { unseen, followed, doc } = this.session;
    return unseen && followed === doc.id && Boolean(doc.quiet);
  }

  /** @returns {boolean} */
  get finished() {
    return ["finished", "filled"].includes(this.lesson?.state ?? "") && !this.coming;
  }

  /** @returns {string} what the button says */
  get label() {
    const { coming, stage } = this;
    if (this.task.waiting) return say("coach.thinking");
    if (this.finished)
      return this.lesson?.state === "finished" && !this.session.work.unread.length ? say("coach.all-done") : say("coach.no-more");
    if (!coming || this.blind) return stage ? say("coach.next") : say("coach.first");
    const { kind, remove, erase = [] } = coming;
    if (kind === stage?.kind || !ANNOUNCED.includes(kind)) return say("page.go-on");
    return kind === "remove" && remove.length + erase.length > 1 ? say("coach.remove-several") : say(`coach.${kind}`);
  }

  /** @returns {boolean} */
  get canGoBack() {
    const { lesson, stage } = this;
    const { doc, work } = this.session;
    if (!lesson || !stage) return false;
    return lesson.at > 0 || (hasTried(doc.now) ? doc.past.length > 0 : !hasMarks(work));
  }

  /** Fetches a hint without a press only if the player has drawn something. */
  follow() {
    const { screen, doc, work, answer, silent, checking, tool } = this.session;
    this.settle();
    if (this.deferred && !this.blind) this.next();
    const wanted = screen === "puzzle" && doc.hints && !silent && !checking && tool !== "patches" && hasMarks(work);
    if (wanted && !this.lesson && !this.task.key && answer?.patches.length) this.fetch();
  }

  /** Whoever takes a hint has chosen hints, unless they have said otherwise. */
  next() {
    const { session } = this;
    if (!session.mode) session.choose("hints");
    this.deferred = this.blind;
    session.view({ tool: "coach", postponed: session.id });
    if (!this.deferred) super.next();
  }

  back() {
    const { lesson, stage, session } = this;
    if (!lesson || !stage) return;
    if (changesBoard(stage) || (!lesson.at && hasTried(session.doc.now))) session.step("undo");
    else this.learner.show(lesson.at ? { ...lesson, at: lesson.at - 1 } : null);
  }

  /** Tries one clue's patch, or takes back the one that was just asked for. @param {Cell} cell @returns {boolean} false if the cell is to be edited instead */
  reveal(cell) {
    const { answer, doc, work } = this.session;
    const { played } = triedOf(doc.now);
    const place = answer?.patches.find((patch) => holds(patch, cell));
    const clue = clueAt(work.puzzle, cell);
    if (!doc.hints || !place || !clue || doubtAt(work, cell)) return false;
    this.reveals++;
    if (!among(played, place)) {
      const remove = played.filter((other) => overlap(other, place));
      const names = { clue: contentName(clue), size: patchSize(place) };
      const claim = answer?.status === "unique" ? say("coach.reveal", names) : say("coach.reveal-several", names);
      const text = sentences(
        work.doubts.length ? say("coach.reveal-doubtful", names) : claim,
        remove.length && say("coach.reveal-replaces"),
      );
      const where = say("coach.reveal-where", { cell: cellName(place) });
      const stage = {
        kind: "place",
        title: say("coach.reveal-title"),
        text,
        where,
        marks: [{ kind: "patch", patch: place }],
        remove,
        place,
      };
      this.learner.follow({ state: "revealed", stages: [stage], at: 0, language });
    } else if (this.lesson?.state === "revealed" && among(doc.now.tried.placed.slice(-1), place)) this.back();
    return true;
  }
}
