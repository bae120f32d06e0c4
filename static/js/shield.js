// The second half of a double tap would land on the page that the first half opened.
import { DOUBLE_TAP_MS } from "./hold.js";

const [x, y, tappedAt] = JSON.parse(sessionStorage.finger ?? "[0, 0, 0]");
const left = Math.min(DOUBLE_TAP_MS, tappedAt + DOUBLE_TAP_MS - Date.now());
if (left > 0) {
  const shield = document.body.appendChild(document.createElement("div"));
  shield.className = "shield";
  shield.style.transform = `translate(${x}px, ${y}px)`;
  setTimeout(() => shield.remove(), left);
}
