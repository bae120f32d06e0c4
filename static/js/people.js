// A seat's colour, face and deck follow the name in it. Without this script the server does the
// same, when the form is sent.
import { DOUBLE_TAP_MS } from "./hold.js";

const seats = [...document.querySelectorAll("[data-seat]")];
const everyone = [...document.querySelectorAll("[data-person]")].map((option) =>
  JSON.parse(option.dataset.person),
);

const fieldOf = (seat, name) => seat.form.elements[`${seat.dataset.seat}-${name}`];
const keyOf = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
const isNamed = (seat, name) => keyOf(fieldOf(seat, "name").value) === keyOf(name);

function valuesOf(person) {
  return { colour: person.colour, emblem: person.emblem, deck: String(person.deck_id ?? "") };
}

// What was chosen by hand stays, unless a face was tapped: that brings the whole person.
function follow(seat, { whole = false } = {}) {
  const shown = JSON.parse(fieldOf(seat, "shown").value);
  const person =
    everyone.find(({ name }) => isNamed(seat, name)) ?? JSON.parse(seat.dataset.newcomer);
  const drawn = valuesOf(shown);
  const deckBefore = fieldOf(seat, "deck")?.value;
  for (const [name, value] of Object.entries(valuesOf(person))) {
    const field = fieldOf(seat, name);
    if (field && (whole || field.value === drawn[name])) field.value = value;
  }
  fieldOf(seat, "shown").value = JSON.stringify(person);
  const deck = fieldOf(seat, "deck");
  if (deck?.selectedIndex < 0) deck.value = ""; // an emptied deck is not on offer
  if (deck && deck.value !== deckBefore)
    deck.dispatchEvent(new Event("brought", { bubbles: true }));
}

function markFaces(seat) {
  const rival = seats.find((each) => each !== seat);
  for (const face of seat.querySelectorAll("[data-pick]")) {
    face.setAttribute("aria-current", isNamed(seat, face.dataset.pick));
    face.hidden = isNamed(rival, face.dataset.pick);
  }
}

for (const seat of seats) {
  const name = fieldOf(seat, "name");
  name.addEventListener("input", () => {
    follow(seat);
    seats.forEach(markFaces);
  });
  seat.addEventListener("click", (event) => {
    const face = event.target.closest("[data-pick]");
    if (!face) return;
    event.preventDefault();
    name.value = face.dataset.pick;
    follow(seat, { whole: true });
    name.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// The faces wear the chosen colour, and an empty name shows what the person will be called.
document.addEventListener("input", ({ target }) => {
  const panel = target.closest(".player");
  const colour = panel?.querySelector(".swatches :checked")?.value;
  if (!colour) return;
  panel.className = `player ${colour}`;
  const name = panel.querySelector("[data-nickname]");
  const animal = panel.querySelector(".emblems :checked + span")?.getAttribute("aria-label");
  if (name && animal) name.placeholder = `${colour[0].toUpperCase()}${colour.slice(1)} ${animal}`;
});

// The second half of a double tap on Home must not pick anyone. The page's clock began at the first.
for (const button of document.querySelectorAll("[data-picker] button")) {
  button.disabled = performance.now() < DOUBLE_TAP_MS;
  setTimeout(() => button.removeAttribute("disabled"), DOUBLE_TAP_MS - performance.now());
}
