// A picture in a sheet or on a page says its sentence when it is tapped.
import { speak } from "./sound.js";

document.addEventListener("click", ({ target }) => {
  const telling = target.closest(".paper [data-say]");
  if (!telling) return;
  telling.focus({ preventScroll: true }); // which shows what a badge is for. Safari would not
  telling.scrollIntoView({ block: "nearest" }); // clear of a stone's story
  speak(telling.dataset.say);
});

export function sayOpening(sheet) {
  const telling = sheet.querySelector("[data-at-once]");
  if (telling) speak(telling.dataset.say);
}
