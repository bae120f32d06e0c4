// The D20 options: presets and decks fill in the numbers, and names and minutes follow the fields.
import "./counters.js";
import { ask } from "./net.js";

const form = document.querySelector("[data-options]");
const SIDES = ["near", "far"];

function presetValues({ dataset }) {
  const sizes = SIDES.map((side) => [form.elements[`${side}-deck_size`], dataset.deckSize]);
  return [...sizes, [form.elements.retreat_limit, dataset.retreatLimit]];
}

// A newly picked deck sets the size. A quick game stays quick.
function fitSize(select, withoutDeck) {
  const side = select.name.split("-")[0];
  const size = select.selectedOptions[0].dataset.size ?? withoutDeck;
  const input = form.elements[`${side}-deck_size`];
  const quick = form.querySelector("[data-quick]").dataset;
  const isQuick =
    input.value === quick.deckSize && form.elements.retreat_limit.value === quick.retreatLimit;
  if (size) input.value = isQuick ? Math.min(size, quick.deckSize) : size;
  form.elements[`${side}-sized_for`].value = select.value;
}

function update() {
  for (const preset of form.querySelectorAll("[data-deck-size]")) {
    const matches = presetValues(preset).every(([input, value]) => input.value.trim() === value);
    preset.setAttribute("aria-pressed", matches);
  }
  SIDES.forEach((side, seat) => {
    const labels = `[name=first][value="${seat}"] + span, [data-name-of="${seat}"]`;
    for (const label of form.querySelectorAll(labels))
      label.textContent = form.elements[`${side}-name`].value || "?";
  });
}

// Shields belong to a person, and not to the seat.
const sitterOf = (side) => JSON.parse(form.elements[`${side}-shown`].value).id;
const sitters = Object.fromEntries(SIDES.map((side) => [side, sitterOf(side)]));

function bringShields() {
  for (const side of SIDES.filter((each) => sitters[each] !== sitterOf(each))) {
    sitters[side] = sitterOf(side);
    const input = form.elements[`${side}-shields`];
    input.value = JSON.parse(form.dataset.shields)[sitters[side]] ?? 0;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

let lastQuery;
async function measure() {
  const fields = [...form.querySelectorAll("#house-rules input, [name$=deck_size]")]
    .filter((input) => input.type !== "checkbox" || input.checked)
    .map((input) => [input.name, input.value]);
  const query = String(new URLSearchParams(fields));
  if (query === lastQuery) return;
  lastQuery = query;
  const { minutes } = await ask(`${form.dataset.measure}?${query}`).catch(() => ({}));
  if (query !== lastQuery) return;
  for (const [name, words] of Object.entries(minutes ?? { chosen: "" }))
    form.querySelector(`[data-minutes="${name}"]`).textContent = words;
}

form.addEventListener("brought", ({ target }) => fitSize(target, form.dataset.plainSize));
form.addEventListener("input", ({ target }) => {
  if (target.matches("[data-deck]")) fitSize(target);
  bringShields();
  update();
  measure();
});
form.addEventListener("click", (event) => {
  const preset = event.target.closest("[data-deck-size]");
  if (!preset) return;
  for (const [input, value] of presetValues(preset)) input.value = value;
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
update();
measure();
