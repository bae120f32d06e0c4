// The D20 options: presets fill in the numbers, and the minutes follow the fields.
import "./counters.js";
import { ask } from "./net.js";

const form = document.querySelector("[data-options]");

function presetValues({ dataset }) {
  return [
    [form.elements.cards, dataset.cards],
    [form.elements.retreat_limit, dataset.retreatLimit],
  ];
}

function markPresets() {
  for (const preset of form.querySelectorAll("[data-cards]")) {
    const matches = presetValues(preset).every(([input, value]) => input.value.trim() === value);
    preset.setAttribute("aria-pressed", matches);
  }
}

// Only one of the two can leave cards out.
function clearOtherHeadStart(changed) {
  const both = [...form.querySelectorAll("[name$=left_out]")];
  if (both.includes(changed) && Number(changed.value))
    both.find((input) => input !== changed).value = 0;
}

let lastQuery;
async function measure() {
  const fields = [...new FormData(form)].filter(([name]) => !["csrf_token", "tap"].includes(name));
  const query = String(new URLSearchParams(fields));
  if (query === lastQuery) return;
  lastQuery = query;
  const reply = await ask(`${form.dataset.measure}?${query}`).catch(() => ({}));
  if (query !== lastQuery) return;
  for (const [name, words] of Object.entries(reply.minutes ?? { chosen: "" }))
    form.querySelector(`[data-minutes="${name}"]`).textContent = words;
  for (const [side, cards] of Object.entries(reply.left_out ?? {}))
    for (const name of ["left_out", "shown_left_out"])
      form.elements[`${side}-${name}`].value = cards;
}

form.addEventListener("input", ({ target }) => {
  clearOtherHeadStart(target);
  markPresets();
  measure();
});
form.addEventListener("click", (event) => {
  const preset = event.target.closest("[data-cards]");
  if (!preset) return;
  for (const [input, value] of presetValues(preset)) input.value = value;
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
markPresets();
measure();
