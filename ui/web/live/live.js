/** Camera and Watch a tab: starts and stops the stream, and keeps it plain that Patchlens is looking. */

/** @import {Scene} from "../shared/board.js" */
/** @import {Action, Shell} from "../shared/shell.js" */
/** @import {Coach} from "../solve/coach.js" */
/** @import {Reader} from "../solve/reader.js" */
/** @import {Session} from "../solve/session.js" */
/** @import {Seen} from "./eye.js" */
/** @import {Kind} from "./streams.js" */
import { FILES, ask } from "../shared/server.js";
import { recall, remember } from "../shared/settings.js";
import { stateKey } from "../solve/puzzle-state.js";
import { Eye } from "./eye.js";
import { Follower } from "./follower.js";
import { Frames } from "./stream-frames.js";
import { SmallWindow } from "./small-window.js";
import { streamOf, streams, troubleWith } from "./streams.js";
import { Timeline } from "./timeline.js";

/** @typedef {{kind: Kind, life: AbortController, follower: Follower, timeline: Timeline, track?: MediaStreamTrack}} Run */

/** @type {Record<Kind, Record<string, string>>} */
const STATES = {
  camera: {
    asking: "Waiting for the camera…",
    none: "Show the whole board, and come closer",
    dark: "More light, please",
    small: "Come closer",
    shaken: "Hold still",
    found: "Hold still…",
    locked: "The camera is looking",
    away: "The camera is looking for the board",
  },
  tab: {
    asking: "Choose the game's tab or window",
    none: "Looking for a board",
    small: "Make the board larger",
    locked: "Watching",
    aside: "Watching your game, which is not this puzzle",
    away: "Watching: the board is out of view",
  },
};

/** The engine's first reading takes twice as long, so it reads a sample while the user takes aim. @returns {Promise<unknown>} */
function warmUp() {
  return fetch(new URL("samples/shikaku-light.png", FILES)).then(async (sample) => ask("read", await sample.blob())).catch(() => {});
}

export class Live {
  /** @type {Run | null} */
  #run = null;
  /** One of STATES, or a failure in its own words. */
  #state = "";
  /** Whether the viewfinder fills the window. */
  #finding = false;
  #bothAtOnce = "userAgentData" in navigator;
  /** @type {Promise<unknown> | null} */
  #warm = null;
  /** @type {{destroy: () => void} | null} */
  #closing = null;

