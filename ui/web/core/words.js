/** The pages' words. They come from the catalogues in patchlens/words/, one language at a time. */

import { recall, remember } from "../storage/store.js";
import { changed } from "./changes.js";

/** Each language's name in that language, by its code. @type {Record<string, string>} */
export let languages = { en: "English" };
export let language = "en";
/** A template, or its plural forms, by id. @type {Record<string, string | Record<string, string>>} */
let templates = {};
let plurals = new Intl.PluralRules(language);
let loaded = false;

/** @param {string} name @returns {Promise<any>} */
async function fetched(name) {
  const response = await fetch(new URL(`../../words/${name}.json`, import.meta.url));
  if (!response.ok) throw new Error(`words/${name}.json: ${response.status}`);
  return response.json();
}

/** Loads the visitor's choice, or else the first of the browser's languages that Patchlens speaks. */
export async function loadWords() {
  if (loaded) return;
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]), "en"];
  languages = await fetched("languages");
  await speak(String(wishes.find((code) => Object.hasOwn(languages, code))));
  loaded = true;
}

/** @param {string} code */
export async function chooseLanguage(code) {
  await speak(code);
  remember("language", code);
}

/** @param {string} code */
async function speak(code) {
  templates = await fetched(code);
  language = code;
  plurals = new Intl.PluralRules(code);
  changed();
}

/** @returns {string} for dates */
export function locale() {
  return language === "en" ? "en-GB" : language;
}

/** @param {string} id @param {Record<string, unknown>} [values] `count` chooses the plural form @returns {string} */
export function say(id, values = {}) {
  const forms = templates[id] ?? id;
  const template = typeof forms === "string" ? forms : (forms[plurals.select(Number(values.count))] ?? forms.other);
  return template.replace(/\{(\w+)(:capital)?\}/g, (_, name, capital) => (capital ? capitalised : String)(`${values[name]}`));
}

/** @param {string} text @returns {string} */
export function capitalised(text) {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {"sentences" | "commas"} kind @param {unknown[]} parts @returns {string} those that are not empty */
export function joined(kind, parts) {
  return parts.filter(Boolean).join(say(`join.${kind}`, { one: "", next: "" }));
}

/** @param {unknown[]} parts @returns {string} */
export const sentences = (...parts) => joined("sentences", parts);

/** Short facts side by side. @param {unknown[]} parts @returns {string} */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
