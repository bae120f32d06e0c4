// Disables buttons for a moment, so that a double tap makes one move.
export const DOUBLE_TAP_MS = 300;
const holds = new Map();
let usingKeys = false;

addEventListener("keydown", () => (usingKeys = true));
addEventListener("pointerdown", () => (usingKeys = false));

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
  const active = document.activeElement;
  if (count > 0 || !usingKeys || (active !== document.body && active.matches(":not(dialog)"))) return;
  const shown = buttons.filter((button) => button.offsetParent);
  const sameIn = (part) => shown.find((button) => button[part] === focused?.[part]);
  (sameIn("value") ?? sameIn("textContent") ?? shown[0])?.focus();
}
