/** The export and import of progress. */

/** @import {Progress} from "../shared/progress.js" */
/** @import {Shell} from "../shared/shell.js" */
import { download } from "../shared/dom.js";

const LARGEST_IMPORT = 16 * 2 ** 20; // bytes

/** @param {Shell} shell @param {Progress} progress @param {() => void} changed @returns {void} */
export function offerTransfer(shell, progress, changed) {
  const picker = shell.find("import-file");
  shell.find("storage-note").textContent = shell.host.device?.storageNote || "Your progress is kept in this browser.";
  shell.click("export", () => download(new Blob([progress.export()], { type: "application/json" }), "patchlens-progress.json"));
  shell.click("import", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    try {
      const count = progress.import(file.size > LARGEST_IMPORT ? "" : await file.text());
      shell.notify(`Imported the progress of ${count} ${count === 1 ? "puzzle" : "puzzles"}.`, [], { tone: "good" });
    } catch (error) {
      shell.notify(/** @type {Error} */ (error).message);
    }
    picker.value = "";
    changed();
    shell.find("notice").scrollIntoView({ block: "nearest" });
  });
}
