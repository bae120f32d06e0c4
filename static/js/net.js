// Talking to the server, and telling the player when that fails.
export const WORDS = document.documentElement.dataset;
export const NO_ANSWER = WORDS.noAnswer;
export const TAP_AGAIN = WORDS.tapAgain; // the tap may well have arrived, with only its reply lost
const PATIENCE_MS = 6000;
const NOTICE_MS = 6000;
let noticeTimer;

export async function request(url, body, headers) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers,
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  if ([502, 504].includes(response.status)) throw new Error("A proxy got no answer");
  return response;
}

export async function ask(url, body, mayRetry = true) {
  const reply = await (await request(url, body, { "X-Requested-With": "fetch" })).json();
  if (!(reply.csrf && mayRetry)) return reply;
  for (const input of document.getElementsByName("csrf_token")) input.value = reply.csrf;
  body.set("csrf_token", reply.csrf);
  return ask(url, body, false);
}

// iOS before 15.4 does not say which button sent a form. Enter clicks one too.
let lastClicked;
addEventListener(
  "click",
  ({ target, x, y }) => {
    lastClicked = target.closest("button");
    sessionStorage.finger = JSON.stringify([x, y, Date.now()]); // for the next page
  },
  true,
);

export const submitterOf = ({ target }) => (lastClicked?.form === target ? lastClicked : null);

export function pressed(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  return { url: url ?? location.pathname + location.search, body };
}

// A tap keeps its id until the server has answered.
export function idOf({ url, body }) {
  const fields = [...body].filter(([name]) => name !== "tap" && name !== "csrf_token");
  const key = `tap ${url} ${JSON.stringify(fields)}`;
  sessionStorage[key] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  return sessionStorage[key];
}

const unanswered = () => Object.keys(sessionStorage).filter((key) => key.startsWith("tap "));

function forget(keys) {
  for (const key of keys) sessionStorage.removeItem(key);
}

// A new page is an answer too. Going back or reloading is not.
const arrival = performance.getEntriesByType("navigation")[0]?.type;
if (arrival !== "back_forward" && arrival !== "reload") forget(unanswered());

export async function tap(post, send = ask) {
  post.body.set("tap", idOf(post));
  const sentSoFar = unanswered();
  const reply = await send(post.url, post.body);
  forget(sentSoFar);
  return reply;
}

export function notify(text) {
  document.querySelector("#notice").textContent = text;
  // An open sheet covers the toast, so it gets a copy. That lasts until the sheet is drawn again.
  const inSheet = document.querySelector("dialog[open] .note[role=alert]");
  if (inSheet && text) Object.assign(inSheet, { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}
