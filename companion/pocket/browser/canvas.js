// A photo's pixels for the reader: a canvas decodes, scales and turns them.
const MOST_PIXELS = 4096 * 4096; // Safari has no larger canvas

// Without the hint, each read would wait for the graphics card.
const newPen = (width, height) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

class Photo {
  #canvas;
  #half;

  // `part` is the width and height of what is taken from the source.
  constructor(source, part, width, height) {
    const pen = newPen(width, height);
    pen.fillStyle = "white"; // under what is transparent
    pen.fillRect(0, 0, width, height);
    pen.drawImage(source, 0, 0, ...part, 0, 0, width, height);
    this.#canvas = pen.canvas;
    this.width = width;
    this.height = height;
  }

  halved() {
    const [width, height] = [this.width, this.height].map((side) => Math.floor(side / 2));
    this.#half = new Photo(this.#canvas, [2 * width, 2 * height], width, height);
    return this.#half;
  }

  // The matrix takes a place in the result to its place in the photo.
  sampled(width, height, ...matrix) {
    const pen = newPen(width, height);
    pen.fillStyle = "grey";
    pen.fillRect(0, 0, width, height);
    const isEnlarged = Math.hypot(matrix[0], matrix[1]) < 1 && Math.hypot(matrix[2], matrix[3]) < 1;
    pen.imageSmoothingQuality = isEnlarged ? "high" : "low";
    pen.setTransform(new DOMMatrix(matrix).inverse());
    pen.drawImage(this.#canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    pen.canvas.width = 0; // frees its memory now
    return new Uint8Array(data.buffer);
  }

  async jpeg(colours, width, height, quality) {
    const pen = newPen(width, height);
    pen.putImageData(new ImageData(new Uint8ClampedArray(colours.toJs().buffer), width), 0, 0);
    return (await pen.canvas.convertToBlob({ type: "image/jpeg", quality })).arrayBuffer();
  }

  close() {
    this.#canvas.width = 0;
    this.#half?.close();
  }
}

export async function openPhoto(content) {
  const bitmap = await createImageBitmap(new Blob([content]));
  const size = [bitmap.width, bitmap.height];
  const scale = Math.min(Math.sqrt(MOST_PIXELS / bitmap.width / bitmap.height), 1);
  const photo = new Photo(bitmap, size, ...size.map((side) => Math.floor(side * scale) || 1));
  bitmap.close();
  return photo;
}
