/** Checks the kernels, as iOS 16.4 runs SIMD without complaint and gets it wrong (microsoft/onnxruntime#15644). */

const SIDE = 24; // pixels
const REGION = 4096; // bytes
/** WebAssembly's arithmetic is the same everywhere, to the last bit. A change to what a kernel gives changes this. */
const KNOWN = -21724262;
const MATRICES = [1.1, 0.2, -2.3, -0.15, 0.9, 1.7, 0.002, -0.003, 1, 0.8, 0, -1.3, 0, 1.1, 0.4, 0, 0, 1]; // slanted, upright

/**
 * @param {any} kernels @param {WebAssembly.Memory} memory @param {(bytes: number) => number} allocate in that memory
 * @returns {() => boolean} runs each kernel on noise, and says whether the answer is the known one
 */
export function checkOf(kernels, memory, allocate) {
  const [pixels, fractions, matrix, work, output] = Array.from({ length: 5 }, () => allocate(REGION));
  const noise = (/** @type {unknown} */ _, /** @type {number} */ index) => Math.imul(index * index + 1, 2654435761) >>> 24;
  new Uint8Array(memory.buffer, pixels, REGION).set(Array.from({ length: REGION }, noise));
  new Float32Array(memory.buffer, fractions, REGION / 4).set(Array.from({ length: REGION / 4 }, noise).map((byte) => byte / 100 - 1.3));
  new Float64Array(memory.buffer, matrix, MATRICES.length).set(MATRICES);
  const picture = [pixels, 3 * SIDE, SIDE, SIDE, output];
  // One view of 5 planes and 4 × 4 places, padded and through 3 × 3 taps, to as many places and 8 channels.
  const planes = [fractions, 1, 5, 4, 4, 0, 4, 80, 20, 4, 4, 3, 1, 1, 1];
  const runs = [
    () => kernels.shrink(...picture, 10, 7, work),
    () => kernels.shrink(...picture, SIDE / 2, SIDE / 2, work),
    () => kernels.withAlpha(...picture),
    () => kernels.withoutAlpha(pixels, SIDE * SIDE, output),
    ...[matrix, matrix + 72].map((one) => () => kernels.warp(...picture, SIDE, SIDE, one, work)),
    () => kernels.inside(output, SIDE, SIDE, matrix),
    () => kernels.edgePlanes(...picture, pixels),
    ...[false, true].map((rectified) => () => kernels.convolve(...planes, fractions + 512, fractions + 2048, 8, rectified, work, output)),
  ];
  return () => {
    const results = new Int32Array(memory.buffer, output, REGION / 4);
    let hash = 0;
    for (const run of runs) {
      results.fill(0);
      new Uint8Array(memory.buffer, work, REGION).fill(0);
      run();
      for (let at = 0; at < results.length; at++) hash = Math.imul(hash ^ results[at], 16777619) + (hash >>> 15);
    }
    return hash === KNOWN;
  };
}
