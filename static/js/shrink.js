// Makes a photo fit to send. A camera's may have 200 megapixels, and the reader wants 12.
const MOST_PIXELS = 4096 * 3072;
const MOST_BYTES = 6_000_000;
const PHOTO_QUALITY = 0.9;

// An image element turns a photo upright, and lets a phone decode a huge one at a smaller size.
function opened(file) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = image.onerror = () => resolve(image);
    image.src = URL.createObjectURL(file);
  });
}

// As much of the image as fills that size.
async function jpegOf(image, width, height, quality) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  const scale = Math.max(width / image.width, height / image.height);
  const size = [image.width * scale, image.height * scale];
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, (width - size[0]) / 2, (height - size[1]) / 2, ...size);
  const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  canvas.width = 0; // Safari would hold on to its memory
  return jpeg;
}

// Gives the photo, and its middle as the reader would `crop` it. One that this browser cannot open
// comes back as it is, since the laptop may know its format.
export async function shrink(file, crop) {
  const image = await opened(file);
  try {
    if (!image.naturalWidth) return { photo: file };
    const scale = Math.min(Math.sqrt(MOST_PIXELS / image.width / image.height), 1);
    const size = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const isLarge = scale < 1 || file.size > MOST_BYTES;
    const photo = isLarge ? await jpegOf(image, ...size, PHOTO_QUALITY) : file;
    const middle = await jpegOf(image, ...crop.size, crop.quality / 100);
    return { photo: photo ?? file, middle };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
