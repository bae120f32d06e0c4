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
const FINGER_PX = 48;
let lastTap;
let endShow;
let newest; // the board that last brought news. It may have been drawn again since

addEventListener("click", (event) => {
  lastTap = event;
});

function announce(shown, cue) {
  document.querySelector("#announcer").textContent = shown.dataset.say;
  play(cue);
  speak(shown.dataset.say);
}

function copyCard(from, to, seat) {
  const selector = `.side[data-seat="${seat}"] .in-play`;
  const card = to.querySelector(selector);
  const copy = from.querySelector(selector)?.cloneNode(true);
  if (!copy) return;
  copy.removeAttribute("data-in-play");
  copy.querySelector(".rings")?.remove();
  if (copy.innerHTML !== card.innerHTML) card.replaceWith(copy);
}

// The roll is acted out on the table as the roller had it, since the new one gives the result away.
// That table stays where it is and keeps its shape, so an old phone has little to lay out.
function raiseCurtain(curtain, scene) {
  curtain.hidden = false;
  curtain.querySelector(".controls").append(scene.content.firstElementChild.cloneNode(true));
  for (const part of curtain.querySelectorAll("input, .line > *, .cue, .rings")) part.remove();
  for (const card of curtain.querySelectorAll(".in-play")) card.removeAttribute("data-in-play");
  curtain.className = "board curtain";
  curtain.setAttribute("aria-hidden", "true");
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
  shown.hidden = true;
  raiseCurtain(curtain, scene);
  const roller = Number(scene.dataset.roller);
  copyCard(shown, curtain, roller);
  copyCard(scene.content, curtain, 1 - roller);
  const landing = "thrown" in shown.dataset && tumble(curtain.querySelector(".thrown"));
  await Promise.race([landing, cutShort]); // even with no throw, so that the lessons join the speech
  if (shown === newest) {
    if (act === "tapped") copyCard(shown, curtain, 1 - roller);
    curtain.dataset.act = act;
    announce(board(), act);
    await Promise.race([pause(ACT_MS[act]), cutShort]);
  }
  curtain.remove();
  if (shown === newest) {
    board().hidden = false;
    dealOut(board());
  }
  hold(holder, afterTheLastTap());
}

// A saved deck's pictures come one to a frame, since twenty at once would stall an old phone.
async function dealOut(shown) {
  const places = [...shown.querySelectorAll(".picks > div")];
  for (const place of places) place.classList.add("undealt");
  await new Promise(requestAnimationFrame); // the rest of the table has this frame to itself
  for (const place of places) {
    await new Promise(requestAnimationFrame);
    place.classList.remove("undealt");
  }
}

document.addEventListener("board", async ({ detail: { fresh, isNext, previous } }) => {
  const shown = board();
  const hasRung = shown.dataset.timer === "up" && previous.dataset.timer !== "up";
  if (!fresh) {
    shown.hidden = previous.hidden;
    return hasRung && announce(shown, "bell");
  }
  newest = shown;
  const { cue, thrown, over } = shown.dataset;
  const scene = shown.querySelector("[data-scene]");
  const isActedOut = scene && isNext && !calm.matches && previous.querySelector(".controls");
  holder.querySelector(".curtain")?.remove();
  endShow?.();
  notify("");
  if (![shown, previous].every((each) => each.querySelector("[data-steady]")))
    hold(holder, steady());
  if (!isActedOut && !calm.matches) dealOut(shown);
  if (thrown !== undefined) play("throw");
  const coin = thrown !== undefined && shown.querySelector(".middle .coin");
  await hold(holder, isActedOut ? actOut(previous, shown, scene) : coin && tumble(coin));
  if (shown !== newest) return;
  board().classList.add("entering");
  if (over !== undefined) hold(holder, pause(calm.matches ? DOUBLE_TAP_MS : APPLAUSE_MS));
  if (!isActedOut) announce(board(), cue);
  else if (over !== undefined) play(cue);
});

// For someone who cannot read, a tap on the news says it again.
holder.addEventListener("click", ({ target }) => {
  if (target.closest(".result, .line, .cue, .in-play") && !target.closest("a, button"))
    speak(board().dataset.say);
});
addEventListener("load", () => version() === 0 && !isOpen() && speak(board().dataset.say));
