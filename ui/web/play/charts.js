/** The review's two small pictures: a game's moves over time, and the daily puzzles' times by weekday. */

/** @import {Attributes, Child, View} from "../shell/view.js" */
/** @import {Move} from "../storage/progress.js" */
import { timeText } from "../core/names.js";
import { say, sentences } from "../core/words.js";
import { h } from "../shell/view.js";
import { progressOf } from "../storage/progress.js";
import { dayText, shifted, weekFrom } from "./days.js";

const [WIDTH, MARGIN] = [360, 12];
const WEEKS = 8;
const PLOT = { top: 10, height: 84, left: 44 };
/** From a move's place on the line: a tick, a cross and a short tick. @type {Record<string, string>} */
const SIGNS = { right: "m0-9v18", wrong: "m-5-6 10 12m0-12-10 12", erased: "m0 0v9" };

/**
 * @param {Move[]} moves @param {string[]} verdicts
 * @param {{move: number, cost: number}[]} places each began with the move before its own @returns {View}
 */
export function strip(moves, verdicts, places) {
  const end = moves.at(-1)?.[0] ?? 0;
  /** @type {(time: number) => number} */
  const x = (time) => MARGIN + ((WIDTH - 2 * MARGIN) * time) / Math.max(1, end);
  const bands = places.map(({ move, cost }, index) => {
    const from = moves[move - 1]?.[0] ?? 0;
    const [left, right] = [x(from), x(from + cost)];
    return [
      h("rect", { x: left, y: 18, width: Math.max(2, right - left), height: 28, rx: 4 }),
      h("text", { x: (left + right) / 2, y: 13 }, index + 1),
    ];
  });
  const wrong = verdicts.filter((verdict) => verdict === "wrong").length;
  const text = sentences(
    say("recap.moves", { count: moves.length, time: timeText(end) }),
    wrong ? say("recap.wrong", { count: wrong }) : say("recap.none-wrong"),
  );
  return figure(text, { class: "strip", viewBox: `0 0 ${WIDTH} 48`, "aria-hidden": true }, [
    bands,
    h("path.axis", { d: `M${MARGIN} 32H${WIDTH - MARGIN}` }),
    moves.map(([at], index) => h("path", { class: verdicts[index], d: `M${x(at)} 32${SIGNS[verdicts[index]]}` })),
  ]);
}

/** @param {{game: string, day: string}} daily @returns {View} the weeks up to that day's */
export function weekdays({ game, day }) {
  const monday = shifted(day, -((new Date(day).getUTCDay() + 6) % 7));
  const times = Array.from({ length: 7 * WEEKS }, (_, index) => {
    const weekday = index % 7;
    const ago = WEEKS - 1 - Math.floor(index / 7);
    const date = shifted(monday, weekday - 7 * ago);
    const { solved, first, spent } = progressOf(`${game}-${date}`);
    const time = first ?? spent;
    return solved && time !== undefined ? [{ weekday, ago, date, time }] : [];
  }).flat();
  const longest = Math.max(1000, ...times.map(({ time }) => time));
  const column = (WIDTH - PLOT.left) / 7;
  const floor = PLOT.top + PLOT.height;
  const dots = times.map(({ weekday, ago, date, time }) =>
    h("circle", {
      class: [date === day && "today", ago && "earlier"],
      r: date === day ? 5 : 3.5,
      cx: PLOT.left + column * (weekday + 0.85 - (0.7 * ago) / (WEEKS - 1)),
      cy: floor - (PLOT.height * time) / longest,
    }),
  );
  const said = times.map(({ date, time }) => `${dayText(date)}: ${timeText(time)}`).join("; ");
  const caption = say("recap.weeks", { weeks: WEEKS });
  const lines = weekFrom(monday).map((_, index) => `M${PLOT.left + column * index} ${PLOT.top}V${floor}`);
  return figure(caption, { class: "weekdays", viewBox: `0 0 ${WIDTH} ${floor + 20}`, role: "img", "aria-label": said }, [
    h("path.axis", { d: `M${WIDTH} ${floor}H${PLOT.left}${lines.join("")}` }),
    [0, longest].map((time) => h("text", { x: PLOT.left / 2, y: floor + 4 - (PLOT.height * time) / longest }, timeText(time))),
    weekFrom(monday).map((date, index) =>
      h("text", { x: PLOT.left + column * (index + 0.5), y: floor + 16 }, dayText(date, { weekday: "short" })),
    ),
    dots,
  ]);
}

/** @param {string} caption @param {Attributes} attributes @param {Child} parts @returns {View} */
function figure(caption, attributes, parts) {
  return h("figure.chart", h("svg", attributes, parts), h("figcaption.soft", caption));
}
