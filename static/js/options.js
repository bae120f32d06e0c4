// The D20 options: presets and decks fill in the numbers, and "youngest" shows the names.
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
    const label = form.querySelector(`[name=first][value="${seat}"] + span`);
    label.textContent = form.elements[`${side}-name`].value || "?";
  });
}

form.addEventListener("brought", ({ target }) => fitSize(target, form.dataset.plainSize));
form.addEventListener("input", ({ target }) => {
  if (target.matches("[data-deck]")) fitSize(target);
  update();
});
form.addEventListener("click", (event) => {
  const preset = event.target.closest("[data-deck-size]");
  if (!preset) return;
  for (const [input, value] of presetValues(preset)) input.value = value;
  form.dispatchEvent(new Event("input"));
});
update();
