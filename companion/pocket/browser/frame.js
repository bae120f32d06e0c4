// The app's pages lie in a frame, so that Python outlives each of them. The hash names the page.
export const frame = document.querySelector("template").content.querySelector("iframe");
const HOME = "/";
const BLOB_MS = 60000;
const TOUCH_MS = 400;
let root;

function pathOf(address) {
  return address.startsWith(`${root}/`) ? address.slice(root.length) : null;
}

export const isAtHome = () =>
  frame.isConnected && pathOf(frame.contentWindow.location.href) === HOME;

function follow() {
  const path = pathOf(frame.contentWindow.location.href);
  if (path && location.hash !== `#${path}`) history.replaceState(null, "", `#${path}`);
  document.title = frame.contentDocument.title;
}

// A browser sends a download straight to the network, past the service worker.
async function download(event) {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  const response = await fetch(link.href);
  if (!response.ok) return frame.contentWindow.location.assign(link.href); // it says why
  const named = response.headers.get("Content-Disposition");
  const [, encoded] = named.match(/filename\*=UTF-8''(.+)/) ?? [];
  const name = encoded ? decodeURIComponent(encoded) : named.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_MS);
}

// While a hint on the table moves, Chromium keeps a lifted finger waiting for the next frame.
function stillHints() {
  const table = frame.contentDocument.querySelector(".field-of-play");
  for (const motion of table?.getAnimations({ subtree: true }) ?? []) {
    if (motion.playState !== "running" || motion.effect.getTiming().iterations === 1) continue;
    motion.pause();
    setTimeout(() => motion.playState === "paused" && motion.play(), TOUCH_MS);
  }
}

function arrive() {
  if (!frame.contentDocument) return frame.dispatchEvent(new Event("lost")); // an error page
  follow();
  frame.contentDocument.addEventListener("board", follow); // a rematch changes the address
  frame.contentDocument.addEventListener("click", download);
  frame.contentDocument.addEventListener("pointerdown", stillHints);
  document.documentElement.classList.add("playing");
  frame.focus();
  frame.dispatchEvent(new Event("arrived"));
}

export function openApp(address) {
  root = address;
  const wanted = new URL(root + location.hash.slice(1), root).href;
  frame.src = pathOf(wanted) ? wanted : root + HOME;
  frame.onload = arrive;
  document.body.append(frame);
}

export function closeApp() {
  frame.remove();
  document.documentElement.classList.remove("playing");
}
