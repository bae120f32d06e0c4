// Search as you type: asks for the same page or sheet again, and swaps only its results.
import { pause } from "./hold.js";
import { ask, notify, NO_ANSWER } from "./net.js";

const TYPING_MS = 120;
let latest = 0;

export async function search(form, url) {
  const mine = ++latest;
  if (!url) await pause(TYPING_MS);
  if (mine !== latest) return;
  url ??= `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  const page = document.createElement("template");
  try {
    page.innerHTML = form.closest("dialog") ? (await ask(url)).sheet : await (await fetch(url)).text();
  } catch {
    return notify(NO_ANSWER);
  }
  const results = page.content.querySelector("[data-results]");
  if (results && mine === latest) form.nextElementSibling.replaceWith(results);
}
