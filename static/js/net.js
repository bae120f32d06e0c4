// Talking to the server, and telling the player when that fails.
export const PATIENCE_MS = 6000;
export const NO_ANSWER = "The laptop did not answer. Is it awake?";
export const NOT_ARRIVED = "That tap did not arrive. Tap again: it will not count twice.";
const NOTICE_MS = 6000;
let noticeTimer;

export async function ask(url, body, mayRetry = true) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Requested-With": "fetch" },
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  const reply = await response.json();
  if (!(reply.csrf && mayRetry)) return reply;
  for (const input of document.getElementsByName("csrf_token")) input.value = reply.csrf;
  body.set("csrf_token", reply.csrf);
  return ask(url, body, false);
}

export function notify(text) {
  document.querySelector("#notice").textContent = text;
  // An open sheet covers the toast, so it gets a copy.
  const inSheet = document.querySelector("dialog[open] .note[role=alert]");
  if (inSheet) Object.assign(inSheet, { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}
