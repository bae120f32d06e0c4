// Sheets slide over the table. Each is also a page of its own, for a browser without JavaScript.
import { holder } from "./board.js";
import { DOUBLE_TAP_MS, hold, pause, settle } from "./hold.js";
import { ask, notify, NO_ANSWER } from "./net.js";

export const sheet = document.querySelector("#sheet");
let shownUrl, openedAt;

export function fillSheet(html) {
  sheet.innerHTML = html;
  settle(sheet);
  sheet.querySelector("[aria-invalid]")?.focus();
  sheet.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
}

export function closeSheet() {
  if (sheet.open) hold(holder, pause(DOUBLE_TAP_MS)); // the table's buttons lie under ✕
  shownUrl = null;
  sheet.close();
}

export async function refreshSheet() {
  const url = shownUrl;
  const reply = await ask(url).catch(() => ({}));
  if (!reply.sheet || url !== shownUrl) return;
  const { scrollTop } = sheet.querySelector(".paper");
  fillSheet(reply.sheet);
  sheet.querySelector(".paper").scrollTop = scrollTop;
}

export async function openSheet(url) {
  const reply = await ask(url).catch(() => ({ notice: NO_ANSWER }));
  if (!reply.sheet) return notify(reply.notice);
  shownUrl = url;
  openedAt = Date.now();
  fillSheet(reply.sheet);
  if (!sheet.open) sheet.showModal();
  hold(sheet, pause(DOUBLE_TAP_MS));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet], a[data-close]");
  const onBackdrop = event.target === sheet && event.offsetY < 0;
  if (link) event.preventDefault();
  if (link?.matches("[data-sheet]")) openSheet(link.href);
  else if (link || (onBackdrop && Date.now() - openedAt > DOUBLE_TAP_MS)) closeSheet();
});

// Only sheets with nothing to type in are marked live, so no field is ever wiped.
document.addEventListener("board", ({ detail }) => {
  if (detail.entered) closeSheet();
  else if (sheet.open && sheet.querySelector("[data-live]")) refreshSheet();
});
