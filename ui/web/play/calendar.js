/** "Past days": a month of one game's daily puzzles. */

/** @import {Child} from "../shell/view.js" */
/** @import {Page} from "./page.js" */
import { say } from "../core/words.js";
import { REPEATS, signButton, switcher } from "../shell/controls.js";
import { h } from "../shell/view.js";
import { progressOf } from "../storage/progress.js";
import { dayOf, dayText, shifted, weekFrom } from "./days.js";
import { stateOf, stateText } from "./puzzle-card.js";

/** What it last showed. */
const shown = { game: "patches", month: "" };

/** @param {string} day @returns {string} the first of its month */
const monthOf = (day) => `${day.slice(0, 8)}01`;

/** @param {Page} page @returns {Child} */
function calendarView(page) {
  const { firstDay } = page.subjects;
  const { game } = shown;
  const month = shown.month || monthOf(dayOf());
  const days = Array.from({ length: 31 }, (_, index) => shifted(month, index))
    .filter((day) => monthOf(day) === month)
    .map((day) => {
      const entry = progressOf(`${game}-${day}`);
      return page.shell.item(Number(day.slice(8)), () => page.playDaily(game, day), {
        disabled: day < firstDay || day > dayOf(),
        "data-state": stateOf(entry),
        "aria-current": day === dayOf() ? "date" : null,
        "aria-label": `${dayText(day, { day: "numeric", month: "long" })}: ${stateText(entry)}`,
        style: `grid-column:${new Date(day).getUTCDay() || 7}`,
      });
    });
  /** @type {(days: number) => () => unknown} */
  const turn = (by) => () => Object.assign(shown, { month: monthOf(shifted(month, by)) });
  // The first daily puzzle was a Monday's.
  const weekdays = weekFrom(firstDay).map((day) => h("i", dayText(day, { weekday: "narrow" })));
  return [
    switcher(say("page.game"), { patches: "Patches", shikaku: "Shikaku" }, game, (chosen) => Object.assign(shown, { game: chosen })),
    h(
      "div.row",
      signButton("#earlier.quiet", "←", say("daily.earlier-month"), turn(-1), { ...REPEATS, disabled: month <= firstDay }),
      h("b.grow", { "aria-live": "polite" }, dayText(month, { month: "long", year: "numeric" })),
      signButton(".quiet", "→", say("daily.later-month"), turn(31), { ...REPEATS, disabled: month >= monthOf(dayOf()) }),
    ),
    h("div.week.soft", { "aria-hidden": true }, weekdays),
    h("div#days.week.days", days),
    h("p.soft", say("daily.levels")),
  ];
}

/** @param {Page} page @param {string} [game] */
export function showCalendar(page, game = shown.game) {
  shown.game = game;
  page.shell.open({ id: "calendar", kind: "small calendar", title: () => say("daily.past-days"), body: () => calendarView(page) });
}
