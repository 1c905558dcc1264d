/** The one way into the browser's storage. What it will not take is held in memory for as long as the tab lasts. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "patchlens.";
/** @type {Map<string, string>} */
const held = new Map();

/** @template T @param {() => T} use @returns {T | null} null if it throws */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key @param {Area} [area] @returns {string | null} */
export function read(key, area = "localStorage") {
  return held.get(`${area} ${key}`) ?? attempt(() => globalThis[area].getItem(PREFIX + key));
}

/** @param {string} key @param {string | null} text null removes it @param {Area} [area] @returns {boolean} whether it will outlast the tab */
export function write(key, text, area = "localStorage") {
  const saved =
    attempt(() => (text === null ? globalThis[area].removeItem(PREFIX + key) : globalThis[area].setItem(PREFIX + key, text))) !== null;
  if (saved || text === null) held.delete(`${area} ${key}`);
  else held.set(`${area} ${key}`, text);
  return saved;
}

/** Hides what is stored under this key from this tab, and leaves it as it is. @param {string} key @param {string} text */
export function holdOnly(key, text) {
  held.set(`localStorage ${key}`, text);
}

/** @param {string} folder such as "puzzle." @returns {string[]} the rest of each key that starts so */
export function keysIn(folder) {
  const keys = [
    ...(attempt(() => Object.keys(localStorage)) ?? []),
    ...[...held.keys()].map((key) => key.replace("localStorage ", PREFIX)),
  ];
  return [...new Set(keys.flatMap((key) => (key.startsWith(PREFIX + folder) ? [key.slice(PREFIX.length + folder.length)] : [])))];
}

/** @param {string} name of a setting @returns {string} empty if it was never set */
export const recall = (name) => read(`setting.${name}`) ?? "";

/** @param {string} name @param {string} value @returns {boolean} */
export const remember = (name, value) => write(`setting.${name}`, value);

/** @param {string} name @param {Area} [area] @returns {any} null unless it is whole, and of version 1 */
export function recallNote(name, area) {
  const note = attempt(() => JSON.parse(read(name, area) ?? "null"));
  return note?.version === 1 ? note : null;
}

/** @param {string} name @param {object | null} note null forgets it @param {Area} [area] */
export function keepNote(name, note, area) {
  write(name, note && JSON.stringify({ version: 1, ...note }), area);
}
