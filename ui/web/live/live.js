/** Camera and Watch a tab: starts and stops the stream, and knows at each moment what Patchlens is looking at. */

/** @import {Place} from "../core/document.js" */
/** @import {Offer} from "../core/notices.js" */
/** @import {Shot} from "../core/puzzle-state.js" */
/** @import {App} from "../solve/page.js" */
/** @import {Sighting} from "./eye.js" */
/** @import {Surroundings} from "./follower.js" */
/** @import {Kind} from "./streams.js" */
import { changed } from "../core/changes.js";
import { newName } from "../core/document.js";
import { notify } from "../core/notices.js";
import { workKey } from "../core/puzzle-state.js";
import { succeeds } from "../core/requests.js";
import { say } from "../core/words.js";
import { pick } from "../shell/files.js";
import { keep } from "../storage/pictures.js";
import { keepNote, recallNote, remember } from "../storage/store.js";
import { Eye } from "./eye.js";
import { GameFollower, SheetFollower } from "./follower.js";
import { SmallWindow } from "./small-window.js";
import { boxAround, Frames, WHOLE } from "./stream-frames.js";
import { cameras, causeOf, release, streamOf, streams, troubleWith } from "./streams.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {Kind} kind
 * @property {AbortController} life
 * @property {GameFollower | SheetFollower} follower
 * @property {Timeline} timeline
 * @property {Frames} frames
 * @property {string} state a word that live-view.js knows, or a failure in its own words
 * @property {string} outline of the board, in the video's pixels
 * @property {string[]} cameras
 * @property {MediaStreamTrack} [track]
 * @property {boolean} [lit]
 */

const PICTURE_PIXELS = 900;

export class Live {
  /** @type {Run | null} */
  run = null;
  /** Whether the viewfinder fills the window. */
  finding = false;
  #bothAtOnce = "userAgentData" in navigator;
  /** @type {{destroy: () => void} | null} */
  #closing = null;

  /** @param {App} app */
  constructor(app) {
    const { shell } = app;
    this.app = app;
    this.small = new SmallWindow(app);
    shell.listen("visibilitychange", () => document.hidden && this.run?.kind === "camera" && this.run.track && this.stop("left"));
    shell.listen("popstate", () => this.finding && this.stop());
    shell.listen("keydown", (event) => event.key === "Escape" && this.finding && this.stop());
    shell.life.addEventListener("abort", () => this.run?.life.abort());
    const interrupted = recallNote("live", "sessionStorage")?.kind;
    if (interrupted) this.#sayStopped(interrupted, "left");
  }

  /** @returns {boolean} whether what is shared may hold this page: Firefox and Safari share only a window or a screen */
  get mayShowItself() {
    return this.run?.kind === "tab" && this.run.track?.getSettings().displaySurface !== "browser";
  }

  /** @param {Kind} kind @param {Place} [into] the sheet of a list that is to be retaken */
  async start(kind, into = undefined) {
    const { shell, reader } = this.app;
    if (!streams(kind)) return pick(shell, "live-photo");
    reader.cancel();
    shell.close();
    await this.#open(kind, this.#followerFor(kind, into));
  }

  /** The sheets that were counted stay counted. */
  async switchCamera() {
    if (!this.run) return;
    const { cameras: ids, track, follower } = this.run;
    remember("camera", ids[(ids.indexOf(track?.getSettings().deviceId ?? "") + 1) % ids.length]);
    await this.#open("camera", follower);
  }

  /** @param {string} [cause] none if the user asked */
  stop(cause = "") {
    if (!this.run) return;
    const { kind, life, timeline } = this.run;
    life.abort();
    this.#sayStopped(kind, cause, timeline.review);
  }

  /** A hint about a watched game is about all that shows in it now. */
  hint() {
    if (this.run?.follower instanceof GameFollower) this.run.follower.catchUp();
    this.app.coach.next();
  }

  async toggleLight() {
    const { run } = this;
    const advanced = [/** @type {MediaTrackConstraintSet} */ ({ torch: !run?.lit })];
    if (run && (await succeeds(() => run.track?.applyConstraints({ advanced })))) run.lit = !run.lit;
    changed();
  }

  /** @param {boolean} finding */
  find(finding) {
    this.finding = finding;
    this.#closing?.destroy();
    // Android's Back, which on the first screen would otherwise leave the app.
    const { CloseWatcher } = /** @type {any} */ (window);
    this.#closing =
      finding && CloseWatcher ? Object.assign(new CloseWatcher({ signal: this.run?.life.signal }), { onclose: () => this.stop() }) : null;
    if (finding) this.app.shell.focus("#live-stop");
    changed();
  }

