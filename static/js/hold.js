// Disables buttons for a moment, so that a double tap makes one move.
export const DOUBLE_TAP_MS = 700; // a small child's two taps can be 600 ms apart
const GLANCE_MS = 300; // another phone's move can put a new button under this player's finger
const holds = new Map();
let usingKeys = false;
let tappedAt = 0; // the tap that opened this page

addEventListener("keydown", () => {
  usingKeys = true;
});
addEventListener("pointerdown", () => {
  usingKeys = false;
});
addEventListener(
  "click",
  () => {
    tappedAt = performance.now();
  },
  true,
);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const afterTheLastTap = () => pause(tappedAt + DOUBLE_TAP_MS - performance.now());

// The wait after a change of screen.
export const steady = () => Promise.all([pause(GLANCE_MS), afterTheLastTap()]);

export async function hold(area, until) {
  const focused = area.contains(document.activeElement) && document.activeElement;
  const entry = holds.get(area) ?? { count: 0 };
  holds.set(area, { count: entry.count + 1, focused: focused || entry.focused });
  settle(area);
  await until;
  holds.get(area).count--;
  settle(area);
}

// Also called when an area's contents have been replaced.
export function settle(area) {
  const { count, focused } = holds.get(area) ?? {};
  const buttons = [...area.querySelectorAll("button:not([data-off])")];
  area.classList.toggle("held", count > 0);
  for (const button of buttons) button.disabled = count > 0;
  const hasFocus = !document.activeElement.matches("body, dialog");
  if (count > 0 || !usingKeys || hasFocus) return;
  const shown = buttons.filter((button) => button.offsetParent);
  const sameIn = (part) => shown.find((button) => button[part] === focused?.[part]);
  (sameIn("value") ?? sameIn("textContent") ?? shown[0])?.focus();
}
