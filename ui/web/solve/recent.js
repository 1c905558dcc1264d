/** The first screen's puzzles to come back to, each where it was left. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Doc} from "./document.js" */
/** @import {Session} from "./session.js" */
import { gameName } from "../shared/badges.js";
import { html } from "../shared/dom.js";
import { Cards, preview } from "./board-lists.js";
import { recent } from "./shelf.js";

const AT_A_TIME = 12;

/** @param {Shell} shell @param {Session} session @returns {void} */
export function offerRecent(shell, session) {
  const cards = new Cards(shell.find("recent-cards"));
  let most = AT_A_TIME;
  const older = () => {
    most += AT_A_TIME;
    session.changed();
  };
  shell.click("resume", () => session.show(session.memory.get(session.doc.id)?.id ?? recent(session.memory.all())[0]?.[0].id));

  /** @type {(group: Doc[]) => HTMLElement} */
  const card = (group) => {
    const [{ id, list, now, now: { puzzle, badges, played } }] = group;
    const several = list && group.length > 1;
    const name = several ? `${group.length} boards` : `${gameName(puzzle, badges)} ${puzzle.rows} × ${puzzle.cols}`;
    const state = several ? "A list" : played.length ? `${played.length} of ${puzzle.clues.length} drawn` : "Nothing drawn";
    const open = () => (several ? session.view({ screen: "boards", list: list.id }) : session.show(id));
    const remove = () => {
      const restore = session.discard(group.map((doc) => session.memory.get(doc.id) ?? doc));
      const undo = () => {
        shell.notify("");
        restore();
      };
      shell.notify(`Removed ${name}.`, [["Undo", undo]], { tone: "good" });
    };
    return html("div", { class: "kept" },
      html("button", { class: "again", click: open }, preview(now), html("span", {}, name, " ", html("span", { class: "soft" }, state))),
      html("button", { class: "quiet remove", "aria-label": `Remove ${name}`, click: remove }, "✕"));
  };

  session.watch(() => {
    if (session.screen !== "start") return;
    const groups = recent(session.memory.all());
    const wanted = groups.slice(0, most).map((group) => ({ key: `${group[0].id} ${group.length}`, from: [group[0].now], make: () => card(group) }));
    const more = { key: "older", from: [], make: () => html("button", { click: older }, "Older") };
    cards.show(groups.length > most ? [...wanted, more] : wanted);
    shell.find("recent").hidden = !groups.length;
  });
}
