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
    sayBeforeThePrompt(lesson.textContent);
  }
}

// The voice should end on what to do.
function sayBeforeThePrompt(sentence) {
  const { dataset } = board();
  const at = dataset.say.lastIndexOf(board().querySelector(".prompt span").textContent);
  dataset.say = `${dataset.say.slice(0, at)}${sentence} ${dataset.say.slice(at)}`;
}

// Whoever has followed the guide to its end has shuffled and flipped already.
function dropTheFirstInstructions() {
  const { dataset } = board();
  for (const instruction of board().querySelectorAll(".instruction .sr")) {
    dataset.say = dataset.say.replace(`${instruction.textContent} `, "");
  }
  board().querySelector(".instructions")?.remove();
}

addEventListener(
  "click",
  ({ target }) => target.closest("[data-all-set]") && dropTheFirstInstructions(),
  true,
);

document.addEventListener("board", ({ detail }) => {
  if (detail.fresh) shownNow.clear();
  teach();
});
teach();
