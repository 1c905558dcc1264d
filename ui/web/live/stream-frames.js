/** A stream's present frame, as a picture to send and as a thumbnail to compare. */

/** @typedef {number[]} Box left, top, width and height, as shares of the frame's sides */
/** @typedef {Uint8ClampedArray} Thumbnail RGBA */

/** @type {Box} */
export const WHOLE = [0, 0, 1, 1];
const SIDE = 128; // of a thumbnail, in which a thin wall on a large board still shows
const QUALITY = 0.92;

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

export class Frames {
  #pens = [0, 1].map(() => /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { alpha: false, willReadFrequently: true })));

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.video = video;
  }

  /** @param {Box} box @returns {Thumbnail} */
  thumbnail(box) {
    return this.#draw(this.#pens[0], box, SIDE, SIDE).getImageData(0, 0, SIDE, SIDE).data;
  }

  /** `toBlob` would wait for the page to be idle. @param {Box} box @param {number} longest side, in pixels @returns {string} a JPEG's data address */
  picture(box, longest) {
    const sides = [box[2] * this.video.videoWidth, box[3] * this.video.videoHeight];
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * Math.min(1, longest / Math.max(...sides)))));
    return this.#draw(this.#pens[1], box, width, height).canvas.toDataURL("image/jpeg", QUALITY);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Box} box @param {number} width @param {number} height @returns {CanvasRenderingContext2D} */
  #draw(pen, box, width, height) {
    const { video } = this;
    const [x, y, across, down] = box.map((share, index) => Math.round(share * (index % 2 ? video.videoHeight : video.videoWidth)));
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(video, x, y, across, down, 0, 0, width, height);
    return pen;
  }
}
