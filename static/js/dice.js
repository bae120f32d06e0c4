// The dice roller needs no server once it has loaded. It reads the bands from the strips on the page.
import { fairNumber, tumble } from "./die.js";
import { DOUBLE_TAP_MS, hold, pause } from "./hold.js";
import { submitterOf } from "./net.js";
import { play, speak } from "./sound.js";

const form = document.querySelector(".roller");
const die = form.querySelector(".big-die .die");
const coin = form.querySelector(".big-die .coin");
const verdict = form.querySelector(".verdict");
const lastRolls = form.querySelector(".last-rolls");
const CUES = { miss: "miss", killshot: "killshot" };
let roll = Number(lastRolls.firstElementChild?.textContent);

function showBand() {
  let found;
  for (const strip of form.querySelectorAll("[data-kind]")) {
    strip.hidden = strip.dataset.kind !== form.elements.kind.value;
    for (const band of strip.querySelectorAll("li")) {
      band.removeAttribute("aria-current");
      if (!strip.hidden && roll <= band.dataset.high) found ??= band;
    }
  }
  if (!found) return null;
  found.setAttribute("aria-current", "true");
  die.setAttribute("class", `die ${found.className}`);
  verdict.textContent = `${roll}: ${found.dataset.headline}`;
  return found.className;
}

async function rollDie() {
  roll = fairNumber(20);
  form.dataset.showing = "die";
  die.querySelector("text").textContent = roll;
  await tumble(die);
  const hit = showBand();
  lastRolls.prepend(
    Object.assign(document.createElement("li"), { className: hit, textContent: roll }),
  );
  lastRolls.children[form.dataset.shown]?.remove();
  play(CUES[hit] ?? "tapped");
}

async function flipCoin() {
  const heads = fairNumber(2) === 1;
  form.dataset.showing = "coin";
  await tumble(coin);
  coin.querySelector("use").setAttribute("href", heads ? "#coin-heads" : "#coin-tails");
  verdict.textContent = heads ? verdict.dataset.heads : verdict.dataset.tails;
}

form.addEventListener("change", () => {
  if (showBand()) form.dataset.showing = "die";
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  play("throw");
  verdict.textContent = "…";
  const landing = submitterOf(event)?.name === "flip" ? flipCoin() : rollDie();
  hold(form, Promise.all([landing, pause(DOUBLE_TAP_MS)]));
  await landing;
  speak(verdict.textContent);
});