  /** @param {Shell} shell @param {Session} session @param {Reader} reader @param {Coach} coach @param {() => Scene} scene */
  constructor(shell, session, reader, coach, scene) {
    this.shell = shell;
    this.session = session;
    this.reader = reader;
    this.coach = coach;
    this.small = new SmallWindow(shell, session, scene, () => this.#render());
    for (const button of shell.root.querySelectorAll("button[data-live]")) {
      const kind = /** @type {Kind} */ (button.getAttribute("data-live"));
      button.toggleAttribute("hidden", kind === "tab" && !streams(kind));
      button.addEventListener("click", () => this.#start(kind));
    }
    const photo = shell.find("live-photo");
    photo.addEventListener("change", () => {
      if (photo.files.length) reader.read([...photo.files], session.mode === "solution" ? {} : { hints: "1" });
      photo.value = "";
    });
    shell.click("live-stop", () => this.#stop());
    shell.click("live-small", () => this.small.open());
    shell.click("live-review", () => shell.go("play", this.#run?.timeline.review));
    shell.click("live-aim", () => this.#find(!this.#finding));
    shell.click("live-next", () => {
      this.#run?.follower.nextSheet();
      this.#find(true);
    });
    shell.click("live-torch", () => this.#light(shell.find("live-torch").ariaPressed !== "true"));
    shell.click("live-tell", () => {
      remember("tell", shell.find("live-tell").checked ? "yes" : "");
      session.view({ telling: shell.find("live-tell").checked });
    });
    shell.find("hint-next").addEventListener("click", () => this.#run?.follower.catchUp(), { capture: true });
    shell.listen("visibilitychange", () => document.hidden && this.#run?.kind === "camera" && this.#run.track && this.#stop("hidden"));
    shell.listen("popstate", () => this.#finding && this.#stop());
    shell.listen("keydown", (event) => event.key === "Escape" && this.#finding && this.#stop());
    shell.life.addEventListener("abort", () => this.#run?.life.abort());
    shell.find("live-where").textContent = shell.host.device ? "No frame leaves this device." : `Frames go to the server at ${location.host}.`;
    session.telling = Boolean(recall("tell"));
    session.watch(() => this.#render());
  }

  /** @param {Kind} kind @returns {Promise<void>} */
  async #start(kind) {
    const { shell, session, small } = this;
    if (!streams(kind)) return shell.find("live-photo").click();
    this.#run?.life.abort();
    this.reader.cancel();
    shell.dialog?.close();
    const [video, camera, life] = [shell.find("live-video"), kind === "camera", new AbortController()];
    const frames = new Frames(video);
    const follower = new Follower(session, frames, camera, () => Boolean(shell.dialog));
    Object.assign(follower, { sheets: camera && session.screen === "boards", afresh: session.screen !== "boards" && !(session.screen === "puzzle" && session.doc.list?.id === session.list) });
    /** @type {Run} */
    const run = { kind, life, follower, timeline: new Timeline() };
    [this.#run, this.#state] = [run, "asking"];
    this.#find(camera);
    // The click that may open a window is stale by the time that a tab is chosen, and a window that opens over Chromium's
    // picker dismisses it. Other browsers let one click do just one of the two, so there the window has its own button.
    const opening = camera || !this.#bothAtOnce ? null : small.open();
    const coming = streamOf(kind);
    if (camera && shell.host.device) this.#warm ??= warmUp();
    life.signal.addEventListener("abort", () => {
      coming.then((stream) => stream.getTracks().forEach((track) => void track.stop()), () => {});
      Promise.resolve(opening).then(() => small.close());
      [video.srcObject, session.watched, this.#run, this.#finding] = [null, "", null, false];
    });
    try {
      const stream = await coming;
      life.signal.throwIfAborted();
      [run.track] = stream.getVideoTracks();
      run.track.addEventListener("ended", () => this.#stop("ended"), { signal: life.signal });
      if (camera && document.hidden) return this.#stop("hidden");
      video.srcObject = stream;
      video.play().catch(() => {}); // it is stopped before it has begun
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name === "InvalidStateError") this.#bothAtOnce = false;
      if (!life.signal.aborted) this.#stop(name);
      return;
    }
    shell.find("live-torch").ariaPressed = "false";
    this.#say("none");
    new Eye(frames, camera, {
      see: (seen, now) => this.#see(run, seen, now),
      shaken: () => camera && this.#finding && this.#say("shaken"),
      failed: (message) => this.#say(message),
    }, life.signal);
  }

  /** @param {Run} run @param {Seen} seen @param {number} now @returns {boolean} whether it is locked on */
  #see({ kind, follower, timeline }, seen, now) {
    const { shell, session } = this;
    const [was, review] = [follower.pool.locked, timeline.review];
    const before = stateKey(session.work);
    const locked = follower.see(seen, now);
    if (follower.awaits(now) && stateKey(session.work) !== before) this.coach.next();
    if (kind === "tab") timeline.note(locked ? session.memory.get(follower.id) : null, now);
    shell.find("live-outline").setAttribute("points", seen.board ? seen.corners.map(([x, y]) => [x * shell.find("live-video").videoWidth, y * shell.find("live-video").videoHeight]).join(" ") : "");
    if (locked && !was && this.#finding) this.#find(false);
    if (review !== timeline.review) this.#render();
    const unseen = seen.board && STATES[kind].found ? "found" : follower.id && !this.#finding ? "away" : "none";
    this.#say(locked ? "locked" : seen.lack || unseen);
    return locked;
  }

  /** @param {string} [cause] none if the user asked @returns {void} */
  #stop(cause = "") {
    const { shell, session } = this;
    if (!this.#run) return;
    const { kind, life, timeline: { review } } = this.#run;
    life.abort();
    session.changed();
    const began = ["ended", "hidden"].includes(cause);
    /** @type {Action[]} */
    const actions = cause ? [[began ? (kind === "tab" ? "Watch again" : "Look again") : "Try again", () => this.#start(kind)]] : [];
    if (cause && !began) actions.push(kind === "tab" ? ["Open a screenshot", () => shell.find("file").click()] : [cause === "NotFoundError" ? "Open a photo" : "Take one photo", () => shell.find("live-photo").click()]);
    if (review) actions.push(["Review this game", () => shell.go("play", review)]);
    if (actions.length) shell.notify(cause ? troubleWith(kind, cause) : "Patchlens is no longer watching.", actions, { tone: cause && !began ? "warn" : "good" });
  }

  /** @param {boolean} on @returns {Promise<void>} */
  async #light(on) {
    const done = await this.#run?.track?.applyConstraints({ advanced: [/** @type {MediaTrackConstraintSet} */ ({ torch: on })] }).then(() => true, () => false);
    if (done) this.shell.find("live-torch").ariaPressed = String(on);
  }

  /** @param {boolean} finding @returns {void} */
  #find(finding) {
    this.#finding = finding;
    this.#closing?.destroy();
    // Android's Back, which on the first screen would otherwise leave the app.
    const { CloseWatcher } = /** @type {any} */ (window);
    this.#closing = finding && CloseWatcher ? Object.assign(new CloseWatcher({ signal: this.#run?.life.signal }), { onclose: () => this.#stop() }) : null;
    this.#render();
    if (finding) this.shell.find("live-stop").focus();
  }

  /** @param {string} state @returns {void} */
  #say(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#render();
  }

  /** @returns {void} */
  #render() {
    const { shell, session, small } = this;
    const [run, finding, bar, video] = [this.#run, this.#finding, shell.find("live"), shell.find("live-video")];
    bar.hidden = !run;
    for (const id of ["start", "boards", "puzzle"]) shell.find(id).inert = finding;
    shell.find("page").dataset.looking = run?.kind ?? "";
    if (!run) return;
    const { kind, track, follower, timeline } = run;
    bar.classList.toggle("finding-board", finding);
    const starting = track && this.#state === "none" && (shell.host.device?.engine.share ?? 1) < 1;
    const state = this.#state === "locked" && session.aside ? "aside" : this.#state;
    const words = starting ? "Getting ready to read…" : (STATES[kind][state] ?? state);
    if (shell.find("live-state").textContent !== words) shell.find("live-state").textContent = words;
    shell.find("live-outline").parentNode.setAttribute("viewBox", `0 0 ${video.videoWidth} ${video.videoHeight}`);
    shell.find("live-aim").disabled = kind === "tab" || !follower.id;
    shell.find("live-aim").ariaLabel = finding ? "Back to the puzzle" : "Show the viewfinder";
    shell.find("live-next").hidden = kind === "tab" || finding || !follower.id;
    shell.find("live-torch").hidden = !finding || !(/** @type {{torch?: boolean} | undefined} */ (track?.getCapabilities?.())?.torch);
    shell.find("live-small").hidden = kind === "camera" || !small.mayOpen;
    shell.find("live-review").hidden = !timeline.review || session.judgement?.work !== "done";
    shell.find("live-tell").checked = session.telling;
    shell.find("live-tell").parentNode.hidden = kind === "camera";
    small.render();
  }
}
