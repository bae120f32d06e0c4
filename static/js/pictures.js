// The server never keeps a request waiting for a picture, so one that is not there yet is asked for again.
const RETRY_MS = [300, 700, 1500, 3000, 6000];

function retry(image) {
  if (image.matches?.("svg image")) image.remove(); // the drawing under it will do
  if (!image.matches?.("img[data-picture]")) return;
  const tries = Number(image.dataset.waiting ?? 0);
  image.dataset.waiting = tries + 1;
  image.onload = () => delete image.dataset.waiting;
  if (RETRY_MS[tries]) setTimeout(() => image.isConnected && image.setAttribute("src", image.src), RETRY_MS[tries]);
}

document.addEventListener("error", (event) => retry(event.target), true);
for (const image of document.images) if (image.complete && !image.naturalWidth) retry(image);
