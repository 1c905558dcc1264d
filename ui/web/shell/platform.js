/** What kind of device this is, where no feature can be tested for instead. */

import { say } from "../core/words.js";

/** Only Apple's browsers have this property, and it is true in a home-screen app. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

/** WebKit, as Safari and every browser on iOS are. */
export const APPLE = standalone !== undefined || navigator.vendor.startsWith("Apple");

/** An iPhone or iPad. An iPad calls itself a Mac, but no Mac has a touch screen. */
export const IOS = standalone !== undefined && navigator.maxTouchPoints > 0;

/** Whether this is the installed app. On iOS its display mode says otherwise (WebKit bug 264218). */
export const INSTALLED = standalone === true || matchMedia("(display-mode: standalone)").matches;

/** @returns {string} that the browser may clear what is stored; empty if there is no such danger */
export function storageNote() {
  return APPLE && !INSTALLED ? say("storage.safari") : "";
}
