// A die that flickers through numbers, and lands on the one it was drawn with.
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE_MS = 500;
const FLICKER_MS = 70;

export function fairNumber(sides) {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  // The last few bytes would favour the low numbers.
  return byte < 256 - (256 % sides) ? 1 + (byte % sides) : fairNumber(sides);
}

// Gives a promise of the landing, or nothing where motion is unwelcome.
export function tumble(die) {
  if (calm.matches) return null;
  const text = die.querySelector("text") ?? {};
  const face = text.textContent;
  const flicker = () => (text.textContent = Math.ceil(Math.random() * 20));
  const timer = setInterval(flicker, FLICKER_MS);
  flicker();
  die.classList.add("tumbling");
  return new Promise((resolve) =>
    setTimeout(() => {
      clearInterval(timer);
      text.textContent = face;
      die.classList.remove("tumbling");
      resolve();
    }, TUMBLE_MS),
  );
}
