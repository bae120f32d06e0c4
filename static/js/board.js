// Swaps the server's fragment in. Sheets and the form's token lie outside it, and are left alone.
import { settle } from "./hold.js";
import { ask } from "./net.js";

export const holder = document.querySelector("#board");
export const board = () => holder.firstElementChild;

export const version = () => Number(board().dataset.version);

// A reply may lead to another game, for as long as this device is still in the one that it asked in.
export function show({ board: html, fingerprint }, { askedIn, versionWhenAsked = 0 } = {}) {
  if (fingerprint === holder.dataset.fingerprint) return;
  const template = document.createElement("template");
  template.innerHTML = html;
  const next = template.content.firstElementChild;
  const previous = board();
  const was = previous.dataset;
  const now = next.dataset;
  const entered = now.game !== was.game;
  const gained = now.version - was.version;
  // Replies can overtake each other. Only a restored backup really goes back in time.
  if (entered ? askedIn !== was.game : gained < 0 && versionWhenAsked <= now.version) return;
  if (entered) history.replaceState(history.state, "", now.game);
  if (now.assets !== was.assets || next.lang !== previous.lang) return location.reload();

  const fresh = entered || gained > 0;
  next.classList.toggle("fresh", fresh);
  holder.prepend(next);
  previous.removeAttribute("data-version");
  holder.dataset.fingerprint = fingerprint;
  document.title = now.title;
  const detail = { fresh, entered, isNext: !entered && gained === 1, previous };
  document.dispatchEvent(new CustomEvent("board", { detail }));
  if (!previous.matches(".curtain")) previous.remove(); // unless the show plays on it
  settle(holder);
  // Someone who opens an old game stays in it, until anyone there taps Rematch.
  const called = !was.rematch || (now.call && now.call !== was.call);
  if (now.rematch && (entered || called)) follow(now.rematch);
}

function follow(url) {
  const isStillNext = () => board().dataset.rematch === url;
  const askedIn = board().dataset.game;
  // An Undo on the way out must not count. A cup's game that was left unfinished has no such field.
  for (const known of holder.querySelectorAll("[name=rematch]")) known.value = "";
  ask(url).then(
    (reply) => reply.board && isStillNext() && show(reply, { askedIn }),
    () => isStillNext() && setTimeout(() => isStillNext() && follow(url), 1000),
  );
}
