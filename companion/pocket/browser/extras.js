// Gets the parts that a first visit leaves out, "cards" and "reader", under a bar with their size.
import { askParent } from "./question.js";

const banner = document.querySelector("[data-extras]");
const underWay = new Map(); // by the names of what is being fetched
const ports = new Set();

function show({ done, size }, names) {
  for (const title of banner.querySelectorAll("[data-extra]")) {
    title.hidden = title.dataset.extra !== names.at(-1);
  }
  banner.querySelector("output").value = (size / 1e6).toFixed(1);
  banner.querySelector("progress").value = done / size;
  banner.hidden = false;
}

function askServiceWorker(names) {
  const { port1, port2 } = new MessageChannel();
  ports.add(port1);
  navigator.serviceWorker.controller.postMessage({ extras: names }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      if (!data.outcome) return show(data, names);
      ports.delete(port1);
      banner.hidden = true;
      resolve(data.outcome);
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

banner.querySelector("button").onclick = () => {
  for (const port of ports) port.postMessage("cancel");
};
