// Explains each rule the first time that it comes up for someone, on this device.
import { board } from "./board.js";

let shownNow; // it stays if the same screen is drawn again

function teach() {
  const line = board().querySelector("[data-people]");
  if (!line) return;
  const keysOf = ({ dataset }) =>
    line.dataset.people.split(" ").map((person) => `lesson ${dataset.lesson} ${person}`);
  const lessons = [...line.querySelectorAll("[data-lesson]")];
  const lesson =
    lessons.find((each) => each.dataset.lesson === shownNow) ??
    lessons.find((each) => !keysOf(each).every((key) => key in localStorage));
  if (!lesson) return;
  for (const key of keysOf(lesson)) localStorage[key] = "seen";
  shownNow = lesson.dataset.lesson;
  lesson.hidden = false;
  line.replaceChildren(lesson);
  // The voice ends on what to do.
  line.dataset.prompt = `${lesson.dataset.spoken} ${line.dataset.prompt}`;
  board().dataset.say = `${line.dataset.news} ${line.dataset.prompt}`;
}

// Whoever has followed the guide to its end has shuffled and flipped already.
function dropTheFirstInstructions() {
  board().dataset.say = board().querySelector("[data-prompt]").dataset.prompt;
  for (const cue of board().querySelectorAll(".cue")) cue.remove();
}

addEventListener(
  "click",
  ({ target }) => target.closest("[data-all-set]") && dropTheFirstInstructions(),
  true,
);

document.addEventListener("board", ({ detail }) => {
  if (detail.fresh) shownNow = null;
  teach();
});
teach();
