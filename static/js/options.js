// A set-up form: presets fill in the numbers, and labels follow the names and colours chosen.
const form = document.querySelector("[data-options]");
const SIDES = ["near", "far"];

function presetValues({ dataset }) {
  const sizes = SIDES.map((side) => [form.elements[`${side}-deck_size`], dataset.deckSize]);
  return [...sizes, [form.elements.retreat_limit, dataset.retreatLimit]];
}

// A newly picked deck sets the size. A quick game stays quick.
function fitSize(select) {
  const side = select.name.split("-")[0];
  const { size } = select.selectedOptions[0].dataset;
  const input = form.elements[`${side}-deck_size`];
  const quick = form.querySelector("[data-quick]").dataset;
  const isQuick = input.value === quick.deckSize && form.elements.retreat_limit.value === quick.retreatLimit;
  if (size) input.value = isQuick ? Math.min(size, quick.deckSize) : size;
  form.elements[`${side}-sized_for`].value = select.value;
}

function update() {
  for (const preset of form.querySelectorAll("[data-deck-size]")) {
    const matches = presetValues(preset).every(([input, value]) => input.value.trim() === value);
    preset.setAttribute("aria-pressed", matches);
  }
  SIDES.forEach((side, seat) => {
    const name = form.elements[`${side}-name`];
    const label = form.querySelector(`[name=first][value="${seat}"] + span`);
    if (label) label.textContent = name.value || "?";
    name.closest(".player").className = `player ${form.elements[`${side}-colour`].value}`;
  });
}

if (form) {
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
}
