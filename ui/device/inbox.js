/** What the share sheet sent. The service worker leaves it in a cache, and names it in the address. */

import { ROOT } from "./downloads.js";

/** @returns {Promise<Blob[] | null>} the files, or else the text as one; null if the page was not opened by sharing */
export async function takeShared() {
  const name = new URLSearchParams(location.search).get("shared");
  if (name === null) return null;
  history.replaceState(null, "", location.pathname);
  try {
    const inbox = await caches.open(`patchlens-inbox ${ROOT.pathname}`);
    const url = new URL(`share?${name}`, ROOT);
    const form = await /** @type {Response} */ (await inbox.match(url)).formData();
    await inbox.delete(url);
    const files = [...form.values()].filter((value) => typeof value !== "string").filter((file) => file.size);
    if (files.length) return files;
    // Android puts a link in the text, often with words around it. A title is never a puzzle, but may be all that is
    // left of a picture (GoogleChromeLabs/squoosh#1503).
    const text = ["url", "text"].map((field) => String(form.get(field) ?? "").trim()).find(Boolean) ?? "";
    const link = text.split(/\s+/).find((word) => word.startsWith(String(ROOT)));
    if (!link) return text ? [new Blob([text])] : [];
    location.replace(link);
    return null;
  } catch {
    return [];
  }
}
