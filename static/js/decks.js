// The deck pages. A change swaps parts of the page, so the search and the scroll position stay.
import { DOUBLE_TAP_MS, pause } from "./hold.js";
import { notify, NOT_ARRIVED, PATIENCE_MS } from "./net.js";

const main = document.querySelector("main");
const searchBox = main.querySelector("[data-search] [type=search]");

// Unlike a disabled button, a busy one keeps the focus.
async function busyUntil(done) {
  main.setAttribute("aria-busy", true);
  await Promise.allSettled([done, pause(DOUBLE_TAP_MS)]);
  main.removeAttribute("aria-busy");
}

async function change(form, button) {
  const body = new URLSearchParams([...new FormData(form), [button.name, button.value]]);
  const page = document.createElement("template");
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    page.innerHTML = await (await fetch(location.pathname, { method: "POST", body, signal })).text();
  } catch {
    return notify(NOT_ARRIVED);
  }
  if (!page.content.querySelector("#cards")) {
    return notify(page.content.querySelector("main p:not(:empty)")?.textContent ?? "That did not work.");
  }
  const hadFocus = document.activeElement === button;
  for (const part of page.content.querySelectorAll("[data-part]")) {
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  showNotice();
  markResults();
  if (hadFocus) document.getElementById(button.id)?.focus({ preventScroll: true });
  if (document.activeElement === searchBox) searchBox.select(); // the next name replaces this one
}

function markResults() {
  const held = new Map([...main.querySelectorAll(".entry")].map(({ dataset }) => [dataset.card, dataset.copies]));
  for (const result of main.querySelectorAll(".found .printing")) result.dataset.copies = held.get(result.value) ?? 0;
}

// Over a deck the notice floats, so it must go away again.
const showNotice = () => notify(document.querySelector("#notice").textContent);

const cards = main.querySelector("#cards");
if (cards) showNotice();
cards?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation(); // the page's own guard would hold back the next form for too long
  if (!main.hasAttribute("aria-busy")) busyUntil(change(cards, event.submitter));
});
// Tapping a result leaves the keyboard up for the next name.
main.addEventListener("mousedown", (event) => event.target.closest(".found") && event.preventDefault());
searchBox?.addEventListener("input", () => scrollTo(0, 0));

// The second half of a double tap on one line's answer must not answer the next.
if (main.querySelector("[data-question]")) busyUntil();

main.querySelector("[data-most-bytes]")?.addEventListener("change", ({ target }) => {
  const isTooLong = target.files[0]?.size > target.dataset.mostBytes;
  target.setCustomValidity(isTooLong ? "That is over 100 KB, which is far too long for a deck list." : "");
  target.reportValidity();
});
main.querySelector("[autofocus]")?.select();
