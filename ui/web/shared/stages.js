/** A hint comes in stages: where to look, why, and then the patch. */

/** @import {Cell, Patch, Step} from "./types.js" */

/** @typedef {{title: string, text: string, lit: Cell[], patch: Patch | null, step: number}} Stage */

/** @param {Step[]} steps @returns {Stage[]} */
export function stagesOf(steps) {
  return steps.flatMap(({ technique, text, cells, patch, look, focus, why }, step) => {
    const near = focus ? [focus] : [];
    /** @type {Stage[]} */
    const stages = look ? [{ title: "Where to look", text: look, lit: near, patch: null, step }] : [];
    stages.push({ title: technique, text: why, lit: patch ? near : cells, patch: null, step });
    if (patch) stages.push({ title: "The patch", text, lit: cells, patch, step });
    return stages;
  });
}
