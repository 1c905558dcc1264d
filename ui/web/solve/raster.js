/** The browser makes the PNG of a drawing, as the app on the device has no library that could. */

const SCALE = 1.5;
const LONGEST = 3600; // pixels

/** @param {Blob} drawing an SVG that states its size @returns {Promise<Blob>} */
export async function asPng(drawing) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(await drawing.text())}` });
  await image.decode();
  const scale = Math.min(SCALE, LONGEST / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height].map((side) => Math.round(side * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The PNG could not be made; download the SVG instead."))));
  });
}
