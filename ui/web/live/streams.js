/** The two kinds of stream: how each is asked for, and what is said when it does not come or ends. */

import { say } from "../core/words.js";
import { IOS } from "../shell/platform.js";
import { recall, remember } from "../storage/store.js";

/** @typedef {"camera" | "tab"} Kind */

const UNCROPPED = { width: { ideal: 1920 }, height: { ideal: 1080 }, resizeMode: "none" };

/** @param {Kind} kind @returns {boolean} a browser gives no stream over plain http, and a phone cannot show a game beside this page */
export function streams(kind) {
  return kind === "camera" ? Boolean(navigator.mediaDevices?.getUserMedia) : Boolean(navigator.mediaDevices?.getDisplayMedia) && !IOS;
}

/** @param {MediaStream} stream */
export function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @returns {Promise<string[]>} the cameras' ids, which are known once one may be used */
export async function cameras() {
  return (await navigator.mediaDevices.enumerateDevices()).flatMap(({ kind, deviceId }) =>
    kind === "videoinput" && deviceId ? [deviceId] : [],
  );
}

/** @param {MediaStreamTrack | undefined} track @returns {{focusMode?: string[], facingMode?: string[], torch?: boolean}} */
export const abilitiesOf = (track) => track?.getCapabilities?.() ?? {};

/** @param {string} [id] of a camera; without it, one that faces away @returns {Promise<MediaStream>} */
function lens(id) {
  return navigator.mediaDevices.getUserMedia({
    video: { ...UNCROPPED, ...(id ? { deviceId: { exact: id } } : { facingMode: { ideal: "environment" } }) },
  });
}

/** The one that was chosen before, or else one that can focus: many phones first offer their ultra-wide lens, which cannot. @returns {Promise<MediaStream>} */
async function camera() {
  const chosen = recall("camera") && (await lens(recall("camera")).catch(() => null));
  if (chosen) return chosen;
  const first = await lens();
  const [track] = first.getVideoTracks();
  const { focusMode, facingMode } = abilitiesOf(track);
  if (!facingMode?.includes("environment") || !focusMode || focusMode.includes("continuous")) return first;
  const { deviceId = "" } = track.getSettings();
  release(first); // a phone opens one lens at a time
  for (const id of (await cameras()).filter((other) => other !== deviceId)) {
    const stream = await lens(id).catch(() => null);
    const abilities = abilitiesOf(stream?.getVideoTracks()[0]);
    if (stream && abilities.facingMode?.includes("environment") && abilities.focusMode?.includes("continuous")) {
      remember("camera", id);
      return stream;
    }
    if (stream) release(stream);
  }
  remember("camera", deviceId);
  return lens(deviceId);
}

/** @param {Kind} kind @returns {Promise<MediaStream>} */
export function streamOf(kind) {
  if (kind === "camera") return camera();
  // Where a browser heeds these, it never shows Patchlens its own board.
  const choices = { selfBrowserSurface: "exclude", monitorTypeSurfaces: "exclude", surfaceSwitching: "include" };
  return navigator.mediaDevices.getDisplayMedia({
    video: /** @type {MediaTrackConstraints} */ ({ displaySurface: "browser", cursor: "never" }),
    ...choices,
  });
}

/** @param {Kind} kind @param {Error} error @returns {Promise<string>} its name, or "system" if it is the operating system that refuses */
export async function causeOf(kind, { name, message }) {
  if (name !== "NotAllowedError") return name;
  const asked = async () => (await navigator.permissions.query({ name: "camera" })).state === "granted";
  return /system/i.test(message) || (kind === "camera" && (await asked().catch(() => false))) ? "system" : name;
}

/** @param {Kind} kind @param {string} cause @returns {string} */
export function troubleWith(kind, cause) {
  if (kind === "tab") {
    return (
      {
        NotAllowedError: say("watch.refused"),
        ended: say("watch.ended"),
        left: say("watch.left"),
      }[cause] ?? say("watch.failed")
    );
  }
  return (
    {
      NotAllowedError: say("camera.refused"),
      system: say("camera.system-refused"),
      NotFoundError: say("camera.missing"),
      NotReadableError: say("camera.in-use"),
      ended: say("camera.ended"),
      left: say("camera.left"),
    }[cause] ?? say("camera.failed")
  );
}
