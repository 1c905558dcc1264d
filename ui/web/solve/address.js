/** The address holds the puzzle. Each screen and each new puzzle is an entry that the browser's Back returns to. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Work} from "./session.js" */
import { History } from "../shared/history.js";
import { badgesIn, decode, encode } from "../shared/link.js";
import { keep, saved } from "./memory.js";
import { Session, workOf } from "./session.js";

/** @param {Shell} shell @returns {Session} as the tab left it, and the address asks */
export function restore(shell) {
  const kept = saved("sessionStorage");
  const session = new Session(kept ?? new History(workOf({ puzzle: { rule: "area", rows: 6, cols: 6, clues: [] } })));
  if (shell.query.has("p")) open(shell, session, shell.query);
  else if (!session.untouched && !shell.query.has("show")) session.screen = "puzzle";
  return session;
}

/** Shows the latest work on the address's puzzle. @param {Shell} shell @param {Session} session @param {URLSearchParams} query @returns {void} */
function open(shell, session, query) {
  const { now, past, future } = session.history;
  const code = query.get("p") ?? "";
  const known = [now, ...past.toReversed(), ...future, saved("localStorage")?.now].find((work) => work && encode(work.puzzle) === code);
  try {
    if (known !== now) session.load(known ?? linked(code, query));
    // An older entry of the same puzzle must not give its solution away.
    session.view({ screen: "puzzle", hinting: query.get("show") === "hints" || session.hinting });
  } catch (error) {
    shell.notify(/** @type {Error} */ (error).message);
  }
}

/** @param {string} code @param {URLSearchParams} query @returns {Work} */
function linked(code, query) {
  const puzzle = decode(code);
  return workOf({ puzzle, badges: badgesIn(puzzle, query) });
}

/** @param {Session} session @returns {string} */
function queryFor({ screen, work, hinting, untouched }) {
  if (screen === "puzzle") return `p=${encode(work.puzzle)}${hinting ? "&show=hints" : ""}`;
  return screen === "start" && untouched ? "" : `show=${screen}`;
}

/** @param {Shell} shell @param {Session} session @param {() => boolean} hasBoards @returns {void} */
export function followAddress(shell, session, hasBoards) {
  let entry = `${session.screen} ${session.loads}`;
  let query = "?";
  let travelling = false;
  let kept = session.untouched ? session.work : null;

  session.watch(() => {
    if (session.work !== kept) keep(session.history);
    kept = session.work;
    const [nextEntry, nextQuery] = [`${session.screen} ${session.loads}`, queryFor(session)];
    if (nextEntry !== entry && !travelling) history.pushState(history.state, "");
    if (nextQuery !== query) shell.setAddress(nextQuery);
    [entry, query] = [nextEntry, nextQuery];
  });
  closeOnBack(shell, session);
  shell.listen("popstate", () => {
    if (!shell.addressed) return;
    const wanted = new URLSearchParams(location.search);
    shell.dialog?.close();
    shell.notify("");
    travelling = true;
    query = "?";
    if (wanted.has("p")) open(shell, session, wanted);
    else session.view({ screen: wanted.get("show") === "boards" && hasBoards() ? "boards" : "start" });
    travelling = false;
  });
}

/** Back first closes what lies over the puzzle: a sheet, the editor or the steps. @param {Shell} shell @param {Session} session @returns {void} */
function closeOnBack(shell, session) {
  window.navigation?.addEventListener("navigate", (event) => {
    const back = event.navigationType === "traverse" && event.destination.index < (navigation.currentEntry?.index ?? 0);
    const inTool = session.screen === "puzzle" && session.tool !== "coach" && session.work.puzzle.clues.length;
    if (!back || !event.cancelable || !(shell.dialog || inTool)) return;
    event.preventDefault();
    if (shell.dialog) shell.dialog.close();
    else session.view({ tool: "coach" });
  }, { signal: shell.life });
}
