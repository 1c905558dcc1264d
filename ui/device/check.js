/** Says why the app cannot start, if it cannot. It is no module, and has no syntax that an old browser would refuse. */

(() => {
  /** A module with one SIMD instruction. */
  const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
  const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
  const fit =
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(SIMD)) &&
    typeof DecompressionStream === "function" &&
    typeof OffscreenCanvas === "function" &&
    "toReversed" in [] &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (!fit) {
    document.documentElement.dataset.unfit = "";
    waiting.textContent =
      "This browser is too old for Patchlens, or has WebAssembly turned off. " +
      "It needs iOS or Safari 16.4, Chrome 112 or Firefox 121, or anything newer.";
  }
  addEventListener("load", () => {
    if (fit && !("started" in document.documentElement.dataset)) {
      waiting.textContent = "Patchlens did not load whole. Check the connection, then reload this page.";
      addEventListener("online", () => location.reload());
    }
  });
})();
