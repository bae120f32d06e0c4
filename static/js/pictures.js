// No request is kept waiting for a picture, so one that is not there yet is asked for again.
// It hides meanwhile, as a browser would draw its broken-image icon.
const RETRY_MS = [300, 700, 1500, 3000, 6000];

function retry(image) {
  if (!image.matches?.("img")) return;
  const tries = Number(image.dataset.waiting ?? 0);
  image.dataset.waiting = tries + 1;
  if (!RETRY_MS[tries]) return;
  setTimeout(() => image.isConnected && image.setAttribute("src", image.src), RETRY_MS[tries]);
}

document.addEventListener("error", ({ target }) => retry(target), true);
const show = ({ target }) => target.removeAttribute("data-waiting");
document.documentElement.addEventListener("load", show, true);
for (const image of document.images) if (image.complete && !image.naturalWidth) retry(image);
