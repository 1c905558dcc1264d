/** The browser's half of the reader's back end, in the worker. vision/browser is the other. */

import { closeFrames, decodeFrames, noAnimation } from "./animation.js";
import { checkOf } from "./known-answer.js";
import { free } from "./free.js";

const STRIP_PIXELS = 2 ** 17; // drawn at once, as a canvas of a whole photo would be a second copy of it
const JPEG = { type: "image/jpeg", quality: 0.85 };

/**
 * @typedef {[width: number, height: number]} Size
 * @typedef {object} Rules inputs/browser.py
 * @property {(width: number, height: number) => number} factor_for
 * @property {(bytes: Uint8Array) => boolean} is_small
 * @property {(bytes: Uint8Array) => string} animation_type
 */

/**
 * @param {BufferSource} kernels compiled from kernels.ts @param {WebAssembly.Memory} memory Pyodide's
 * @param {(bytes: number) => number} allocate in that memory
 */
export async function startImaging(kernels, memory, allocate) {
  const { instance } = await WebAssembly.instantiate(kernels, { env: { memory } });
  /** @type {Rules} */
  let rules;
  let animation = noAnimation();
  /** @type {ImageBitmap | "failed" | "too-large"} */
  let picture = "failed";
  /** @type {Map<string, Promise<string>>} */
  const encodings = new Map();
  const stripAddress = allocate(4 * STRIP_PIXELS + 16); // the kernels move whole vectors
  /** @type {any} */
  const { withAlpha, withoutAlpha } = instance.exports;

  function release() {
    if (typeof picture !== "string") picture.close();
    picture = "failed";
  }

  /** As RGB. @param {ImageBitmap} bitmap @param {number} address @param {string} ground @returns {boolean} whether it is opaque */
  function copy(bitmap, address, ground) {
    let at = address;
    for (const strip of strips(bitmap, ground)) {
      new Uint8ClampedArray(memory.buffer, stripAddress).set(strip);
      if (!withoutAlpha(stripAddress, strip.length / 4, at)) return false;
      at += (3 * strip.length) / 4;
    }
    return true;
  }

  return {
    kernels: instance.exports,
    sound: checkOf(instance.exports, memory, allocate),

    /** @param {Rules} module */
    useRules({ factor_for, is_small, animation_type }) {
      rules = { factor_for, is_small, animation_type };
    },

    /** @param {Uint8Array} bytes @returns {boolean} */
    isSmall: (bytes) => rules.is_small(bytes),

    /** Decodes a picture for the call that follows. @param {Blob} blob @param {Uint8Array} bytes of it @param {Size | null} [size] from `measure` */
    async open(blob, bytes, size) {
      release();
      closeFrames(animation);
      encodings.clear();
      const factor = size ? rules.factor_for(...size) : 1;
      picture = factor ? await decoded(blob, size, factor).catch(() => "failed") : "too-large";
      if (typeof picture !== "string" && !stripRows(picture.width)) release(); // no canvas is that wide either
      const type = rules.animation_type(bytes);
      if (type && factor === 1 && typeof picture !== "string") animation = await decodeFrames(bytes, type, picture.width * picture.height);
    },

    /** @returns {number[]} how many frames the picture has, and then those that can be chosen; just 0 if none can */
    openedFrames: () => [animation.length, ...animation.frames.keys()],

    /** Makes that frame the opened picture, once. @param {number} number */
    chooseFrame(number) {
      release();
      picture = animation.frames.get(number) ?? "failed";
      animation.frames.delete(number);
    },

    /** @returns {[string, ...Size]} */
    opened: () => (typeof picture === "string" ? [picture, 0, 0] : ["decoded", picture.width, picture.height]),

    /** @param {number} address */
    copyOpened(address) {
      if (typeof picture === "string") return;
      if (!copy(picture, address, "")) copy(picture, address, groundFor(picture));
      release();
    },

    /** @param {number} address of RGB @param {number} stride @param {number} width @param {number} height @returns {string} a stand-in */
    toDataUrl(address, stride, width, height) {
      const context = canvasOf(width, height);
      for (let top = 0; top < height; top += stripRows(width)) {
        const rows = Math.min(stripRows(width), height - top);
        withAlpha(address + top * stride, stride, width, rows, stripAddress);
        context.putImageData(new ImageData(new Uint8ClampedArray(memory.buffer, stripAddress, 4 * width * rows), width), 0, top);
      }
      const standIn = `picture:${crypto.getRandomValues(new Uint32Array(4))}.`; // plain http has no randomUUID
      encodings.set(standIn, encoded(context.canvas));
      return standIn;
    },

    /** @param {string} reply @returns {Promise<string>} with a picture for each stand-in */
    async finish(reply) {
      release();
      closeFrames(animation);
      let whole = reply;
      for (const [standIn, url] of encodings) whole = whole.replace(standIn, await url);
      encodings.clear();
      return whole;
    },
  };
}

/**
 * Colour profiles are ignored, as they are on a computer.
 * @param {Blob} blob @param {Size | null | undefined} size @param {number} factor @returns {Promise<ImageBitmap>}
 */
function decoded(blob, size, factor) {
  const [resizeWidth, resizeHeight] = size && factor > 1 ? size.map((side) => Math.ceil(side / factor)) : [];
  return createImageBitmap(blob, { colorSpaceConversion: "none", resizeWidth, resizeHeight, resizeQuality: "medium" });
}

/** @param {number} width @returns {number} */
const stripRows = (width) => Math.floor(STRIP_PIXELS / width);

/** @param {ImageBitmap} picture @param {string} ground a colour, or empty @returns {Generator<Uint8ClampedArray>} RGBA */
function* strips(picture, ground) {
  const { width, height } = picture;
  const rows = Math.min(height, stripRows(width));
  const context = canvasOf(width, rows);
  Object.assign(context, ground ? { fillStyle: ground } : { globalCompositeOperation: "copy" });
  for (let top = 0; top < height; top += rows) {
    if (ground) context.fillRect(0, 0, width, rows);
    context.drawImage(picture, 0, -top);
    const strip = context.getImageData(0, 0, width, Math.min(rows, height - top));
    yield strip.data;
    free(strip.data);
  }
  context.canvas.width = 0;
}

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let pen;

/** One canvas serves every picture. A new size clears it, and a width of 0 frees it. @param {number} width @param {number} height @returns {OffscreenCanvasRenderingContext2D} */
function canvasOf(width, height) {
  pen ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(0, 0).getContext("2d", { willReadFrequently: true }));
  Object.assign(pen.canvas, { width, height });
  return pen;
}

/** Pale ink on nothing needs a dark ground, as in inputs/images.py. @param {ImageBitmap} picture @returns {string} */
function groundFor(picture) {
  let [alpha, inked, grey] = [0, 0, 0];
  for (const strip of strips(picture, "")) {
    for (let at = 0; at < strip.length; at += 4) {
      if (!strip[at + 3]) continue;
      alpha += strip[at + 3];
      inked += 1;
      grey += 0.299 * strip[at] + 0.587 * strip[at + 1] + 0.114 * strip[at + 2];
    }
  }
  return alpha < 128 * picture.width * picture.height && grey > 160 * inked ? "black" : "white";
}

/** Frees the canvas at once. @param {OffscreenCanvas} canvas @returns {Promise<string>} */
async function encoded(canvas) {
  const jpeg = canvas.convertToBlob(JPEG);
  canvas.width = 0;
  return new /** @type {any} */ (globalThis).FileReaderSync().readAsDataURL(await jpeg);
}
