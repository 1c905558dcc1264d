/** The address holds the puzzle. Each screen and each new puzzle is an entry that the browser's Back returns to. */

/** @import {App} from "./page.js" */
import { blank } from "../core/document.js";
import { complain, notify } from "../core/notices.js";

/** Shows what the address asks for. With none of its own, a tab goes on where it was. @param {App} app @returns {() => void} brings the address up to date */
export function followAddress({ shell, session }) {
  const entryNow = () => `${session.screen} ${session.loads}`;
  let entry = "";
  let written = "";
  const arrive = (/** @type {URLSearchParams} */ query) => {
    try {
      session.arrive(query, history.state?.shown);
    } catch (error) {
      complain(error);
    }
    entry = entryNow();
    written = "";
  };
  if (shell.query.has("p") || shell.query.has("show") || blank(session.doc)) arrive(shell.query);
  else session.show(session.id);
  entry = entryNow();
  history.scrollRestoration = "manual"; // each screen finds its own place
  const leaveTool = () => {
    const inTool = session.screen === "puzzle" && (session.editing || session.tool === "steps") && session.work.puzzle.clues.length > 0;
    if (inTool) session.view({ tool: "coach" });
    return inTool;
  };
  shell.followHistory((query) => {
    notify("");
    arrive(query);
  }, leaveTool);

  return () => {
    const { query, id } = session.address;
    if (entryNow() !== entry) history.pushState(history.state, "");
    if (`${id} ${query}` !== written) shell.setAddress(query, { shown: id });
    entry = entryNow();
    written = `${id} ${query}`;
  };
}
