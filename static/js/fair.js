// Weighs the two decks whenever the options change, so that it takes no tap.
import { ask, NO_ANSWER } from "./net.js";

const TYPING_MS = 350;
const panel = document.querySelector("[data-fair]");
const form = panel.closest("form");
let timer;
let isAsking = false;
let changes = 0;

// One question at a time: the answer to an older one is thrown away, and the newest is asked.
async function weigh() {
  if (isAsking) return;
  isAsking = true;
  const asked = changes;
  const body = new URLSearchParams([...new FormData(form), ["weigh", "yes"]]);
  const reply = await ask(form.getAttribute("action"), body).catch(() => ({}));
  isAsking = false;
  if (asked !== changes) return weigh();
  panel.setAttribute("aria-busy", false);
  if (reply.html) panel.innerHTML = reply.html;
  else panel.textContent = reply.notice ?? NO_ANSWER;
}

function changed() {
  changes++;
  clearTimeout(timer);
  panel.setAttribute("aria-busy", true);
  timer = setTimeout(weigh, TYPING_MS);
}

form.addEventListener("input", changed);
changed();
