// A photo's pixels for the reader: the browser decodes them, and a canvas scales and turns them.

// Without the hint, each read would wait for the graphics card.
const newPen = (width, height) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

// Memory that is left to the garbage collector comes back too late to be used again.
export const release = (array) => array.buffer.transfer?.(0);

let lastSample;

class Photo {
  #bitmap;
  #half;

  constructor(bitmap) {
    this.#bitmap = bitmap;
    this.width = bitmap.width;
    this.height = bitmap.height;
  }

  halved() {
    const [width, height] = [this.width, this.height].map((side) => Math.floor(side / 2));
    const { canvas } = this.#drawn(width, height, [2, 0, 0, 2, 0, 0]);
    this.#half = new Photo(canvas.transferToImageBitmap());
    return this.#half;
  }

  // Gives red, green, blue and opacity, which last until the next sample.
  sampled(width, height, ...matrix) {
    if (lastSample) release(lastSample);
    const pen = this.#drawn(width, height, matrix);
    lastSample = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
    pen.canvas.width = 0;
    return lastSample;
  }

  async jpeg(colours, width, height, quality) {
    const pen = newPen(width, height);
    pen.putImageData(new ImageData(new Uint8ClampedArray(colours.toJs().buffer), width), 0, 0);
    const made = await pen.canvas.convertToBlob({ type: "image/jpeg", quality });
    pen.canvas.width = 0;
    return made.arrayBuffer();
  }

  close() {
    this.#bitmap.close();
    this.#half?.close();
  }

  // The matrix takes a place on the new canvas to its place in the photo.
  #drawn(width, height, matrix) {
    const pen = newPen(width, height);
    pen.fillStyle = "white"; // beyond the photo, and under what is transparent
    pen.fillRect(0, 0, width, height);
    const isEnlarged = Math.hypot(matrix[0], matrix[1]) < 1 && Math.hypot(matrix[2], matrix[3]) < 1;
    pen.imageSmoothingQuality = isEnlarged ? "high" : "low";
    pen.setTransform(new DOMMatrix(matrix).inverse());
    pen.drawImage(this.#bitmap, 0, 0);
    return pen;
  }
}

function asHeic(content) {
  const worker = new Worker(new URL("heic-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(content);
  return new Promise((resolve) => {
    worker.onmessage = worker.onerror = ({ data }) => resolve(data);
  }).finally(() => worker.terminate());
}

// Gives nothing for a file that cannot be opened.
export async function openPhoto(content) {
  const bitmap = await createImageBitmap(new Blob([content])).catch(() => asHeic(content));
  return bitmap && new Photo(bitmap);
}
