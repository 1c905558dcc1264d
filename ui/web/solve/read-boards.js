/** Sends one picture, page or text to be read, and gives what was seen of each of its boards. */

/** @import {Seen, Shot} from "../core/puzzle-state.js" */
/** @import {Cell, Doubt, Patch, Puzzle, Wall} from "../core/types.js" */
/** @import {Original} from "../storage/pictures.js" */
/** @import {Grid} from "./marking.js" */
/** @import {Session} from "./session.js" */
/** @import {Answer, Judgement} from "./verdicts.js" */
import { badgesOf } from "../core/badges.js";
import { newName } from "../core/document.js";
import { codeOf, linked, linksIn } from "../core/link.js";
import { seenOf } from "../core/puzzle-state.js";
import { ask } from "../core/requests.js";
import { language } from "../core/words.js";
import { hold, keep } from "../storage/pictures.js";

/**
 * @typedef {{seen: Seen, name: string, title: string, hints: boolean}} Found a board. Its name says where it was, its title is for printing, and a link may ask for hints
 * @typedef {Grid & {message: string, cause: string, blank: boolean, anyway: boolean}} Refusal a `blank` page is no fault if others have boards
 * @typedef {{found: Found[], notes: string[], remark: string, refusal: Refusal | null, pages: number, original: Original}} ReadOutcome
 * @typedef {{puzzle: Puzzle, doubts: Doubt[], played: Patch[], walls: Wall[], unread_marks: Cell[], shot: Shot | null,
 *   answer: (Answer & Judgement) | null, name: string, titled: boolean}} Sent
 */

/** @param {Sent} board @param {Shot | null} shot @returns {Seen} */
export function seenIn(board, shot) {
  return seenOf({ ...board, unread: board.unread_marks, shot, badges: badgesOf(shot), language });
}

/**
 * @param {Blob} file @param {Record<string, string>} wishes @param {Session} session is told the verdicts that come with the boards
 * @param {AbortSignal} signal @returns {Promise<ReadOutcome>} rejects with a message that is fit to show
 */
export async function readBoards(file, wishes, session, signal) {
  const { boards, notes, remark, refusal, page, pages, preview } = await ask(`read?${new URLSearchParams(wishes)}`, file, signal);
  const pictured = boards[0]?.shot;
  // The handler gives a link's clues, but not its colours or its wish for hints.
  const links = pictured || !boards.length ? new Map() : linksIn(await file.text());
  signal.throwIfAborted();
  const original = { file, page, preview };
  const originalName = newName();
  if (pictured) hold("originals", originalName, original);
  const found = boards.map((/** @type {Sent} */ board) => {
    const shot = board.shot && { ...board.shot, crop: newName(), original: originalName };
    if (shot) keep("crops", shot.crop, board.shot?.crop);
    const link = links.get(codeOf(board.puzzle));
    const { hints = false, ...looks } = link ? linked(link) : {};
    const seen = { ...seenIn(board, shot), ...looks, source: `${file.size} ${page ?? 1}` };
    if (board.answer) session.verdicts.note(seen, board.answer);
    return { seen, name: board.name, title: board.titled ? board.name : "", hints };
  });
  return { found, notes, remark, refusal, pages: pages ?? 1, original };
}
