/**
 * Frees the bytes at once, by sending them to nobody, as garbage is collected only once it has added to the peak of memory. `transfer(0)` would
 * not do: Chromium keeps the buffers that it made itself.
 * @param {ArrayBufferView} bytes @returns {void}
 */
export function free({ buffer }) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}
