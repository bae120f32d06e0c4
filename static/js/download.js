// Moves the download's progress bar, and shows the outcome when there is one.
import { ask } from "./net.js";

const POLL_MS = 600;
const bar = document.querySelector("[data-download]");

async function follow() {
  const reply = document.hidden ? {} : await ask(bar.dataset.download).catch(() => ({}));
  const { running, progress } = reply;
  if (running === false) return location.reload();
  if (running) bar.value = progress;
  setTimeout(follow, POLL_MS);
}

follow();