  /** @param {boolean} camera @returns {Surroundings} */
  #surroundings(camera) {
    const { shell, session, register } = this.app;
    /** A sheet's whole frame is kept too, for the name at its top. @type {(sighting: Sighting, old: Shot | null) => Partial<Shot>} */
    const pictures = ({ board, corners }, old) => {
      const { frames } = /** @type {Run} */ (this.run);
      const [crop, original] = [old?.crop ?? newName(), old?.original ?? newName()];
      keep("crops", crop, board?.shot?.crop || frames.picture(boxAround(corners), PICTURE_PIXELS)).then(
        (saved) => saved || !camera || session.documents.warn(),
      );
      if (camera) keep("crops", original, frames.picture(WHOLE, PICTURE_PIXELS));
      return camera ? { crop, original, corners } : { crop };
    };
    return { pictures, busy: () => Boolean(shell.sheet), sheetsOf: (list) => register.sheets(list) };
  }

  /** The camera adds to the class that shows. It goes on with a puzzle only if that is on the screen. @param {Kind} kind @param {Place} [into] */
  #followerFor(kind, into) {
    const { session, register } = this.app;
    const { screen, doc } = session;
    if (kind === "tab") return new GameFollower(session, this.#surroundings(false));
    const follower = new SheetFollower(session, this.#surroundings(true));
    const list = (screen === "boards" ? session.list : screen === "puzzle" && doc.list?.id) || "";
    const counting = screen === "boards" || (Boolean(list) && register.isClass(register.sheets(list)));
    return Object.assign(follower, {
      counting,
      into,
      list: counting || !doc.now.seen.source ? list : "",
      own: screen === "puzzle" && !counting ? [doc.id] : [],
    });
  }

  /** @param {Kind} kind @param {Run["follower"]} follower */
  async #open(kind, follower) {
    const { session } = this.app;
    this.run?.life.abort();
    const video = Object.assign(document.createElement("video"), { id: "live-video", muted: true, playsInline: true });
    const camera = kind === "camera";
    const life = new AbortController();
    const frames = new Frames(video);
    /** @type {Run} */
    const run = { name: newName(), kind, life, frames, follower, timeline: new Timeline(), state: "asking", outline: "", cameras: [] };
    this.run = run;
    this.find(camera);
    // The click that may open a window is stale by the time that a tab is chosen, and a window that opens over Chromium's
    // picker dismisses it. Other browsers let one click do just one of the two, so there the window has its own button.
    const opening = camera || !this.#bothAtOnce ? null : this.small.open();
    const coming = streamOf(kind);
    life.signal.addEventListener("abort", () => {
      if (run.track) run.track.stop(); // at once, as a phone opens one lens at a time
      coming.then(release, () => {});
      Promise.resolve(opening).then(() => this.small.close());
      video.srcObject = null;
      this.run = null;
      this.finding = false;
      session.view({ followed: "", unseen: false });
    });
    try {
      video.srcObject = await coming;
    } catch (error) {
      const cause = await causeOf(kind, /** @type {Error} */ (error));
      if (cause === "InvalidStateError") this.#bothAtOnce = false;
      return life.signal.aborted || this.stop(cause);
    }
    if (life.signal.aborted) return;
    if (camera && document.hidden) return this.stop("left");
    [run.track] = video.srcObject.getVideoTracks();
    run.track.addEventListener("ended", () => this.stop("ended"), { signal: life.signal });
    for (const type of ["mute", "unmute"]) run.track.addEventListener(type, changed);
    video.play().catch(() => {}); // it is stopped before it has begun
    keepNote("live", { kind }, "sessionStorage");
    this.#say(run, "none");
    new Eye(frames, camera, life.signal, {
      see: (sighting, now) => this.#see(run, sighting, now),
      shaken: () => camera && this.finding && this.#say(run, "shaken"),
      failed: (message) => this.#say(run, message),
    });
    if (camera) run.cameras = await cameras();
    changed();
  }

  /** @param {Run} run @param {Sighting} sighting @param {number} now @returns {boolean} whether it is locked on */
  #see(run, sighting, now) {
    const { session, coach } = this.app;
    const { kind, follower, timeline } = run;
    const { video } = run.frames;
    const before = { id: follower.id, locked: follower.pool.locked, work: workKey(session.work) };
    const locked = follower.see(sighting, now);
    if (follower.awaits(now) && workKey(session.work) !== before.work) coach.next();
    if (kind === "tab") timeline.note(locked ? session.documents.get(follower.id) : null, now);
    const outline = sighting.board ? sighting.corners.map(([x, y]) => [x * video.videoWidth, y * video.videoHeight]).join(" ") : "";
    const expecting = follower instanceof SheetFollower && follower.expecting;
    if (locked && (!before.locked || before.id !== follower.id) && this.finding && !expecting) this.find(false);
    if (outline !== run.outline || session.unseen === locked) session.view({ unseen: !locked });
    run.outline = outline;
    const unseen = follower.id && !this.finding ? "away" : "none";
    const unlocked = sighting.lack || (sighting.board && kind === "camera" ? "found" : unseen);
    this.#say(run, locked ? "locked" : unlocked);
    return locked;
  }

  /** @param {Run} run @param {string} state */
  #say(run, state) {
    if (state !== run.state) changed();
    run.state = state;
  }

  /** @param {Kind} kind @param {string} cause @param {string} [review] the query of the watched game's */
  #sayStopped(kind, cause, review) {
    const { shell } = this.app;
    const restart = () => this.start(kind);
    /** @type {Offer} */
    const reviewing = review ? [say("page.review-game"), () => shell.go("play", review)] : null;
    keepNote("live", null, "sessionStorage");
    if (cause === "ended" || cause === "left") {
      notify(troubleWith(kind, cause), [[kind === "tab" ? say("watch.restart") : say("camera.restart"), restart], reviewing], "good");
    } else if (cause) {
      const photo = cause === "NotFoundError" ? say("camera.open-photo") : say("camera.take-photo");
      notify(troubleWith(kind, cause), [
        [say("page.try-again"), restart],
        kind === "tab" ? [say("page.open-screenshot"), () => pick(shell, "file")] : [photo, () => pick(shell, "live-photo")],
      ]);
    } else if (review) notify(say("watch.stopped"), [reviewing], "good");
  }
}
