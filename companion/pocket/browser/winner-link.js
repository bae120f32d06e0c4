// Reads the fragment that companion/pocket/winner_link.py writes. Anyone may have written it.
const BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const MOST_FALLEN = 9999;

// Its message names one of the page's refusals.
export class Refusal extends Error {}

function need(isTrue, otherwise = "damaged") {
  if (!isTrue) throw new Refusal(otherwise);
}

function bytesOf(letters) {
  const bits = Array.from(letters, (each) => BASE_32.indexOf(each).toString(2).padStart(5, "0"));
  return Uint8Array.from(bits.join("").match(/.{8}/g) ?? [], (byte) => Number.parseInt(byte, 2));
}

// The stream fails on a wrong checksum, and on data that is cut short.
async function inflate(bytes, mostBytes) {
  const reader = new Response(bytes).body
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    need(size <= mostBytes);
    text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}

// A named card's creature, as `number_of` in companion/web/art.py picks it.
function crc32(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

const isCount = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;
const areTexts = (values, { limits }) =>
  values.every((each) => typeof each === "string" && each.length <= limits.text);

function readSide([name, colour, emblem, [title, reason, icon], fallen, stones, golds], known) {
  need(areTexts([name, title, reason], known));
  need(known.colours.includes(colour) && known.emblems.includes(emblem));
  need(known.icons.includes(icon));
  need(stones.length <= known.limits.stones && isCount(fallen, MOST_FALLEN));
  need(fallen >= stones.length && golds.length === stones.length);
  const readStone = (stone, place) => {
    const isNamed = areTexts([stone], known);
    need(isNamed || isCount(stone, known.creatures.length - 1));
    const number = isNamed ? crc32(stone) % known.creatures.length : stone;
    return {
      name: isNamed ? stone : "",
      creature: known.creatures[number],
      isGold: golds[place] === "1",
    };
  };
  return { name, colour, emblem, title, reason, icon, fallen, stones: stones.map(readStone) };
}

// `known` holds the limits, and the drawings that the page has. Throws if the link is not sound.
export async function readLink(fragment, known) {
  need(fragment.length <= known.limits.letters);
  const [, format, letters] = fragment.match(/^([1-9]\d{0,2})\.(.+)$/) ?? [];
  need(format);
  need(Number(format) === known.format, "newer");
  need(/^[A-Z2-7]+$/.test(letters));
  need(window.DecompressionStream, "old");
  const text = await inflate(bytesOf(letters), known.limits.bytes);
  need(!text.includes("<"));
  const [heading, detail, graveyardsTitle, winner, isWhole, written] = JSON.parse(text);
  need(areTexts([heading, detail, graveyardsTitle], known));
  need([0, 1, null].includes(winner) && written.length === 2);
  const sides = written.map((side) => readSide(side, known));
  return { heading, detail, graveyardsTitle, winner: sides[winner], isWhole, sides };
}
