// For a page that waits for slow work: it shows any cards as they are found, and then the outcome.
import { follow } from "./progress.js";

const bar = document.querySelector("[data-follow]");
const shelf = document.querySelector("[data-found]");

function showFound(addresses) {
  for (const card of [...shelf.children]) {
    if (!addresses.includes(card.getAttribute("src"))) card.remove();
  }
  const shown = [...shelf.children].map((card) => card.getAttribute("src"));
  for (const src of addresses.filter((each) => !shown.includes(each))) {
    shelf.append(Object.assign(new Image(), { src, alt: "" }));
  }
}

follow(bar, bar.dataset.follow, showFound).then(() => location.reload());
