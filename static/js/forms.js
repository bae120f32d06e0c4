// A page's forms. The browser sends them itself.
import { idOf, pressed, submitterOf } from "./net.js";

// After a lost reply the player may go back and tap again, on a page that is drawn afresh.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.elements.tap) form.elements.tap.value = idOf(pressed(form, submitterOf(event)));
});

document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > mostBytes ? tooLarge : "");
  target.reportValidity();
});

// The middle of the screen is clear of the sticky button.
document.querySelector("[aria-invalid]")?.focus();
document.querySelector(".problem")?.scrollIntoView({ block: "center" });
