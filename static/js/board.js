// Swaps the server's fragment in. Sheets and the form's token lie outside it, and are left alone.
import { settle } from "./hold.js";
import { ask } from "./net.js";

export const holder = document.querySelector("#board");
export const board = () => holder.firstElementChild;

export const version = () => Number(board().dataset.version);

export function show({ board: html, stamp }, { mayEnter = false, versionWhenAsked = 0 } = {}) {
  if (stamp === holder.dataset.stamp) return;
  const template = document.createElement("template");
  template.innerHTML = html;
  const next = template.content.firstElementChild;
  const previous = board();
  const was = previous.dataset;
  const now = next.dataset;
  const entered = now.game !== was.game;
  const gained = now.version - was.version;
  // Replies can overtake each other. Only a restored backup really goes back in time.
  if (entered ? !mayEnter : gained < 0 && versionWhenAsked <= now.version) return;
  if (entered) history.replaceState(null, "", now.game);
  if (now.assets !== was.assets) return location.reload();

  const fresh = entered || gained > 0;
  next.classList.toggle("fresh", fresh);
  holder.replaceChildren(next);
  holder.dataset.stamp = stamp;
  settle(holder);
  document.dispatchEvent(new CustomEvent("board", { detail: { fresh, entered, previous } }));
  // Someone who opens an old game stays in it, until anyone there taps Rematch.
  const called = now.rematch !== was.rematch || (now.call && now.call !== was.call);
  if (now.rematch && (entered || called)) follow(now.rematch);
}

function follow(url) {
  const isStillNext = () => board().dataset.rematch === url;
  ask(url).then(
    (reply) => reply.board && show(reply, { mayEnter: isStillNext() }),
    () => isStillNext() && setTimeout(follow, 1000, url),
  );
}
