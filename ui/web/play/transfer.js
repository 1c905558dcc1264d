/** The export and import of progress. */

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
  /** @type {Record<string, (count: number) => string>} */
  const texts = {
    new: (count) => say("import.new", { count }),
    result: (count) => say("import.result", { count }),
    further: (count) => say("import.further", { count }),
    behind: (count) => say("import.behind", { count }),
    differs: (count) => say("import.differs", { count }),
    same: (count) => say("import.same", { count }),
  };
  const counts = Object.entries(texts).map(([kind, text]) => ({ text, count: imports.filter(({ brought }) => brought === kind).length }));
  return sentences(say("import.done", { count: imports.length }), ...counts.map(({ text, count }) => count && text(count)));
}

/** @param {Page} page @param {Import[]} differing @param {() => void} closed */
function askWhich({ shell, subjects }, differing, closed) {
  const body = () =>
    h(
      "div.stack",
      h("p", say("import.choose")),
      differing.map(({ id, boards }) => [
        h("h3", subjects.find(id)?.name ?? id),
        h(
          "div.tiles",
          boards.map((patches, index) => {
            const lines = {
              name: index ? say("import.theirs") : say("import.ours"),
              about: say("import.patches", { count: patches.length }),
            };
            const chosen = { "aria-pressed": same(patches.flat(), progressOf(id).patches.flat()) };
            return tile(subjects.find(id), { ...progressOf(id), patches }, lines, () => updateProgress(id, { patches }), chosen);
          }),
        ),
      ]),
      button(".primary", say("page.done"), () => shell.close()),
    );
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
  return h(
    "div.row",
    h("p#storage-note.soft.lead", (shell.host.device && storageNote()) || say("storage.progress")),
    h(
      "div.row.even",
      button("#export", say("storage.export"), () =>
        saveFile(shell, new Blob([exported()], { type: "application/json" }), "patchlens-progress.json"),
      ),
      button("#import", say("storage.import"), () => pick(shell, "import-file")),
    ),
    fileInput("import-file", { accept: ".json,application/json" }, ([file]) => take(page, file).catch(complain)),
  );
}
