// Acts out each new screen: the tumble, the attack, the sound and the voice.
import { board, holder, version } from "./board.js";
import { calm, tumble } from "./die.js";
import { afterTheLastTap, DOUBLE_TAP_MS, hold, pause, steady } from "./hold.js";
import { notify } from "./net.js";
import { isOpen } from "./sheets.js";
import { play, speak } from "./sound.js";

// With the tumble, and a question between the two, a turn stays under two seconds.
const ACT_MS = {
  ask: 250,
  miss: 800,
  tapped: 950,
  shielded: 1000,
  knocked_out: 1000,
  killshot: 1200,
};
const APPLAUSE_MS = 1200; // Rematch lies where Roll was
const FIRST_FRAMES_MS = 60;
const FINGER_PX = 48;
let lastTap;
let endShow;

addEventListener("click", (event) => {
  lastTap = event;
});

function announce(shown, cue) {
  document.querySelector("#announcer").textContent = shown.dataset.say;
  play(cue);
  speak(shown.dataset.say);
}

function copyCard(from, to, seat) {
  const card = `.side[data-seat="${seat}"] .in-play`;
  if (from.querySelector(card))
    to.querySelector(card).replaceWith(from.querySelector(card).cloneNode(true));
}

// The table as the roller had it stays in front of the new one, which would give the result away.
function raiseCurtain(curtain, scene) {
  const arena = curtain.querySelector(".arena");
  const leaving = "input, .middle, .controls, .waiting, .instructions, .change, .last-roll";
  for (const part of curtain.querySelectorAll(leaving)) part.remove();
  arena.className = "field-of-play arena";
  arena.removeAttribute("data-wants");
  arena.append(scene.content.cloneNode(true));
  for (const part of curtain.children) part.inert = true;
  curtain.className = "board curtain";
  curtain.removeAttribute("data-version");
  curtain.setAttribute("aria-hidden", "true");
  holder.parentElement.after(curtain);
}

const repeatsLastTap = ({ x, y, timeStamp }) =>
  lastTap &&
  timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;

async function actOut(curtain, shown, scene) {
  const act = scene.dataset.scene;
  const cutShort = new Promise((resolve) => {
    endShow = resolve;
    curtain.addEventListener("click", (event) => repeatsLastTap(event) || resolve());
  });
  raiseCurtain(curtain, scene);
  shown.hidden = true; // laid out now, it would hold up the first frame
  Promise.race([pause(FIRST_FRAMES_MS), cutShort]).then(() => shown.removeAttribute("hidden"));
  const roller = Number(curtain.querySelector(".burst").dataset.faces);
  copyCard(shown, curtain, roller);
  copyCard(scene.content, curtain, 1 - roller);
  const landing = "thrown" in shown.dataset && tumble(curtain.querySelector(".burst .die"));
  await Promise.race([landing, cutShort]); // even with no throw, so that the lessons join the speech
  if (shown === board()) {
    if (act === "tapped") copyCard(shown, curtain, 1 - roller);
    curtain.dataset.act = act;
    announce(shown, act);
    await Promise.race([pause(ACT_MS[act]), cutShort]);
  }
  curtain.remove();
  hold(holder, afterTheLastTap());
}

document.addEventListener("board", async ({ detail: { fresh, entered, previous } }) => {
  const shown = board();
  const hasRung = shown.dataset.timer === "up" && previous.dataset.timer !== "up";
  if (!fresh) return hasRung && announce(shown, "bell");
  const { cue, thrown, over } = shown.dataset;
  const scene = shown.querySelector("[data-scene]");
  const isNext = !entered && version() === Number(previous.dataset.version) + 1;
  const isActedOut = scene && isNext && !calm.matches;
  endShow?.();
  notify("");
  hold(holder, steady());
  if (thrown !== undefined) play("throw");
  const coin = thrown !== undefined && shown.querySelector(".middle .coin");
  await hold(holder, isActedOut ? actOut(previous, shown, scene) : coin && tumble(coin));
  if (shown !== board()) return;
  shown.classList.add("entering");
  if (over !== undefined) hold(holder, pause(calm.matches ? DOUBLE_TAP_MS : APPLAUSE_MS));
  if (!isActedOut) announce(shown, cue);
  else if (over !== undefined) play(cue);
});

// For someone who cannot read, a tap on the news says it again.
holder.addEventListener("click", ({ target }) => {
  if (target.closest(".result, .lesson, .instructions, .prompt, .in-play") && !target.closest("a"))
    speak(board().dataset.say);
});
addEventListener("load", () => version() === 0 && !isOpen() && speak(board().dataset.say));
