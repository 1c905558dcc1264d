/** The frames of an animation. The reader cannot wait for the browser, so those that it may want are decoded first. */

const MOST_PIXELS = 20e6; // of all the frames that are held, at four bytes each

/** @typedef {{length: number, frames: Map<number, ImageBitmap>}} Animation `length` is 0 where no frame could be decoded */

/** @returns {Animation} */
export const noAnimation = () => ({ length: 0, frames: new Map() });

/**
 * All the frames, or else the first, the last and as many evenly between them as there is room for. It gives none where
 * the browser has no ImageDecoder, as in an older Safari and over plain http, or where the file is damaged.
 * @param {Uint8Array} data @param {string} type such as image/gif @param {number} pixels of one frame @returns {Promise<Animation>}
 */
export async function decodeFrames(data, type, pixels) {
  const Decoder = /** @type {any} */ (globalThis).ImageDecoder;
  const [animation, room] = [noAnimation(), Math.floor(MOST_PIXELS / pixels)];
  if (!Decoder || room < 2) return animation;
  const decoder = new Decoder({ data, type, colorSpaceConversion: "none" });
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const length = decoder.tracks.selectedTrack.frameCount;
    const kept = Math.min(length, room);
    for (let index = 0; index < kept; index++) {
      const frameIndex = index && Math.round((index * (length - 1)) / (kept - 1));
      const { image } = await decoder.decode({ frameIndex });
      animation.frames.set(frameIndex, await createImageBitmap(image).finally(() => image.close()));
    }
    animation.length = length;
  } catch {
    closeFrames(animation);
  }
  decoder.close();
  return animation;
}

/** @param {Animation} animation @returns {void} */
export function closeFrames(animation) {
  for (const frame of animation.frames.values()) frame.close();
  animation.frames.clear();
  animation.length = 0;
}
