// Explains each rule the first time that it comes up for someone, on this device.
import { board } from "./board.js";

let shownKeys = []; // a lesson is learnt once play goes on, so a guide or a reload cannot lose it

function teach() {
  const line = board().querySelector("[data-people]");
  const keysOf = ({ dataset }) =>
    line.dataset.people.split(" ").map((person) => `lesson ${dataset.lesson} ${person}`);
  // A lesson is for whoever is asked, and not for a phone that only the other player holds.
  const isForHere = line && ["", line.dataset.faces].includes(document.body.dataset.only);
  const lessons = isForHere ? [...line.querySelectorAll("[data-lesson]")] : [];
  const lesson = lessons.find((each) => !keysOf(each).every((key) => key in localStorage));
  shownKeys = lesson ? keysOf(lesson) : [];
  if (!lesson) return;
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
  if (detail.fresh) for (const key of shownKeys) localStorage[key] = "seen";
  teach();
});
teach();
