// The table's entry point. Rules live on the server: this only sends taps and shows replies.
import "./live.js";
import "./finder.js";
import "./photos.js";
import "./show.js";
import "./awake.js";
import { board, holder, show } from "./board.js";
import { hold, steady } from "./hold.js";
import { notify, pressed, submitterOf, TAP_AGAIN, tap } from "./net.js";
import {
  closeSheet,
  fillSheet,
  isOpen,
  keepSheetUntil,
  present,
  refreshSheet,
  sheet,
} from "./sheets.js";
import { speak } from "./sound.js";

// Only the phone that lay between the players turns its winner screen to face them.
let playedIn;

function markIfPlayedHere() {
  board().classList.toggle("played-here", playedIn === board().dataset.game);
}

async function send(form, button) {
  const post = pressed(form, button);
  const fromSheet = sheet.contains(form);
  const tappedOn = board();
  if (!("over" in tappedOn.dataset) && !post.body.has("choose")) playedIn = tappedOn.dataset.game;
  const request = tap(post);
  // The stream can bring the move before its reply does, or instead of it.
  const moved = new Promise((resolve) =>
    document.addEventListener("board", resolve, { once: true }),
  );
  const answered = fromSheet ? request : Promise.race([request, moved]);
  const settled = Promise.allSettled([answered, steady()]);
  hold(holder, settled);
  if (fromSheet) {
    hold(sheet, settled);
    keepSheetUntil(request);
  }
  notify("");

  const isInDoubt = () => (fromSheet ? isOpen() : tappedOn === board());
  const reply = await request.catch(() => ({ notice: isInDoubt() && TAP_AGAIN }));
  if (reply.device) {
    Object.assign(document.body.dataset, reply.device);
    document.dispatchEvent(new Event("device"));
    if (fromSheet) refreshSheet();
  }
  if (reply.sheet) fillSheet(reply.sheet);
  if (reply.board) {
    if (fromSheet && !reply.sheet) closeSheet();
    const versionWhenAsked = Number(post.body.get("version"));
    show(reply, { askedIn: tappedOn.dataset.game, versionWhenAsked });
  }
  if (form.matches(".guide") && reply.board) {
    if (reply.sheet) present();
    else speak(board().dataset.say); // the guide was in the way
  }
  if (!reply.notice) return;
  notify(reply.notice);
  if (!reply.board) speak(reply.notice);
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  send(event.target, submitterOf(event));
});

function showFaces() {
  const row = board().querySelector("[data-faces-at]");
  if (row) import("./faces.js").then(({ fill }) => fill(row));
}

document.addEventListener("board", markIfPlayedHere);
document.addEventListener("board", showFaces);
showFaces();

// The second half of a double tap on "Start game" lands here.
hold(holder, steady());
