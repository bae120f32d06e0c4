// The pages of decks and boxes. A change swaps parts of the page, so the search and the scroll position stay.
import { DOUBLE_TAP_MS, pause } from "./hold.js";
import { notify, pressed, request, submitterOf, TAP_AGAIN, tap } from "./net.js";

const main = document.querySelector("main");
const searchBox = main.querySelector("[data-search] [type=search]");

// Unlike a disabled button, a busy one keeps the focus.
async function busyUntil(done) {
  main.setAttribute("aria-busy", true);
  await Promise.allSettled([done, pause(DOUBLE_TAP_MS)]);
  main.removeAttribute("aria-busy");
}

async function change(form, button) {
  const page = document.createElement("template");
  const load = async (url, body) => (await request(url, body)).text();
  try {
    page.innerHTML = await tap({ ...pressed(form, button), url: location.pathname }, load);
  } catch {
    return notify(TAP_AGAIN);
  }
  if (!page.content.querySelector("#cards")) {
    return notify(page.content.querySelector("main p:not(:empty)")?.textContent ?? TAP_AGAIN);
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
  const held = new Map(
    [...main.querySelectorAll("[data-card]")].map(({ dataset }) => [dataset.card, dataset.copies]),
  );
  for (const result of main.querySelectorAll(".found .printing"))
    result.dataset.copies = held.get(result.value) ?? result.dataset.copies;
}

// Over a deck the notice floats, so it must go away again.
const showNotice = () => notify(document.querySelector("#notice").textContent);

const cards = main.querySelector("#cards");
if (cards) showNotice();
cards?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation(); // forms.js is for forms that the browser sends
  if (!main.hasAttribute("aria-busy")) busyUntil(change(cards, submitterOf(event)));
});
// Tapping a result leaves the keyboard up for the next name.
main.addEventListener(
  "mousedown",
  (event) => event.target.closest(".found") && event.preventDefault(),
);
searchBox?.addEventListener("input", () => scrollTo(0, 0));

// The second half of a double tap on one line's answer must not answer the next.
if (main.querySelector("[data-question]")) busyUntil();

main.querySelector("[autofocus]")?.select();
