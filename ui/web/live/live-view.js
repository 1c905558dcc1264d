/** The bar that keeps it plain that Patchlens is looking, and at what. The viewfinder enlarges it to the window. */

import { say } from "../core/words.js";
import { button, icon } from "../shell/controls.js";
import { h, lazy } from "../shell/view.js";
/** @import {Child} from "../shell/view.js" */
/** @import {App} from "../solve/page.js" */
/** @import {Run} from "./live.js" */
/** @import {Kind} from "./streams.js" */
import { recall, remember } from "../storage/store.js";
import { SheetFollower } from "./follower.js";
import { abilitiesOf, streams } from "./streams.js";

/** With no stream, Camera takes one photo. @param {App} app @param {Kind} kind @returns {Child} */
export function liveButton({ live }, kind) {
  const face = kind === "camera" ? [icon("camera"), say("camera.button")] : say("watch.button");
  return (kind === "camera" || streams(kind)) && button(".quiet", face, () => live.start(kind), { "data-live": kind });
}

/** @returns {Child} */
export function tellBox() {
  const change = (/** @type {any} */ { target }) => remember("tell", target.checked ? "yes" : "");
  return h("label", h("input", { type: "checkbox", checked: Boolean(recall("tell")), change }), say("watch.tell-me"));
}

/** @param {App} app @param {SheetFollower} follower @returns {string} whether the sheet in view was counted, and as which row */
function countText({ session, register, live }, { id, counting, expecting, repeated }) {
  const doc = session.documents.get(id);
  const number = doc?.list ? register.numberOf(doc) : 0;
  if (!number || (!counting && !repeated && number === 1)) return say("camera.looking");
  if (expecting && live.finding) return say("camera.same-sheet", { number });
  return repeated ? say("camera.repeated", { number }) : say("camera.counted", { number });
}

/** @param {App} app @param {Run} run @returns {string} */
export function stateText(app, { state, track, follower }) {
  const { shell, session } = app;
  if (track && state === "none" && (shell.host.device?.engine.share ?? 1) < 1) return say("engine.starting");
  if (follower instanceof SheetFollower) {
    if (track?.muted) return say("camera.paused");
    return (
      {
        asking: say("camera.waiting"),
        none: say("camera.no-board"),
        dark: say("camera.too-dark"),
        small: say("camera.too-small"),
        shaken: say("camera.shaken"),
        found: follower.counting ? say("camera.not-counted") : say("camera.found"),
        locked: state === "locked" ? countText(app, follower) : "",
        away: follower.counting ? say("camera.show-next") : say("camera.board-lost"),
      }[state] ?? state
    );
  }
  return (
    {
      asking: say("watch.choose-tab"),
      none: say("watch.looking"),
      small: say("watch.too-small"),
      locked: session.followed === session.id ? say("watch.watching") : say("watch.other-puzzle"),
      away: say("watch.board-lost"),
    }[state] ?? state
  );
}

/** @param {App} app @returns {Child} */
export function liveView(app) {
  const { shell, session, live } = app;
  const { run, finding, small } = live;
  if (!run) return null;
  small.draw();
  const { follower, timeline, track, outline } = run;
  const { video } = run.frames;
  const sheets = follower instanceof SheetFollower ? follower : null;
  const aim = { disabled: !sheets || !follower.id, "aria-label": finding ? say("live.back") : say("live.viewfinder") };
  const count = () => {
    sheets?.countAgain();
    live.find(false);
  };
  const next = () => {
    sheets?.nextSheet();
    live.find(true);
  };
  const face = [
    lazy(h("span", { key: run.name, mounted: (/** @type {Element} */ host) => host.append(video) }), 0, () => null),
    h("svg", { viewBox: `0 0 ${video.videoWidth} ${video.videoHeight}` }, h("polygon#live-outline", { points: outline })),
  ];
  const unsure = sheets?.repeated && run.state === "locked";
  return h(
    "section#live.live",
    { "aria-label": say("live.title"), class: finding && "finding-board" },
    button("#live-aim", face, () => live.find(!finding), aim),
    h(
      "div.live-words",
      h("p#live-state.live-state", { role: "status" }, stateText(app, run)),
      h("p#live-where.soft", shell.host.device ? say("live.on-device") : say("live.on-server", { host: location.host })),
    ),
    !sheets && tellBox(),
    timeline.review &&
      session.judgement?.work === "done" &&
      button("#live-review", say("page.review-game"), () => shell.go("play", timeline.review)),
    !sheets && small.mayOpen && button("#live-small", say("watch.small-window"), () => small.open()),
    unsure && button("#live-count", say("camera.count-again"), count),
    sheets?.id && !finding && !unsure && button("#live-next", say("camera.next-sheet"), next),
    finding && run.cameras.length > 1 && button("", say("camera.switch"), () => live.switchCamera()),
    finding && abilitiesOf(track).torch && button("", say("camera.light"), () => live.toggleLight(), { "aria-pressed": Boolean(run.lit) }),
    button("#live-stop", say("page.stop"), () => live.stop()),
  );
}
