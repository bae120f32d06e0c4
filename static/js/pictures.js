// No request is kept waiting for a picture. One that is not there yet is a single clear pixel,
// and is asked for again. So is one whose request failed, which hides meanwhile.
const RETRY_MS = [300, 700, 1500, 3000, 6000];
const tries = new WeakMap();

function settle(image) {
  if (!image.matches?.("img")) return;
  const isThere = image.naturalWidth > 1;
  image.toggleAttribute("data-waiting", !isThere);
  const earlier = tries.get(image) ?? 0;
  if (isThere || !RETRY_MS[earlier]) return;
  tries.set(image, earlier + 1);
  setTimeout(() => image.isConnected && image.setAttribute("src", image.src), RETRY_MS[earlier]);
}

function fail({ target }) {
  if (target.matches?.("svg image")) target.remove(); // the drawing under it will do
  settle(target);
}

document.addEventListener("load", ({ target }) => settle(target), true);
document.addEventListener("error", fail, true);
for (const image of document.images) if (image.complete && image.currentSrc) settle(image);
