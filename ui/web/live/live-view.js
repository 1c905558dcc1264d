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
  const face = kind === "camera" ? [icon("camera"), say("page.camera")] : say("page.watch-a-tab");
  return (kind === "camera" || streams(kind)) && button(".quiet", face, () => live.start(kind), { "data-live": kind });
}

/** @returns {Child} */
export function tellBox() {
  const change = (/** @type {any} */ { target }) => remember("tell", target.checked ? "yes" : "");
  return h("label", h("input#live-tell", { type: "checkbox", checked: Boolean(recall("tell")), change }), say("page.tell-me-when"));
}

/** @param {App} app @param {SheetFollower} follower @returns {string} whether the sheet in view was counted, and as which row */
function countText({ session, register, live }, { id, counting, expecting, repeated }) {
  const doc = session.documents.get(id);
  const number = doc?.list ? register.numberOf(doc) : 0;
  if (!number || (!counting && !repeated && number === 1)) return say("page.camera-looking");
  if (expecting && live.finding) return say("page.this-still-sheet", { number });
  return repeated ? say("page.sheet-number-again", { number }) : say("page.counted-as-sheet", { number });
}

/** @param {App} app @param {Run} run @returns {string} */
export function stateText(app, { state, track, follower }) {
  const { shell, session } = app;
  if (track && state === "none" && (shell.host.device?.engine.share ?? 1) < 1) return say("page.getting-ready-read");
  if (follower instanceof SheetFollower) {
    if (track?.muted) return say("page.camera-paused-or");
    return (
      {
        asking: say("page.waiting-for-camera"),
        none: say("page.show-whole-board-and"),
        dark: say("page.more-light-please"),
        small: say("page.come-closer"),
        shaken: say("page.hold-still"),
        found: follower.counting ? say("page.hold-still-not") : say("page.hold-still-label"),
        locked: state === "locked" ? countText(app, follower) : "",
        away: follower.counting ? say("page.show-next-sheet") : say("page.camera-looking-for"),
      }[state] ?? state
    );
  }
  return (
    {
      asking: say("page.choose-games-tab"),
      none: say("page.looking-for-board"),
      small: say("page.make-board-larger"),
      locked: session.followed === session.id ? say("page.watching") : say("page.watching-your-game"),
      away: say("page.watching-board-out"),
    }[state] ?? state
  );
}

/** @param {App} app @returns {Child} */
export function liveView(app) {
  const { shell, session, live } = app;
  const { run, finding, small } = live;
  if (!run) return null;
  small.draw();
  const { video, follower, timeline, track, outline } = run;
  const sheets = follower instanceof SheetFollower ? follower : null;
  const aim = { disabled: !sheets || !follower.id, "aria-label": finding ? say("page.back-puzzle") : say("page.show-the-viewfinder") };
  const count = () => [sheets?.countAgain(), live.find(false)];
  const unsure = sheets?.repeated && run.state === "locked";
  return h(
    "section#live.live",
    { "aria-label": say("page.live-view"), class: finding && "finding-board" },
    button(
      "#live-aim",
      [
        lazy(h("span", { key: run.name, mounted: (/** @type {Element} */ host) => host.append(video) }), 0, () => null),
        h("svg", { viewBox: `0 0 ${video.videoWidth} ${video.videoHeight}` }, h("polygon#live-outline", { points: outline })),
      ],
      () => live.find(!finding),
      aim,
    ),
    h(
      "div.live-words",
      h("p#live-state.live-state", { role: "status" }, stateText(app, run)),
      h("p#live-where.soft", shell.host.device ? say("page.no-frame-leaves") : say("page.frames-go-server", { host: location.host })),
    ),
    !sheets && tellBox(),
    timeline.review &&
      session.judgement?.work === "done" &&
      button("#live-review", say("page.review-this-game"), () => shell.go("play", timeline.review)),
    !sheets && small.mayOpen && button("#live-small", say("page.small-window"), () => small.open()),
    unsure && button("#live-count", say("page.another-pupils"), count),
    sheets?.id && !finding && !unsure && button("#live-next", say("page.next-sheet"), () => [sheets.nextSheet(), live.find(true)]),
    finding && run.cameras.length > 1 && button("#live-switch", say("page.switch-camera"), () => live.switchCamera()),
    finding &&
      abilitiesOf(track).torch &&
      button("#live-torch", say("page.light"), () => live.toggleLight(), { "aria-pressed": Boolean(run.lit) }),
    button("#live-stop", say("page.stop"), () => live.stop()),
  );
}
