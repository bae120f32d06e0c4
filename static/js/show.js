// Acts out each new screen: the tumble, the sound, the voice.
import { board, holder } from "./board.js";
import { calm, tumble } from "./die.js";
import { DOUBLE_TAP_MS, hold, pause } from "./hold.js";
import { notify } from "./net.js";
import { play, speak } from "./sound.js";

const REST_MS = 200; // the thrower reads the die before it turns to the other player
const APPLAUSE_MS = 1200; // Rematch lies where Roll was

// The table as it was stays in front while the die tumbles, so nothing gives the result away.
async function throwBehind(curtain, shown) {
  const die = curtain.querySelector(".middle .die");
  die.querySelector("text").textContent = shown.querySelector(".die text").textContent;
  die.setAttribute("class", "die");
  curtain.querySelector("input").remove();
  curtain.removeAttribute("data-version");
  Object.assign(curtain, { className: "board curtain", inert: true }).setAttribute("aria-hidden", "true");
  holder.parentElement.after(curtain);
  await tumble(die);
  await pause(REST_MS);
  curtain.remove();
}

function land(previous, shown) {
  if (previous.querySelector(".middle .die")) return throwBehind(previous, shown);
  const coin = shown.querySelector(".middle .coin");
  return coin && tumble(coin);
}

document.addEventListener("board", async ({ detail }) => {
  if (!detail.fresh) return;
  const shown = board();
  const { say, cue } = shown.dataset;
  notify("");
  document.querySelector(".curtain")?.remove();
  // Another phone's move can put a new button under this player's finger too.
  hold(holder, pause(DOUBLE_TAP_MS));
  if ("thrown" in shown.dataset) {
    play("throw");
    if (!calm.matches) await hold(holder, land(detail.previous, shown));
    if (shown !== board()) return;
  }
  if ("over" in shown.dataset && !calm.matches) hold(holder, pause(APPLAUSE_MS));
  document.querySelector("#announcer").textContent = say;
  play(cue);
  speak(say);
});
