/** A worker's timer, as a hidden tab's own are slowed to one a second. It answers each message after that many milliseconds. */

addEventListener("message", ({ data }) => setTimeout(() => postMessage(0), data));

export {};
