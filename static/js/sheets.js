// Sheets slide over the table. Each is also a page of its own, for a browser without JavaScript.
import { sayOpening } from "./aloud.js";
import { board, holder } from "./board.js";
import { hold, settle, steady } from "./hold.js";
import { ask, NO_ANSWER, notify } from "./net.js";

export const sheet = document.querySelector("#sheet");
export const isOpen = () => sheet.hasAttribute("open");
let shownUrl;
let opener;
let isKept = false;
// Replies can overtake each other, so only the last request of each kind counts.
let lastOpening = 0;
let lastRefresh = 0;
let isOnStep = history.state?.sheet;

const hasEndedSince = (before) => "over" in board().dataset && !("over" in before.dataset);

export function fillSheet(html) {
  isKept = false;
  sheet.innerHTML = html;
  const isUpright = board().matches("[data-over]:not(.played-here)");
  const heldBy = sheet.querySelector("[data-holder]")?.dataset.holder ?? "";
  sheet.dataset.heldBy = isUpright ? "" : heldBy;
  settle(sheet);
  const problem = sheet.querySelector(".problem");
  if (!problem) return;
  problem.tabIndex = -1; // with the focus on a button, a second Enter would press it
  (sheet.querySelector("[aria-invalid]") ?? problem).focus();
  problem.scrollIntoView({ block: "center" });
}

// Drawn afresh, its button would make a new move where the player means to repeat this one.
export function keepSheetUntil(answered) {
  isKept = true;
  answered.then(
    () => {
      isKept = false;
    },
    () => {},
  );
}

export function closeSheet() {
  shownUrl = null;
  if (!isOpen()) return;
  sheet.removeAttribute("open");
  holder.inert = false;
  opener?.focus();
  hold(holder, steady()); // the table's buttons lie under Close
}

export function present() {
  if (!isOpen()) opener = document.activeElement;
  sheet.setAttribute("open", "");
  holder.inert = true;
  if (!sheet.contains(document.activeElement)) sheet.focus();
  hold(sheet, steady());
  sayOpening(sheet);
}

export async function refreshSheet() {
  const url = shownUrl;
  const mine = ++lastRefresh;
  const reply = url ? await ask(url).catch(() => ({})) : {};
  if (isKept || url !== shownUrl || mine !== lastRefresh) return;
  if (reply.board) {
    closeSheet(); // it no longer fits the game
    notify(reply.notice);
  } else if (reply.sheet) {
    const { scrollTop } = sheet.querySelector(".paper");
    fillSheet(reply.sheet);
    sheet.querySelector(".paper").scrollTop = scrollTop;
  }
}

// Only sheets with nothing to type in are marked live, so no field is ever wiped.
function refreshIfLive() {
  if (isOpen() && sheet.querySelector("[data-live]")) refreshSheet();
}

async function openSheet(url) {
  const before = board();
  const wasOpen = isOpen();
  const mine = ++lastOpening;
  const reply = await ask(url).catch(() => ({ notice: NO_ANSWER }));
  if (mine !== lastOpening || (wasOpen && !isOpen())) return;
  if (hasEndedSince(before) || before.dataset.game !== board().dataset.game) return;
  if (!reply.sheet) return notify(reply.notice);
  shownUrl = url;
  fillSheet(reply.sheet);
  present();
  if (!isOnStep) history.pushState({ sheet: true }, "");
  isOnStep = true;
  if (before !== board()) refreshIfLive();
}

// All sheets share one step in the history. With none open, Back passes straight through it.
addEventListener("popstate", ({ state }) => {
  history.replaceState(state, "", board().dataset.game); // a rematch may have begun since
  if (isOpen()) dismiss();
  else if (isOnStep && !state?.sheet) history.back();
  isOnStep = state?.sheet;
});

// However the guide is closed, the server must hear of it, or a reload would bring it back.
function dismiss() {
  const skip = sheet.querySelector("[data-skip]");
  if (skip) skip.click();
  else closeSheet();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet], [data-close]");
  const onBackdrop = event.target.matches(".backdrop") && !sheet.matches(".held");
  if (link) event.preventDefault();
  if (link?.matches("[data-sheet]")) openSheet(link.href);
  else if (link || onBackdrop) dismiss();
});

// The keyboard never turns round.
sheet.addEventListener("focusin", ({ target }) => {
  if (target.matches("[type=text], [type=search]")) sheet.dataset.heldBy = "";
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && dismiss());

document.addEventListener("board", ({ detail }) => {
  const isGuideLate = detail.fresh && sheet.querySelector(".guide");
  if (detail.entered || isGuideLate || hasEndedSince(detail.previous)) closeSheet();
  else refreshIfLive();
});

if (isOpen()) present(); // a first game comes with its guide
