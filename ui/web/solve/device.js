/** What the page has only in the app on the device: what was shared with it, and how to keep it on a phone. */

/** @import {Device, Shell} from "../shell/shell.js" */
/** @import {Child} from "../shell/view.js" */
/** @import {Reader} from "./reader.js" */
import { changed } from "../core/changes.js";
import { notify } from "../core/notices.js";
import { BASE } from "../core/requests.js";
import { say } from "../core/words.js";
import { button, paragraphs } from "../shell/controls.js";
import { INSTALLED, IOS, storageNote } from "../shell/platform.js";
import { h } from "../shell/view.js";

/** @param {Shell} shell @param {Device} device @param {Reader} reader */
export function followDevice({ life }, { engine, installation, shared }, reader) {
  reader.starting = () => {
    const text = navigator.serviceWorker?.controller ? say("engine.starting") : say("engine.first-start");
    return engine.share < 1 ? { text, share: engine.share } : null;
  };
  engine.addEventListener("progress", () => reader.sayBusy(), { signal: life });
  installation.addEventListener("change", changed, { signal: life });
  if (shared?.length) reader.read(shared);
  else if (shared) notify(say("open.nothing-shared"));
}

/** @param {Shell} shell @param {boolean} [always] even in the installed app @returns {Child} */
export function keepButton(shell, always = false) {
  const installation = shell.host.device?.installation;
  if (!installation || (INSTALLED && !always)) return null;
  return button("#keep", always ? say("install.title") : say("install.offer"), () => {
    installation.look();
    shell.open({ id: "keeping", title: () => say("install.title"), body: () => keepingView(shell, installation) });
  });
}

/** @param {Device["installation"]} installation @returns {string} */
function stateOf({ offline, full, megabytes }) {
  if (offline) return `✓ ${IOS && !INSTALLED ? say("install.saved-in-browser") : say("install.saved")}`;
  if (full) return say("install.no-room", { megabytes });
  if (navigator.serviceWorker) return say("install.saving");
  return say("install.needs-https");
}

/** @param {Shell} shell @param {Device["installation"]} installation @returns {Child} */
function keepingView(shell, installation) {
  const { offline, full, prompt } = installation;
  const steps = IOS ? say("install.steps-ios") : say("install.steps");
  return [
    h("p#offline", { role: "status" }, stateOf(installation)),
    full && !offline && button("", say("page.try-again"), () => installation.keepOffline()),
    !INSTALLED && h("div.stack", { id: IOS ? "install-apple" : "install-other" }, paragraphs(steps)),
    IOS &&
      h(
        "details#shortcut",
        h("summary", say("install.shortcut")),
        h("p", say("install.shortcut-text")),
        h("b#shortcut-address", BASE.href.replace(/^https?/, "webapp")),
      ),
    // Until it is saved, nothing here would receive what is shared.
    prompt && offline && shell.item(say("install.button"), () => installation.prompt?.(), { id: "install", class: "primary" }),
    h(
      "p.soft",
      storageNote(),
      " ",
      h("a#licences", { href: new URL("licences.txt", BASE).href, target: "_blank" }, say("install.licences")),
    ),
  ];
}
