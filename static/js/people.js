// The pages on which people are drawn and picked.
import { DOUBLE_TAP_MS } from "./hold.js";

// The faces wear the chosen colour, and an empty name shows what the person will be called.
document.addEventListener("input", ({ target }) => {
  const panel = target.closest(".player");
  const colour = panel?.querySelector(".swatches :checked")?.value;
  if (!colour) return;
  panel.className = `player ${colour}`;
  const name = panel.querySelector("[data-nicknames]");
  const face = panel.querySelector(".emblems :checked")?.value;
  if (name && face) name.placeholder = JSON.parse(name.dataset.nicknames)[face][colour];
});

// The second half of a double tap on Home must not pick anyone. The page's clock began at the first.
for (const button of document.querySelectorAll("[data-picker] button")) {
  button.disabled = performance.now() < DOUBLE_TAP_MS;
  setTimeout(() => button.removeAttribute("disabled"), DOUBLE_TAP_MS - performance.now());
}
