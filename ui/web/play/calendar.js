/** "Past days": a month of one game's daily puzzles. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Subjects} from "./subjects.js" */
import { html } from "../shared/dom.js";
import { stateOf, stateText } from "./puzzle-card.js";
import { dayOf, dayText, shifted } from "./days.js";

/** @param {string} day @returns {string} the first of its month */
const monthOf = (day) => `${day.slice(0, 8)}01`;

/** @param {Shell} shell @param {Subjects} subjects @param {(game: string, day: string) => void} open @returns {(game?: string) => void} shows it */
export function prepareCalendar(shell, { progress, firstDay }, open) {
  let [game, month] = ["patches", ""];
  const switches = [...shell.find("calendar-games").children];

  /** @param {string} day @returns {HTMLElement} */
  function dayButton(day) {
    const entry = progress.get(`${game}-${day}`);
    const click = () => {
      shell.dialog?.close();
      open(game, day);
    };
    return html("button", {
      click, disabled: (day < firstDay || day > dayOf()) && "", "data-state": stateOf(entry), "aria-current": day === dayOf() && "date",
      "aria-label": `${dayText(day, { day: "numeric", month: "long" })}: ${stateText(entry)}`,
      style: `grid-column:${new Date(day).getUTCDay() || 7}`,
    }, String(Number(day.slice(8))));
  }

  /** @param {string} day any of the month to show @returns {void} */
  function render(day) {
    month = monthOf(day);
    const days = Array.from({ length: 31 }, (_, index) => shifted(month, index)).filter((other) => monthOf(other) === month);
    for (const button of switches) button.ariaPressed = String(button.value === game);
    shell.find("month").textContent = dayText(month, { month: "long", year: "numeric" });
    shell.find("earlier").disabled = month <= firstDay;
    shell.find("later").disabled = month >= monthOf(dayOf());
    shell.find("days").replaceChildren(...days.map(dayButton));
  }

  for (const button of switches) {
    button.addEventListener("click", () => {
      game = button.value;
      render(month);
    });
  }
  shell.click("earlier", () => render(shifted(month, -1)));
  shell.click("later", () => render(shifted(month, 31)));
  return (wanted = game) => {
    game = wanted;
    render(month || dayOf());
    shell.open("calendar");
  };
}
