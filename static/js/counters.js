// A house rule with a number: its picture switches it, and two buttons step it, so nobody types.
const tiles = [...document.querySelectorAll("[data-counter]")];
const inputOf = (tile) => tile.querySelector("input");
const isOn = (tile) => !["", tile.dataset.none].includes(inputOf(tile).value.trim());

// Where empty means no limit, it lies above the highest number.
function stepped(tile, step) {
  const { none, usual, most } = tile.dataset;
  if (none === "" && !isOn(tile)) return step < 0 ? usual : none;
  const next = Math.max(0, (Number.parseInt(inputOf(tile).value, 10) || 0) + step);
  if (next <= most || step < 0) return next;
  return none === "" ? none : most;
}

function paint() {
  for (const tile of tiles) tile.classList.toggle("on", isOn(tile));
}

for (const tile of tiles) {
  tile.addEventListener("click", (event) => {
    const step = Number(event.target.closest("[data-step]")?.dataset.step);
    if (!step && !event.target.closest("label")) return;
    event.preventDefault(); // or the label would bring up the keyboard
    const { none, usual } = tile.dataset;
    inputOf(tile).value = step ? stepped(tile, step) : isOn(tile) ? none : usual;
    inputOf(tile).dispatchEvent(new Event("input", { bubbles: true }));
  });
}

document.addEventListener("input", paint);
paint();
