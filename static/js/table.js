// The table's entry point. Rules live on the server: this only sends taps and shows replies.
import "./live.js";
import "./finder.js";
import "./show.js";
import "./awake.js";
import { board, holder, show } from "./board.js";
import { DOUBLE_TAP_MS, hold, pause } from "./hold.js";
import { ask, notify, NOT_ARRIVED } from "./net.js";
import { closeSheet, fillSheet, refreshSheet, sheet } from "./sheets.js";

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  const fromSheet = sheet.contains(form);
  const tappedOn = board();
  const request = ask(url, body);
  // The stream can bring the move before its reply does, or instead of it.
  const moved = new Promise((resolve) => document.addEventListener("board", resolve, { once: true }));
  const settled = Promise.allSettled([fromSheet ? request : Promise.race([request, moved]), pause(DOUBLE_TAP_MS)]);
  hold(holder, settled);
  if (fromSheet) hold(sheet, settled);
  notify("");

  const reply = await request.catch(() => ({ notice: tappedOn === board() && NOT_ARRIVED }));
  if (reply.device) {
    Object.assign(document.body.dataset, reply.device);
    document.dispatchEvent(new Event("device"));
    if (fromSheet) refreshSheet();
  }
  if (reply.sheet) fillSheet(reply.sheet);
  if (reply.board) {
    if (fromSheet) closeSheet();
    show(reply, { mayEnter: button?.matches("[data-enters]"), versionWhenAsked: Number(body.get("version")) });
  }
  if (reply.notice) notify(reply.notice);
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});

// The second half of a double tap on "Start game" lands here.
hold(holder, pause(DOUBLE_TAP_MS));
