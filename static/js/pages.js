// Small comforts on the pages around the table. Every page works without them.
import "./finder.js";
import "./forms.js";
import "./photos.js";
import "./shield.js";
import { ask } from "./net.js";

const REFRESH_MS = 3000;
const CLICK_MS = 500; // a browser may send the click some time after the finger lifts

// A button that is replaced under a finger never gets its click.
let tappingUntil = 0;
addEventListener("pointerdown", () => {
  tappingUntil = Number.POSITIVE_INFINITY;
});
for (const ending of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(ending, () => {
    tappingUntil = performance.now() + CLICK_MS;
  });
}

function replaceKeepingFocus(part, content) {
  const controls = () => [...part.querySelectorAll("a, button")];
  const nameOf = (control) => control.getAttribute("href") ?? control.value;
  const focused = controls().find((each) => each === document.activeElement);
  part.replaceChildren(content);
  const successor = focused && controls().find((each) => nameOf(each) === nameOf(focused));
  successor?.focus();
}

// Home follows what the phones do, and the QR code follows the laptop's address and key.
async function refresh(part) {
  if (document.hidden || !part.offsetParent) return;
  const reply = await ask(part.dataset.refresh).catch(() => ({}));
  if (reply.signed_out) return location.reload();
  if (!reply.html || performance.now() < tappingUntil) return;
  const next = document.createElement("template");
  next.innerHTML = reply.html;
  if (next.innerHTML.trim() !== part.innerHTML.trim()) replaceKeepingFocus(part, next.content);
}

for (const part of document.querySelectorAll("[data-refresh]")) {
  setInterval(refresh, REFRESH_MS, part);
  document.addEventListener("visibilitychange", () => refresh(part));
}
