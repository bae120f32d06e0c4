// Gets the parts that a first visit leaves out, under a bar with their size. They are "cards",
// "reader", and each other language by its code.
import { askParent } from "./question.js";

const NUDGE_MS = 10_000;
const MOST_SILENCES = 6;
const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

const findBanner = () => document.querySelector("[data-extras]"); // language.js may replace it
const underWay = new Map(); // by the names of what is being fetched

function show({ done, size }, names) {
  const banner = findBanner();
  for (const title of banner.querySelectorAll("[data-extra]")) {
    title.hidden = !title.dataset.extra.split(" ").includes(names.at(-1));
  }
  banner.querySelector("output").value = (size / 1e6).toLocaleString(
    document.documentElement.lang,
    TENTHS,
  );
  banner.querySelector("progress").value = done / size;
  banner.hidden = false;
}

// A browser stops a service worker that hears nothing, and may stop it anyway, with no last word.
function askServiceWorker(names) {
  const { controller } = navigator.serviceWorker;
  const { port1, port2 } = new MessageChannel();
  controller.postMessage({ extras: names }, [port2]);
  return new Promise((resolve) => {
    let silences = 0;
    const nudging = setInterval(() => {
      controller.postMessage("still waiting");
      if (++silences > MOST_SILENCES) end("download");
    }, NUDGE_MS);
    const cancel = ({ target }) => target.closest("[data-extras] button") && end("cancelled");
    function end(outcome) {
      clearInterval(nudging);
      document.removeEventListener("click", cancel);
      port1.onmessage = null;
      port1.postMessage("stop");
      findBanner().hidden = true;
      resolve(outcome);
    }
    document.addEventListener("click", cancel);
    port1.onmessage = ({ data }) => {
      silences = 0;
      if (data.outcome) end(data.outcome);
      else show(data, names);
    };
  });
}

async function fetchAndTell(names) {
  const outcome = await askServiceWorker(names);
  // A newer site no longer has this version's parts.
  if (outcome === "download")
    navigator.serviceWorker.ready.then((it) => it.update()).catch(() => {});
  return outcome;
}

function outcomeOf(names) {
  const key = names.join();
  if (!underWay.has(key)) {
    underWay.set(
      key,
      fetchAndTell(names).finally(() => underWay.delete(key)),
    );
  }
  return underWay.get(key);
}

// Gives whether they are on this phone now. That is at once, if they were before.
export const fetchExtras = async (...names) => (await outcomeOf(names)) === "whole";

// The app's button that gets both, before a trip.
export async function fetchOnRequest({ target }) {
  if (!target.closest("[data-get-extras]")) return;
  const outcome = await outcomeOf(["cards", "reader"]);
  if (outcome !== "cancelled") askParent(`extras-${outcome}`);
}
