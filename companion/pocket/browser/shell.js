// Gets the site into the browser, starts Python, and opens the app when that is ready.
import { fetchOnRequest } from "./extras.js";
import { closeApp, frame, openApp } from "./frame.js";
import { followLanguage, noteReady, wasReadyBefore } from "./language.js";
import { offer, showProgress, tell } from "./news.js";
import { runErrands } from "./reader.js";
import { answerRequests } from "./requests.js";
import { Runner } from "./runner.js";
import { takeShortcut } from "./shortcut.js";
import { isAtHome } from "./steps.js";
import { markIdle, markInUse, reloadAtTakeOver, watchForUpdates } from "./updates.js";

const once = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

let isRolling = false;
let hasFailed = false;

function fail(trouble) {
  if (hasFailed) return;
  hasFailed = true;
  closeApp();
  if (trouble === "broken") history.replaceState(null, "", "#/"); // that page may break again
  tell(trouble);
  offer("again", () => location.reload());
  markIdle(); // a new version may be the cure
}

async function install(workers) {
  const known = await workers.getRegistration();
  const isOurs = known?.scope === new URL("./", location).href;
  if (isOurs && known.active) return known;
  tell("fetching");
  workers.onmessage = ({ data }) => {
    if (data.progress) showProgress(data.progress);
    if (!data.trouble) return;
    fail(data.trouble);
    tell(data.trouble); // the cause can arrive after the failure itself
  };
  const language = document.documentElement.lang;
  const registration = await workers.register(`service-worker.js?language=${language}`);
  const coming = registration.installing ?? registration.waiting ?? registration.active;
  while (coming.state !== "activated") {
    if (coming.state === "redundant") throw new TypeError("The site was not fetched whole");
    await once(coming, "statechange");
  }
  workers.onmessage = null;
  return registration;
}

// The first visit, and one after a forced reload, begin outside the service worker's care.
async function addressOfApp(workers, { active }) {
  if (workers.controller?.scriptURL !== active.scriptURL) {
    active.postMessage("claim");
    await once(workers, "controllerchange");
  }
  const { port1, port2 } = new MessageChannel();
  active.postMessage("who am I", [port2]);
  port1.start();
  return new URL(`app/${(await once(port1, "message")).data}`, location).href;
}

async function start() {
  const workers = navigator.serviceWorker;
  workers.startMessages();
  markInUse();
  if (workers.controller) reloadAtTakeOver(); // a worker that has been replaced never answers
  const registration = await install(workers);
  const address = await addressOfApp(workers, registration);
  watchForUpdates(registration);
  // Firefox asks the user, so nothing waits for the answer.
  const kept = Promise.resolve(navigator.storage?.persist?.()).then(Boolean, () => false);
  const python = new Runner(address, fail);
  answerRequests(python, address);
  runErrands(python);
  if (!(await python.start())) return;
  frame.addEventListener("arrived", () => takeShortcut(frame.contentWindow, python, address));
  const open = () => frame.isConnected || openApp(address);
  offer(location.hash.length > 2 ? "carry-on" : "play", open);
  const isFirstVisit = !wasReadyBefore(); // the download may have ended with no tab open
  noteReady();
  if (isFirstVisit) tell("ready");
  else if (!isRolling) open(); // a child who is rolling keeps the die
  const isKept = await kept;
  python.isStorageKept = isKept;
  if (isFirstVisit && !isKept && !hasFailed) tell("ready", "not-kept");
}

document.querySelector(".roller").addEventListener("pointerdown", () => {
  isRolling = true;
});
frame.addEventListener("lost", () => fail("broken"));
frame.addEventListener("arrived", () => {
  followLanguage(frame);
  if (isAtHome()) markIdle();
  else markInUse();
  frame.contentWindow.addEventListener("click", fetchOnRequest);
  frame.contentWindow.addEventListener("submit", markInUse);
  frame.contentWindow.addEventListener("pagehide", () => hasFailed || markInUse());
});

start().catch((error) => {
  console.error(error);
  const isUnreached = navigator.locks && "serviceWorker" in navigator && error instanceof TypeError;
  fail(isUnreached ? "download" : "refused");
});
