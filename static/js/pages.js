// Small comforts on the pages around the table. Every page works without them.
import "./finder.js";
import { ask } from "./net.js";

const REFRESH_MS = 4000;
const RESUBMIT_MS = 1500;

// A double tap on "Start game" starts one game.
let submittedAt = 0;
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (Date.now() - submittedAt < RESUBMIT_MS) event.preventDefault();
  else submittedAt = Date.now();
});

// The QR code follows the laptop from one network to the next.
for (const part of document.querySelectorAll("[data-refresh]")) {
  let shown;
  setInterval(async () => {
    if (document.hidden || !part.offsetParent) return;
    const { html } = await ask(part.dataset.refresh).catch(() => ({}));
    if (html && html !== shown) part.innerHTML = shown = html;
  }, REFRESH_MS);
}

// The middle of the screen is clear of the sticky button.
document.querySelector("[aria-invalid]")?.focus();
document.querySelector(".problem")?.scrollIntoView({ block: "center" });
