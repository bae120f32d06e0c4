// The app's pages lie in a frame, so that Python outlives each of them.
import { download } from "./downloads.js";
import { offerSharing } from "./share.js";
import { beginSteps, watchSteps } from "./steps.js";
import { sendFromMemory } from "./uploads.js";

export const frame = document.querySelector("template").content.querySelector("iframe");
const TOUCH_MS = 400;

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
  watchSteps(frame.contentWindow);
  offerSharing(frame.contentDocument);
  frame.contentDocument.addEventListener("click", download);
  frame.contentWindow.addEventListener("submit", sendFromMemory, { capture: true });
  frame.contentDocument.addEventListener("pointerdown", stillHints);
  document.documentElement.classList.add("playing");
  frame.focus();
  frame.dispatchEvent(new Event("arrived"));
}

export function openApp(root) {
  frame.src = beginSteps(root, frame);
  frame.onload = arrive;
  document.body.append(frame);
}

export function closeApp() {
  frame.remove();
  document.documentElement.classList.remove("playing");
}
