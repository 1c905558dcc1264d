/** The two kinds of stream: how each is asked for, and what is said when it does not come or ends. */

/** @typedef {"camera" | "tab"} Kind */

/** @type {Record<Kind, Record<string, string>>} by the error's name, or by what else happened */
const TROUBLES = {
  camera: {
    NotAllowedError: "Patchlens may not use the camera. Allow it in the browser's settings for this site, or take one photo.",
    NotFoundError: "No camera was found. Connect one, or open a photo.",
    NotReadableError: "The camera is in use, or will not start. Close the other app that has it, or take one photo.",
    ended: "The camera has stopped. Your puzzle is kept.",
    hidden: "The camera stopped when you left this page. Your puzzle is kept.",
    other: "The camera did not start. Try again, or take one photo.",
  },
  tab: {
    NotAllowedError: "Nothing was shared. Try again and choose the game's tab, or open a screenshot.",
    ended: "Sharing has stopped. Your puzzle is kept.",
    other: "The browser could not share that. Allow it to record the screen and try again, or open a screenshot.",
  },
};

/** @param {Kind} kind @returns {boolean} a browser gives no stream over plain http, and a phone shares no tab */
export function streams(kind) {
  return Boolean(navigator.mediaDevices?.[kind === "camera" ? "getUserMedia" : "getDisplayMedia"]);
}

/** @param {Kind} kind @returns {Promise<MediaStream>} */
export function streamOf(kind) {
  const { mediaDevices } = navigator;
  const uncropped = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 }, resizeMode: "none" };
  if (kind === "camera") return mediaDevices.getUserMedia({ video: uncropped });
  // This page, and so a whole screen, would show Patchlens its own board.
  const choices = { selfBrowserSurface: "exclude", monitorTypeSurfaces: "exclude", surfaceSwitching: "include" };
  return mediaDevices.getDisplayMedia({ video: /** @type {MediaTrackConstraints} */ ({ displaySurface: "browser", cursor: "never" }), ...choices });
}

/** @param {Kind} kind @param {string} cause @returns {string} */
export function troubleWith(kind, cause) {
  return TROUBLES[kind][cause] ?? TROUBLES[kind].other;
}
