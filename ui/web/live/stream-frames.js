/** A stream's present frame, as a picture to send and as a thumbnail to compare. */

/** @typedef {number[]} Box left, top, width and height, as shares of the frame's sides */
/** @typedef {Uint8ClampedArray} Thumbnail RGBA */

/** @type {Box} */
export const WHOLE = [0, 0, 1, 1];
const SIDE = 128; // of a thumbnail, in which a thin wall on a large board still shows
const QUALITY = 0.92;
const SMOOTHS = "imageSmoothingQuality" in CanvasRenderingContext2D.prototype;
const RING = { reach: 30, least: 0.7 }; // pixels around a board, and the share of its width and height that the ring must span

/** @param {number[][]} corners @param {number} [margin] as a share of their extent @returns {Box} within the frame */
export function boxAround(corners, margin = 0) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = corners.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    return [Math.max(0, least - margin * (most - least)), Math.min(1, most + margin * (most - least))];
  });
  return [left, top, right - left, bottom - top];
}

/** @param {Box} outer @param {Box} inner @returns {boolean} */
export function encloses(outer, inner) {
  return [0, 1].every((axis) => outer[axis] <= inner[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] + 1e-9);
}

/** @param {Thumbnail} one @param {Thumbnail} other @returns {number} the largest difference, in levels of 255 */
export function change(one, other) {
  let most = 0;
  for (let at = 0; at < one.length; at++) most = Math.max(most, Math.abs(one[at] - other[at]));
  return most;
}

/** @param {Thumbnail} one @param {Thumbnail} other @returns {number} about how many of their pixels the picture has moved */
export function shift(one, other) {
  let [difference, slope] = [0, 0];
  for (let at = 4 * SIDE + 1; at < one.length; at += 4) {
    difference += Math.abs(one[at] - other[at]);
    slope += (1 + Math.abs(one[at] - one[at - 4]) + Math.abs(one[at] - one[at - 4 * SIDE])) / 2;
  }
  return difference / slope;
}

/** @param {Thumbnail} thumbnail @returns {number} the level of its brightest tenth, which is the paper */
export function brightness(thumbnail) {
  return thumbnail.filter((_, at) => at % 4 === 1).sort()[Math.floor(0.9 * SIDE * SIDE)];
}

/** @param {number} side @param {number} wanted @returns {number} the next size on the way, from which halving leads just to the wanted one */
const halved = (side, wanted) => wanted * 2 ** Math.max(0, Math.ceil(Math.log2(side / wanted)) - 1);

export class Frames {
  /** For thumbnails, pictures and rings, and then for the steps of shrinking. @type {CanvasRenderingContext2D[]} */
  #pens = [];
  /** Where the frame shows one of Patchlens's own boards, which is painted over. @type {Box[]} */
  #covered = [];

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.video = video;
  }

  /** @param {Box} box @returns {Thumbnail} */
  thumbnail(box) {
    return this.#draw(0, box, SIDE, SIDE).getImageData(0, 0, SIDE, SIDE).data;
  }

  /** `toBlob` would wait for the page to be idle. @param {Box} box @param {number} longest side, in pixels @returns {string} a JPEG's data address */
  picture(box, longest) {
    const sides = [box[2] * this.video.videoWidth, box[3] * this.video.videoHeight];
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * Math.min(1, longest / Math.max(...sides)))));
    return this.#draw(1, box, width, height).canvas.toDataURL("image/jpeg", QUALITY);
  }

  /**
   * A shared window or screen may show this page. Its boards then have a ring of a colour that no game has (live.css).
   * @param {Box} box of a board that was read @returns {boolean} whether it is one of ours
   */
  hideIfOurs(box) {
    const ours = this.#isRinged(box);
    if (ours) this.#covered.push(box);
    return ours;
  }

  /** A window may have moved since. */
  uncover() {
    this.#covered = this.#covered.filter((box) => this.#isRinged(box));
  }

  /** @param {Box} box @returns {boolean} */
  #isRinged(box) {
    const [x, y, width, height] = this.#pixels(box);
    const { reach, least } = RING;
    const across = width + 2 * reach;
    const pen = this.#pen(2, across, height + 2 * reach);
    pen.fillRect(0, 0, across, height + 2 * reach);
    pen.drawImage(this.video, reach - x, reach - y);
    pen.fillRect(reach, reach, width, height);
    const { data } = pen.getImageData(0, 0, across, height + 2 * reach);
    // Columns and rows are counted, not pixels, as a badge of that colour has many pixels too.
    const [columns, rows] = [new Set(), new Set()];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] < 150 || data[at + 1] > 70 || data[at + 2] < 200) continue;
      columns.add((at / 4) % across);
      rows.add(Math.floor(at / 4 / across));
    }
    return columns.size > least * width && rows.size > least * height;
  }

  /** @param {Box} box @returns {number[]} */
  #pixels(box) {
    return box.map((share, index) => Math.round(share * (index % 2 ? this.video.videoHeight : this.video.videoWidth)));
  }

  /** @param {number} index @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
  #pen(index, width, height) {
    this.#pens[index] ??= /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d", { alpha: false, willReadFrequently: true })
    );
    const pen = this.#pens[index];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    return pen;
  }

  /** @param {number} index of a pen @param {Box} box @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
  #draw(index, box, width, height) {
    const pen = this.#pen(index, width, height);
    /** @type {CanvasImageSource} */
    let source = this.video;
    let [x, y, across, down] = this.#pixels(box);
    if (SMOOTHS) pen.imageSmoothingQuality = "medium";
    // Without that setting a browser skips pixels, and with them a thin wall, unless it shrinks by halves.
    for (let step = 3 + index * 8; !SMOOTHS && (across > 2 * width || down > 2 * height); step++) {
      const half = this.#pen(step, halved(across, width), halved(down, height));
      half.drawImage(source, x, y, across, down, 0, 0, half.canvas.width, half.canvas.height);
      source = half.canvas;
      [x, y, across, down] = [0, 0, half.canvas.width, half.canvas.height];
    }
    pen.drawImage(source, x, y, across, down, 0, 0, width, height);
    const [wide, high] = [width / box[2], height / box[3]];
    for (const [left, top, ...sides] of this.#covered)
      pen.fillRect((left - box[0]) * wide, (top - box[1]) * high, sides[0] * wide, sides[1] * high);
    return pen;
  }
}
