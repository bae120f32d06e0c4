// What the die's page says about the start. The sentences are in the template.
export const play = document.querySelector("#play");
const progress = document.querySelector("progress");

export function tell(...names) {
  for (const news of document.querySelectorAll("[data-news]")) {
    news.hidden = !names.includes(news.dataset.news);
  }
}

export function showProgress(share) {
  progress.value = share;
}

export function offer(label, action) {
  for (const each of play.children) each.hidden = each.dataset.label !== label;
  play.disabled = false;
  delete play.dataset.off;
  play.onclick = action;
}
