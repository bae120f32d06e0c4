// Asks for the robot's turn, once the child has seen and heard their own. It posts the robot's
// button without clicking it, since a click would count as the child's tap.
import { board, holder, show, version } from "./board.js";
import { pause } from "./hold.js";
import { notify, pressed, tap } from "./net.js";
import { isOpen } from "./sheets.js";

const MOMENT_MS = 900;
const MOVING_CARDS_MS = 4000; // after a retreat, the child has a card to put away and one to flip
const LONGEST_SPEECH_MS = 9000; // a voice can get stuck
const LOOK_MS = 100;
const RETRY_MS = 1500;

const robotSeat = board().dataset.robotSeat;

const isBusy = () => document.hidden || isOpen() || holder.matches(".held");

// Gives false if the board has changed meanwhile.
async function hasHadAMoment(button) {
  const moment = board().querySelector(".cue.first") ? MOVING_CARDS_MS : MOMENT_MS;
  let waited = 0;
  while (button.isConnected) {
    await pause(LOOK_MS);
    waited = isBusy() ? 0 : waited + LOOK_MS;
    const enough = window.speechSynthesis?.speaking ? LONGEST_SPEECH_MS : moment;
    if (waited >= enough) return button.isConnected;
  }
  return false;
}

async function takeTurn() {
  const button = board().querySelector("[data-robot]");
  while (button && (await hasHadAMoment(button))) {
    const asked = { askedIn: board().dataset.game, versionWhenAsked: version() };
    const reply = await tap(pressed(button.form, button)).catch(() => null);
    if (reply) {
      if (reply.board) show(reply, asked);
      if (reply.notice) notify(reply.notice);
      return;
    }
    await pause(RETRY_MS); // it goes again with the same id, so it counts once
  }
}

document.addEventListener("board", () => {
  // In a game between two people, this device sits as it has chosen to.
  if (board().dataset.robotSeat !== robotSeat) location.reload();
  else takeTurn();
});
takeTurn();
