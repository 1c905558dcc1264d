/** Starts the engine of a saved app ahead of the pages' many scripts. On a first visit, the line is theirs first. */

import { Engine } from "./engine.js";

/** @type {Engine | undefined} */
let engine;

/** @returns {Engine} */
export const theEngine = () => (engine ??= new Engine(JSON.parse(document.getElementById("build")?.textContent ?? "")));

if (navigator.serviceWorker?.controller && document.documentElement.dataset.start !== "unfit") theEngine();
