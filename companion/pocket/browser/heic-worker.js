// Opens a HEIC, which Chrome cannot. It has a worker of its own, so its memory comes back at once.
import start from "./libheif-bundle.mjs";

const MOST_PIXELS = 25_000_000; // each takes 14 bytes on the way

async function bitmapOf(content) {
  const [image] = new (start().HeifDecoder)().decode(content);
  const [width, height] = [image.get_width(), image.get_height()];
  if (width * height > MOST_PIXELS) throw new RangeError("Too many pixels");
  const pixels = await new Promise((resolve) =>
    image.display(new ImageData(width, height), resolve),
  );
  return createImageBitmap(pixels);
}

addEventListener("message", ({ data }) =>
  bitmapOf(data).then(
    (bitmap) => postMessage(bitmap, [bitmap]),
    () => postMessage(null),
  ),
);
