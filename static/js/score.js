// Quick score's die. The players referee themselves, so a roll is no move and stays on this phone.
import { holder } from "./board.js";
import { fairNumber, tumble } from "./die.js";
import { hold, steady } from "./hold.js";
import { play, speak } from "./sound.js";

holder.addEventListener("click", async ({ target }) => {
  const die = target.closest("[data-own-die]")?.querySelector(".die");
  if (!die) return;
  const roll = fairNumber(20);
  die.querySelector("text").textContent = roll === 6 || roll === 9 ? `${roll}.` : roll;
  play("throw");
  hold(holder, steady());
  await hold(holder, tumble(die));
  document.querySelector("#announcer").textContent = roll;
  speak(String(roll));
});
