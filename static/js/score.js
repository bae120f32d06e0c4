// Quick score's die. The players referee themselves, so a roll is no move and stays on this phone.
import { board, holder } from "./board.js";
import { fairNumber, tumble } from "./die.js";
import { hold, steady } from "./hold.js";
import { play, speak } from "./sound.js";

let die; // the one that was last thrown, which outlasts each new board

holder.addEventListener("click", async ({ target }) => {
  const tapped = target.closest("[data-own-die]");
  if (!tapped) return;
  die = tapped.querySelector(".die");
  const roll = fairNumber(20);
  die.querySelector("text").textContent = roll === 6 || roll === 9 ? `${roll}.` : roll;
  play("throw");
  hold(holder, steady());
  await hold(holder, tumble(die));
  document.querySelector("#announcer").textContent = roll;
  speak(String(roll));
});

document.addEventListener("board", ({ detail }) => {
  if (detail.entered) die = null;
  if (die) board().querySelector("[data-own-die] .die")?.replaceWith(die);
});
