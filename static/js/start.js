// Loads the table's scripts, unless the browser is too old for them. Its plain forms play on.
const isNewEnough =
  window.fetch &&
  window.EventSource &&
  Promise.allSettled &&
  Element.prototype.replaceChildren &&
  CSS.supports("aspect-ratio", "1"); // came with iOS 15

function loadModules() {
  for (const link of document.querySelectorAll("link[rel=modulepreload]")) {
    const script = Object.assign(document.createElement("script"), {
      type: "module",
      src: link.href,
    });
    script.async = false; // in order
    document.head.appendChild(script);
  }
}

if (isNewEnough) {
  // Until the scripts run, nothing else would stop the second half of a double tap on Start.
  document.documentElement.classList.add("has-script", "waking");
  addEventListener("DOMContentLoaded", loadModules);
  addEventListener("load", () => document.documentElement.classList.remove("waking"));
}
