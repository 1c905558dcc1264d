/** Days as "2026-06-01", by the player's own calendar, and streaks of them. */

import { locale } from "../core/words.js";
import { progressOf } from "../storage/progress.js";

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
const EARLIEST_ZONE_MILLISECONDS = 14 * 60 * 60 * 1000;

/** @param {number} [time] @returns {string} the day that it falls on here */
export function dayOf(time = Date.now()) {
  return utcDay(time - new Date(time).getTimezoneOffset() * 60_000);
}

/** @returns {string} the last day that has begun anywhere, as a friend's link may come from there */
export function latestDay() {
  return utcDay(Date.now() + EARLIEST_ZONE_MILLISECONDS);
}

/** @param {number} time @returns {string} empty if it is none */
function utcDay(time) {
  return new Date(time).toJSON()?.slice(0, 10) ?? "";
}

/** @param {string} text @returns {boolean} */
export function isDay(text) {
  return text !== "" && shifted(text, 0) === text;
}

/** @param {string} day @param {number} days @returns {string} */
export function shifted(day, days) {
  return utcDay(Date.parse(day) + days * DAY_MILLISECONDS);
}

/** @param {string} first @returns {string[]} seven days */
export const weekFrom = (first) => Array.from({ length: 7 }, (_, index) => shifted(first, index));

/** @param {string} day @param {Intl.DateTimeFormatOptions} [parts] @returns {string} such as "Mon 1 Jun" */
export function dayText(day, parts = { weekday: "short", day: "numeric", month: "short" }) {
  return new Date(day).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" }).replace(locale() === "en-GB" ? "," : "", "");
}

/** A game that goes on past midnight still counts. @param {string} day @param {number} opened @returns {boolean} for a solve now */
export function punctual(day, opened) {
  return dayOf(opened) <= day && dayOf() <= shifted(day, 1);
}

/** @returns {string} */
export function yesterday() {
  return shifted(dayOf(), -1);
}

/** @param {string} game @param {string} last @returns {number} days in a row that count, up to that one */
function run(game, last) {
  let days = 0;
  while (progressOf(`${game}-${shifted(last, -days)}`).punctual) days++;
  return days;
}

/** @param {string} game @returns {number} days in a row, up to today or yesterday */
export function streak(game) {
  return run(game, dayOf()) || run(game, yesterday());
}

/** @param {string} game @returns {number} the streak that finishing yesterday's puzzle today would save */
export function atStake(game) {
  const { opened, solved } = progressOf(`${game}-${yesterday()}`);
  return opened !== null && !solved && punctual(yesterday(), opened) ? run(game, shifted(yesterday(), -1)) : 0;
}
