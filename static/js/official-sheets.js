// Comforts in the official sheets: in the attack form a coin, damage buttons and a live working.
import { fairNumber } from "./die.js";
import { ask, NO_ANSWER } from "./net.js";
import { play, speak } from "./sound.js";

let latest = 0;

async function workOut(form) {
  const mine = ++latest;
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "");
  const working = form.querySelector("[data-working]");
  const { sheet, notice } = await ask(form.getAttribute("action"), body).catch(() => ({}));
  if (mine !== latest) return;
  const reply = document.createElement("template");
  reply.innerHTML = sheet ?? "";
  const sums = reply.content.querySelector("[data-working]");
  // An old sum beside a new number would mislead.
  working.replaceChildren(...(sums?.childNodes ?? [notice ?? NO_ANSWER]));
  if (form.contains(document.activeElement)) keepClear(document.activeElement);
}

// The sum stays at the foot of the sheet, and must not lie over the box that is being typed in.
function keepClear(box) {
  if (!box.matches("[data-attack] [type=text]")) return;
  const sum = box.form.querySelector(".confirm").getBoundingClientRect();
  const { top, bottom } = box.getBoundingClientRect();
  if (bottom > sum.top && top < sum.bottom) box.scrollIntoView({ block: "center" });
}

document.addEventListener("focusin", ({ target }) => keepClear(target));

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form?.matches("[data-attack]")) return;
  form.classList.toggle("poisons", form.querySelector("[value=poisoned]:checked") !== null);
  workOut(form);
});

// Every flip stays on show, both to count the heads and so that nobody can flip again unseen.
function flip(tray) {
  const face = tray.querySelector("template").content.children[fairNumber(2) - 1];
  tray.querySelector("output").append(face.cloneNode(true));
  play("throw");
  speak(face.textContent);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-flip]")) flip(target.closest(".tray"));
  const button = target.closest("[data-step], [data-damage]");
  if (!button) return;
  const { damage } = button.form.elements;
  const { step, damage: chosen } = button.dataset;
  damage.value = chosen ?? Math.max((parseInt(damage.value, 10) || 0) + Number(step), 0);
  workOut(button.form);
});

// Before version 16.4, Safari passes over a hidden button, and Enter would press the next one.
document.addEventListener("keydown", (event) => {
  const asks =
    event.key === "Enter" &&
    event.target.matches("input") &&
    event.target.form?.querySelector("[data-enter]");
  if (!asks) return;
  event.preventDefault();
  asks.click();
});
