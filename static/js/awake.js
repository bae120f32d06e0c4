// Keeps the screen on during a game. Plain http has no Wake Lock, so there a silent clip plays.
import { board, holder } from "./board.js";

let lock, clip;

const isWanted = () =>
  document.body.dataset.awake === "on" && !document.hidden && !("over" in board().dataset);

function makeClip() {
  const video = Object.assign(document.createElement("video"), { playsInline: true, ariaHidden: "true" });
  const format = video.canPlayType('video/mp4; codecs="avc1.42E01E"') ? "mp4" : "webm";
  video.src = holder.dataset[format];
  // iOS lets the screen sleep under a muted or looping video, so this one rewinds instead.
  video.ontimeupdate = () => video.currentTime > 1 && (video.currentTime = 0);
  video.onended = update;
  return document.body.appendChild(video);
}

async function update(event) {
  const wanted = isWanted();
  if (navigator.wakeLock) {
    const held = lock;
    lock = wanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
    await lock;
    (await held)?.release();
    if (!navigator.standalone) return; // on an iPhone's home screen, the lock did nothing before iOS 18.4
  }
  if (wanted && event?.type === "click") clip ??= makeClip();
  if (wanted) clip?.play().catch(() => {});
  else clip?.pause();
}

for (const type of ["click", "board", "device", "visibilitychange"]) document.addEventListener(type, update);
update();
