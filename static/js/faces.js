// The faces under "Who plays next?" are not for guests, so they come apart from the shared board.
import { holder } from "./board.js";
import { hold, steady } from "./hold.js";
import { ask } from "./net.js";

const AGAIN_MS = 2000;

export async function fill(row) {
  const reply = await ask(row.dataset.facesAt).catch(() => null);
  if (!row.isConnected) return;
  if (!reply) return setTimeout(fill, AGAIN_MS, row);
  if (!reply.html?.trim()) return;
  row.innerHTML = reply.html;
  hold(holder, steady()); // they may have come under a finger
}
