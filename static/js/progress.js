// Follows slow work on the laptop with a progress bar.
import { pause } from "./hold.js";
import { ask } from "./net.js";

const POLL_MS = 300;

// It ends when the work does, or when the bar leaves the page.
export async function follow(bar, url) {
  while (bar.isConnected) {
    const { running, progress, signed_out, gone } = document.hidden
      ? {}
      : await ask(url).catch(() => ({}));
    if (running === false || signed_out || gone) return;
    if (running) bar.value = progress;
    await pause(POLL_MS);
  }
}
