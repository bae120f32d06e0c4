// Fills the winner page from its link. The drawings and the sentences are in the template.
import { Refusal, readLink } from "./winner-link.js";

const main = document.querySelector("main");
const known = JSON.parse(document.querySelector("#known").textContent);

// A copy of a template, with text in its blanks.
function copyOf(id, texts = {}) {
  const copy = document.getElementById(id).content.cloneNode(true);
  for (const blank of copy.querySelectorAll("[data-text]")) {
    blank.textContent = texts[blank.dataset.text];
  }
  return copy;
}

function fill(copy, slot, ...parts) {
  copy.querySelector(`[data-slot="${slot}"]`).replaceWith(...parts);
}

function forPlayer(id, side) {
  const copy = copyOf(id, side);
  for (const part of copy.querySelectorAll(".anyone")) {
    part.classList.replace("anyone", side.colour);
  }
  copy.querySelector('[href="#face-anyone"]').setAttribute("href", `#face-${side.emblem}`);
  return copy;
}

function award(side) {
  const copy = forPlayer("honour", side);
  copy.querySelector('[href="#icon-any"]').setAttribute("href", `#icon-${side.icon}`);
  return copy;
}

function stone({ name, creature: [colour, top, body], isGold }) {
  const copy = copyOf(isGold ? "gold-grave" : "grave", { name });
  const crest = copy.querySelector('[href^="#top-"]');
  crest.setAttribute("href", `#top-${top}`);
  crest.parentNode.setAttribute("fill", `var(--${colour})`);
  copy.querySelector('[href^="#body-"]').setAttribute("href", `#body-${body}`);
  return copy;
}

function hill(side) {
  const copy = forPlayer("hill", side);
  copy.querySelector(".stones").append(...side.stones.map(stone));
  copy.querySelector(side.stones.length ? "p" : ".stones").remove();
  return copy;
}

function result(game) {
  const copy = copyOf("result", game);
  const crowned = game.winner ? [game.winner] : game.sides;
  if (game.winner) copy.querySelector(".ending").classList.replace("purple", game.winner.colour);
  if (game.isWhole) copy.querySelector("[data-shortened]").remove();
  fill(copy, "crowned", ...crowned.map((side) => forPlayer("crowned", side)));
  fill(copy, "awards", ...game.sides.map(award));
  fill(copy, "hills", ...game.sides.map(hill));
  return copy;
}

const refusal = (error) => copyOf(error instanceof Refusal ? error.message : "damaged");

async function show() {
  const { hash } = location;
  const page = await readLink(hash.slice(1), known).then(result).catch(refusal);
  if (hash !== location.hash) return; // another link came meanwhile
  main.replaceChildren(page);
  document.title = main.querySelector("h1").textContent;
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
