// Acts out each new screen: the tumble, the sound, the voice.
import { board, holder } from "./board.js";
import { tumble } from "./die.js";
import { hold } from "./hold.js";
import { notify } from "./net.js";
import { play, speak } from "./sound.js";

document.addEventListener("board", async ({ detail }) => {
  if (!detail.fresh) return;
  const shown = board();
  const { say, cue, thrown } = shown.dataset;
  notify("");
  const die = thrown === "" && shown.querySelector(".middle .die, .middle .coin");
  if (die) {
    play("throw");
    const landing = tumble(die);
    if (landing) await hold(holder, landing);
    if (shown !== board()) return;
  }
  document.querySelector("#announcer").textContent = say;
  play(cue);
  speak(say);
});
