// Explains each rule the first time that it comes up for someone, on this device.
import { board } from "./board.js";

const shownNow = new Set(); // these stay if the same screen is drawn again

function teach() {
  for (const lesson of board().querySelectorAll("[data-lesson]")) {
    const name = lesson.dataset.lesson;
    const bubble = lesson.parentElement;
    const keys = bubble.dataset.people.split(" ").map((person) => `lesson ${name} ${person}`);
    if (!shownNow.has(name) && keys.every((key) => key in localStorage)) continue;
    for (const key of keys) localStorage[key] = "seen";
    shownNow.add(name);
    lesson.hidden = false;
    bubble.hidden = false;
    board().dataset.say += ` ${lesson.textContent}`;
  }
}

document.addEventListener("board", ({ detail }) => {
  if (detail.fresh) shownNow.clear();
  teach();
});
teach();
