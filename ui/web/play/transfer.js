/** The export and import of progress. */

/** @import {Patch} from "../core/types.js" */
/** @import {View} from "../shell/view.js" */
/** @import {Import} from "../storage/progress.js" */
/** @import {Page} from "./page.js" */
import { complain, notify } from "../core/notices.js";
import { same } from "../core/puzzle.js";
import { say, sentences } from "../core/words.js";
import { button } from "../shell/controls.js";
import { fileInput, pick, saveFile } from "../shell/files.js";
import { storageNote } from "../shell/platform.js";
import { h } from "../shell/view.js";
import { exported, importProgress, progressOf, updateProgress } from "../storage/progress.js";
import { tile } from "./puzzle-card.js";

const LARGEST_IMPORT = 16 * 2 ** 20; // bytes

/** @param {Import[]} imports @returns {string} */
function importText(imports) {
  const counts = ["new", "result", "further", "behind", "differs", "same"].map((kind) => {
    const count = imports.filter(({ brought }) => brought === kind).length;
    return count && say(`import.${kind}`, { count });
  });
  return sentences(say("import.done", { count: imports.length }), ...counts);
}

/** @param {Page} page @param {Import[]} differing @param {() => void} closed */
function askWhich({ shell, subjects }, differing, closed) {
  /** @type {(id: string, patches: Patch[], name: string) => View} */
  const choice = (id, patches, name) => {
    const lines = { name, about: say("import.patches", { count: patches.length }) };
    const chosen = { "aria-pressed": same(patches, progressOf(id).patches) };
    return tile(subjects.find(id), { ...progressOf(id), patches }, lines, () => updateProgress(id, { patches }), chosen);
  };
  const body = () => [
    h("p", say("import.choose")),
    differing.map(({ id, boards: [ours, theirs] }) => [
      h("h3", subjects.find(id)?.name ?? id),
      h("div.tiles", choice(id, ours, say("import.ours")), choice(id, theirs, say("import.theirs"))),
    ]),
    button(".primary", say("page.done"), () => shell.close()),
  ];
  shell.open({ id: "differing", title: () => say("import.choose-title"), body, closed });
}

/** @param {Page} page @param {File} file */
async function take(page, file) {
  const imports = importProgress(file.size > LARGEST_IMPORT ? "" : await file.text());
  const differing = imports.filter(({ brought }) => brought === "differs");
  const tell = () => notify(importText(imports), [], "good");
  if (differing.length) askWhich(page, differing, tell);
  else tell();
}

/** @param {Page} page @returns {View} */
export function transferView(page) {
  const { shell } = page;
  const save = () => saveFile(shell, new Blob([exported()], { type: "application/json" }), "patchlens-progress.json");
  return h(
    "div.row",
    h("p.soft.lead", (shell.host.device && storageNote()) || say("storage.progress")),
    h(
      "div.row.even",
      button("", say("storage.export"), save),
      button("#import", say("storage.import"), () => pick(shell, "import-file")),
    ),
    fileInput("import-file", { accept: ".json,application/json" }, ([file]) => take(page, file).catch(complain)),
  );
}
