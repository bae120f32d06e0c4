// Sheets slide over the table. Each is also a page of its own, for a browser without JavaScript.
import { board, holder } from "./board.js";
import { DOUBLE_TAP_MS, hold, pause, settle } from "./hold.js";
import { ask, NO_ANSWER, notify } from "./net.js";

export const sheet = document.querySelector("#sheet");
export const isOpen = () => sheet.hasAttribute("open");
let shownUrl;
let openedAt;
let isKept = false;
// Replies can overtake each other, so only the last request of each kind counts.
let lastOpening = 0;
let lastRefresh = 0;
let isOnStep = history.state?.sheet;

const hasEndedSince = (before) => "over" in board().dataset && !("over" in before.dataset);

export function fillSheet(html) {
  isKept = false;
  sheet.innerHTML = html;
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
  if (sheet.open) hold(holder, pause(DOUBLE_TAP_MS)); // the table's buttons lie under ✕
  shownUrl = null;
  sheet.close();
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
  if (sheet.open && sheet.querySelector("[data-live]")) refreshSheet();
}

export async function openSheet(url) {
  const before = board();
  const wasOpen = sheet.open;
  const mine = ++lastOpening;
  const reply = await ask(url).catch(() => ({ notice: NO_ANSWER }));
  if (mine !== lastOpening || (wasOpen && !sheet.open)) return;
  if (hasEndedSince(before) || before.dataset.game !== board().dataset.game) return;
  if (!reply.sheet) return notify(reply.notice);
  shownUrl = url;
  openedAt = Date.now();
  fillSheet(reply.sheet);
  if (!sheet.open) sheet.showModal();
  if (!isOnStep) history.pushState({ sheet: true }, "");
  isOnStep = true;
  hold(sheet, pause(DOUBLE_TAP_MS));
  if (before !== board()) refreshIfLive();
}

// All sheets share one step in the history. With none open, Back passes straight through it.
addEventListener("popstate", ({ state }) => {
  history.replaceState(state, "", board().dataset.game); // a rematch may have begun since
  if (sheet.open) closeSheet();
  else if (isOnStep && !state?.sheet) history.back();
  isOnStep = state?.sheet;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet], a[data-close]");
  const onBackdrop = event.target === sheet && event.offsetY < 0;
  if (link) event.preventDefault();
  if (link?.matches("[data-sheet]")) openSheet(link.href);
  else if (link || (onBackdrop && Date.now() - openedAt > DOUBLE_TAP_MS)) closeSheet();
});

document.addEventListener("board", ({ detail }) => {
  if (detail.entered || hasEndedSince(detail.previous)) closeSheet();
  else refreshIfLive();
});
