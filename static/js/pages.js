// Small comforts on the pages around the table. Every page works without them.
import "./finder.js";
import "./forms.js";
import { ask } from "./net.js";

const REFRESH_MS = 3000;

// Home follows what the phones do, and the QR code follows the laptop's address and key.
async function refresh(part) {
  if (document.hidden || !part.offsetParent) return;
  const reply = await ask(part.dataset.refresh).catch(() => ({}));
  if (reply.signed_out) return location.reload();
  const next = document.createElement("template");
  next.innerHTML = reply.html ?? part.innerHTML;
  if (next.innerHTML.trim() !== part.innerHTML.trim()) part.replaceChildren(next.content);
}

for (const part of document.querySelectorAll("[data-refresh]")) {
  setInterval(refresh, REFRESH_MS, part);
  document.addEventListener("visibilitychange", () => refresh(part));
}
