// Follows slow work with a progress bar.
import { pause } from "./hold.js";
import { ask } from "./net.js";

const POLL_MS = 300;

// It ends when the work does, or when the bar leaves the page.
export async function follow(bar, url, onFound = () => {}) {
  while (bar.isConnected) {
    const { running, progress, found, signed_out, gone } = document.hidden
      ? {}
      : await ask(url).catch(() => ({}));
    if (running === false || signed_out || gone) return;
    if (running) bar.value = progress;
    if (found) onFound(found);
    await pause(POLL_MS);
  }
}
