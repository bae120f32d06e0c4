// A new version waits, whole, until every tab is at Home. Then it takes over, and they reload.
const LOCK = `d20 in use ${new URL("./", location).pathname}`;
const IDLE_SECONDS = 5; // a tab that is reloading holds no lock for a moment
let release;

// A lock speaks for a tab even while the browser has it frozen.
export function markInUse() {
  if (release) return;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  // A browser that refuses this refuses all storage, and the page says so.
  navigator.locks.request(LOCK, { mode: "shared" }, () => released).catch(() => {});
}

export function markIdle() {
  release?.();
  release = null;
}

export function reloadAtTakeOver() {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
}

export function watchForUpdates(registration) {
  let idleSeconds = 0;
  const offer = () => {
    if (!registration.waiting) return;
    navigator.locks.request(LOCK, { ifAvailable: true }, (lock) => {
      idleSeconds = lock ? idleSeconds + 1 : 0;
      if (idleSeconds > IDLE_SECONDS) registration.waiting?.postMessage("take over");
    });
  };
  setInterval(offer, 1000);
  reloadAtTakeOver();
  const look = () => document.hidden || registration.update().catch(() => {}); // there may be no signal
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  look();
}
