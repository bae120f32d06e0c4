// Loads the table's scripts, unless the browser is too old for them. Its plain forms play on.
const isNewEnough =
  window.fetch &&
  window.EventSource &&
  Promise.allSettled &&
  Element.prototype.replaceChildren &&
  CSS.supports("aspect-ratio", "1"); // came with iOS 15

if (isNewEnough) {
  document.documentElement.classList.add("has-script");
  for (const src of document.currentScript.dataset.modules.trim().split(" ")) {
    const script = Object.assign(document.createElement("script"), { type: "module", src });
    script.async = false; // in order
    document.head.appendChild(script);
  }
}
