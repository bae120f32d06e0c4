// What the die's page says about the start. The sentences are in the template.
// Nothing is looked up in advance, since language.js may replace it.
const isOnHomeScreen = navigator.standalone || !matchMedia("(display-mode: browser)").matches;
// An iPad says that it is a Mac.
const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

export function tell(...names) {
  for (const news of document.querySelectorAll("[data-news]")) {
    news.hidden = !names.includes(news.dataset.news);
  }
  const homeScreen = document.querySelector(".home-screen");
  homeScreen.querySelector(`[data-browser="${isIos ? "chrome" : "safari"}"]`)?.remove();
  // The download is a good time to read the steps, and they stay where they are when it ends.
  homeScreen.hidden = isOnHomeScreen || !["fetching", "ready"].includes(names[0]);
}

export function showProgress(share) {
  document.querySelector("progress").value = share;
}

export function offer(label, action) {
  const play = document.querySelector("#play");
  for (const each of play.children) each.hidden = each.dataset.label !== label;
  play.disabled = false;
  delete play.dataset.off;
  play.onclick = action;
}
