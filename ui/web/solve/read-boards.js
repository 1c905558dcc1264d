/** Sends one picture, page or text to be read, and gives a puzzle state for each of its boards. */

/** @import {Cell, Doubt, Patch, Puzzle, Wall} from "../shared/types.js" */
/** @import {Grid} from "./corners.js" */
/** @import {Original} from "./picture-store.js" */
/** @import {Answer, Judgement, Verdicts} from "./verdicts.js" */
/** @import {Shot, PuzzleState} from "./puzzle-state.js" */
import { encode, linked, linksIn } from "../shared/link.js";
import { ask } from "../shared/server.js";
import { hold, keep } from "./picture-store.js";
import { newName } from "./session.js";
import { badgesOf } from "./stored.js";
import { workOf } from "./puzzle-state.js";

/**
 * @typedef {{work: PuzzleState, name: string, title: string, hints: boolean}} Found a board. Its name says where it was, its title is for printing, and a link may ask for hints
 * @typedef {Grid & {message: string, cause: string, blank: boolean, anyway: boolean}} Refusal a `blank` page is no fault if others have boards
 * @typedef {{found: Found[], notes: string[], remark: string, refusal: Refusal | null, pages: number, original: Original}} ReadOutcome
 * @typedef {{puzzle: Puzzle, doubts: Doubt[], played: Patch[], walls: Wall[], unread_marks: Cell[], shot: Shot | null,
 *   answer: (Answer & Judgement) | null, name: string, titled: boolean}} Sent
 */

/**
 * @param {Blob} file @param {Record<string, string>} wishes @param {Verdicts} verdicts is told of those that come with the boards
 * @param {AbortSignal} signal @returns {Promise<ReadOutcome>} rejects with a message that is fit to show
 */
export async function readBoards(file, wishes, verdicts, signal) {
  const { boards, notes, remark, refusal, page, pages, preview } = await ask(`read?${new URLSearchParams(wishes)}`, file, signal);
  // The handler gives a link's clues, but not its colours or its wish for hints.
  const links = preview || !boards.length ? new Map() : linksIn(await file.text());
  const [original, originalName] = [{ file, page, preview }, newName()];
  if (preview && boards.length) hold("originals", originalName, original);
  const found = boards.map((/** @type {Sent} */ { puzzle, doubts, played, walls, unread_marks: unread, shot: sent, answer, name, titled }) => {
    const shot = sent && { ...sent, crop: newName(), original: originalName };
    if (shot) {
      hold("crops", shot.crop, sent.crop);
      keep("crops", shot.crop);
    }
    const link = links.get(encode(puzzle));
    const { badges, hints } = link ? linked(link) : { badges: badgesOf(shot), hints: false };
    const work = workOf({ puzzle, doubts, played, walls, unread, badges, shot }, `${file.size} ${page ?? 1}`);
    if (answer) verdicts.note(work, answer);
    return { work, name, title: titled ? name : "", hints };
  });
  return { found, notes, remark, refusal, pages: pages ?? 1, original };
}
