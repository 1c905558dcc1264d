/** The list of puzzles: today's, the unfinished ones, the watched games and the atlas. */

/** @import {Child, View} from "../shell/view.js" */
/** @import {Page} from "./page.js" */
/** @import {Subject} from "./subjects.js" */
import { timeText } from "../core/names.js";
import { complain, offerUndo } from "../core/notices.js";
import { dotted, say } from "../core/words.js";
import { button, noticeView, removeButton } from "../shell/controls.js";
import { offerPrint } from "../shell/printing.js";
import { h } from "../shell/view.js";
import { boardAfter } from "../storage/game-log.js";
import { progressOf, updateProgress } from "../storage/progress.js";
import { atlasView } from "./atlas.js";
import { showCalendar } from "./calendar.js";
import { atStake, dayOf, dayText, streak } from "./days.js";
import { offerSet } from "./making.js";
import { stateOf, stateText, tile } from "./puzzle-card.js";
import { keptText } from "./status.js";
import { aboutText, DAILY_GAMES, printable, watchedGames } from "./subjects.js";
import { transferView } from "./transfer.js";

const FIRST_FEW = 4; // cards of a section that show unasked

/** The sections that show all their cards. @type {Set<string>} */
const unfolded = new Set();

/** @template T @param {string} id @param {string} title @param {T[]} items @param {(item: T) => View} card @returns {Child} nothing if there are none */
function section(id, title, items, card) {
  const shown = items.slice(0, unfolded.has(id) ? undefined : FIRST_FEW);
  return (
    items.length &&
    h(
      "section.stack",
      { key: id, "aria-label": title },
      h("div.heading", h("h2", title)),
      h("div.tiles", { id }, shown.map(card)),
      shown.length < items.length && button(".quiet", say("home.show-all", { count: items.length }), () => unfolded.add(id)),
    )
  );
}

/** @param {string} game @returns {string} */
function streakText(game) {
  if (atStake(game)) return say("daily.streak-at-risk", { count: atStake(game) });
  return streak(game) ? say("daily.streak", { count: streak(game) }) : say("daily.no-streak");
}

/** @param {Page} page @returns {View} */
function today(page) {
  const { shell, subjects } = page;
  const day = dayOf();
  const cards = DAILY_GAMES.map((game) => {
    const entry = progressOf(`${game}-${day}`);
    const state = { new: say("page.play"), begun: say("home.continue"), solved: stateText(entry) }[stateOf(entry)];
    const lines = { name: say(`daily.${game}`), about: streakText(game), state };
    return tile(subjects.find(`${game}-${day}`), entry, lines, () => page.playDaily(game, dayOf()), {
      id: `today-${game}`,
      class: "today",
    });
  });
  const print = () =>
    Promise.all(DAILY_GAMES.map((game) => subjects.daily(game, dayOf()))).then(
      (both) => offerPrint(shell, both.map(printable), () => offerSet(shell)),
      complain,
    );
  return h(
    "section.stack",
    { "aria-labelledby": "today-title" },
    h(
      "div.heading",
      h("h1#today-title", say("daily.today")),
      h("p#date.soft", dayText(day, { weekday: "long", day: "numeric", month: "long" })),
    ),
    h("div.tiles", cards),
    h(
      "div.row.even",
      button("#past", say("daily.past-days"), () => showCalendar(page)),
      button("#random", say("make.title"), () => page.offerRandom()),
      button("#print-today", say("page.print"), print, { "aria-label": say("daily.print") }),
    ),
  );
}

/** Removing it keeps its board, for when it is opened again. @param {Page} page @param {Subject} subject @returns {View} */
function unfinishedCard(page, subject) {
  const { id, name, puzzle } = subject;
  const entry = progressOf(id);
  const shelve = () => {
    updateProgress(id, { shelved: true });
    offerUndo(name, () => updateProgress(id, { shelved: false }));
  };
  return h(
    "div.removable",
    { key: id },
    tile(subject, entry, { name, state: keptText(puzzle, entry.patches), about: aboutText(subject) }, () => page.play(subject)),
    removeButton(name, shelve),
  );
}

/** @param {Page} page @returns {View} */
export function homeView(page) {
  const watched = section("watched-games", say("home.watched"), watchedGames(), ({ subject, moves, when }) => {
    const lines = {
      name: subject.name,
      state: dotted(say("page.review"), timeText(moves[moves.length - 1][0])),
      about: dotted(dayText(dayOf(when)), aboutText(subject)),
    };
    const entry = { ...progressOf(subject.id), solved: true, patches: boardAfter(moves) };
    return tile(subject, entry, lines, () => page.reviewWatched(subject.id), { key: subject.id });
  });
  return h(
    "main#home.home",
    { class: page.steered && "controller" },
    noticeView(),
    h(
      "div.first",
      today(page),
      section("unfinished", say("home.continue"), page.subjects.unfinished(), (subject) => unfinishedCard(page, subject)),
    ),
    watched,
    atlasView(page),
    transferView(page),
  );
}
