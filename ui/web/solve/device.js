/** What the page has only in the app on the device: what was shared with it, and how to keep it on a phone. */

/** @import {Device, Shell} from "../shared/shell.js" */
/** @import {Reader} from "./reader.js" */
import { INSTALLED, IOS } from "../shared/platform.js";
import { BASE } from "../shared/server.js";

/** @param {Shell} shell @param {Device} device @param {Reader} reader @returns {void} */
export function offerDevice(shell, { installation, shared, storageNote }, reader) {
  if (shared?.length) reader.read(shared);
  else if (shared) shell.notify("Nothing that Patchlens can read was shared. Some versions of Chrome lose the picture; open the screenshot from here instead.");

  shell.find("privacy").textContent = "All of this happens on your device. Patchlens sends the screenshot nowhere.";
  shell.find("inputs").textContent = "A puzz.link address or a typed grid works too.";
  shell.find("licences").href = new URL("licences.txt", BASE);
  shell.find("keeping-note").textContent = storageNote;
  shell.find("guide-keep").hidden = false;
  for (const id of ["keep", "more-keep", "guide-keep"]) {
    shell.click(id, () => {
      installation.look();
      shell.open("keeping");
    });
  }
  shell.click("save-again", () => installation.keepOffline());
  shell.find("shortcut-address").textContent = BASE.href.replace(/^https?/, "webapp");
  shell.click("install", () => installation.prompt?.());

  const render = () => {
    const { offline, full, prompt } = installation;
    for (const id of ["keep", "more-keep"]) shell.find(id).hidden = INSTALLED;
    shell.find("install").hidden = !prompt || !offline; // until then, nothing here would receive what is shared
    shell.find("install-apple").hidden = INSTALLED || !IOS;
    shell.find("shortcut").hidden = !IOS;
    shell.find("save-again").hidden = offline || !full;
    shell.find("install-other").hidden = INSTALLED || IOS;
    shell.find("offline").dataset.ready = offline;
    shell.find("offline").textContent = stateOf(installation);
  };
  installation.addEventListener("change", render, { signal: shell.life });
  render();
}

/** @param {Device["installation"]} installation @returns {string} */
function stateOf({ offline, full, megabytes }) {
  if (offline) return IOS && !INSTALLED ? "✓ Patchlens is saved in this browser, and works here with no network." : "✓ Patchlens is saved on this device, and works with no network.";
  if (full) return `There is no room to save Patchlens on this device, so it needs the network. Free ${megabytes} MB, then try again.`;
  if (navigator.serviceWorker) return "Patchlens is still being saved on this device. Keep it open until it is.";
  return "Here it needs the network: only an https address, outside a private tab, can be saved.";
}
