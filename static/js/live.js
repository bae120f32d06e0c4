// Keeps this tab up to date, through locked phones, lost Wi-Fi and restarts.
import { board, holder, show, version } from "./board.js";
import { hold } from "./hold.js";
import { ask, NO_ANSWER, notify, WORDS } from "./net.js";
import { closeSheet } from "./sheets.js";

const SILENCE_MS = 9000; // two missed heartbeats: iOS can show a dead stream as open
const ADVICE_MS = 10000;
const TICK_MS = 1000;
const TIMER_TICKS = 3; // the laptop keeps the time, and looks at it when it is asked
// Six open streams hang a browser. So the newest few tabs stream, and older ones ask.
const MOST_STREAMS = 3;

const status = document.querySelector("#connection");
const tabs = window.BroadcastChannel && new BroadcastChannel("live");
const me = Math.random();
const newerTabs = new Set();
let ticks = 0;
let stream, heardAt, lostAt, polling, refusal, comeBack;

function heard() {
  heardAt = Date.now();
  lostAt = null;
  status.textContent = "";
  markGone(false);
}

// The game was deleted, or its link closed. A restore may yet bring it back.
function markGone(isGone) {
  if (isGone === Boolean(comeBack)) return;
  document.querySelector("#way-home").hidden = !isGone;
  holder.classList.toggle("gone", isGone);
  comeBack = comeBack?.();
  if (!isGone) return;
  closeSheet();
  notify("");
  hold(holder, new Promise((resolve) => (comeBack = resolve)));
}

function lost(since = Date.now()) {
  lostAt ??= since;
  hangUp();
}

function hangUp() {
  stream?.close();
  stream = null;
}

function listen() {
  const versionWhenAsked = version();
  heardAt = Date.now();
  stream = new EventSource(`${board().dataset.stream}?has=${holder.dataset.fingerprint}`);
  stream.addEventListener("beat", heard);
  stream.onerror = () => {
    lost();
    poll(); // a stream cannot say why it was refused
  };
  stream.onmessage = (event) => {
    heard();
    show({ board: event.data, fingerprint: event.lastEventId }, { versionWhenAsked });
    tabs?.postMessage({ moved: board().dataset.game });
  };
}

async function poll() {
  if (polling) return;
  polling = true;
  const versionWhenAsked = version();
  const askedIn = board().dataset.game;
  const shownWhenAsked = holder.dataset.fingerprint;
  const reply = await ask(askedIn).catch(() => ({}));
  polling = false;
  refusal = reply.notice;
  if (reply.gone && askedIn === board().dataset.game) markGone(true);
  if (!reply.board) return lost();
  heard();
  // What has come meanwhile may be newer, as a rematch is, with the same version.
  if (holder.dataset.fingerprint !== shownWhenAsked) return;
  show(reply, { askedIn, versionWhenAsked });
}

function tick() {
  if (document.hidden) return;
  if (stream && Date.now() - heardAt > SILENCE_MS) lost(heardAt);
  if (newerTabs.size >= MOST_STREAMS || !board().dataset.stream) poll();
  else if (!stream) listen();
  else if (board().dataset.timer === "running" && !holder.matches(".held") && ++ticks % TIMER_TICKS === 0) poll();
  if (!lostAt) return;
  const advice = WORDS.stillTrying ?? NO_ANSWER;
  const text = refusal ?? (Date.now() - lostAt >= ADVICE_MS ? advice : WORDS.reconnecting);
  if (status.textContent !== text) status.textContent = text;
}

function begin() {
  hangUp();
  newerTabs.clear();
  lostAt = null;
  tabs?.postMessage({ tab: me, showing: !document.hidden });
  tick();
}

tabs?.addEventListener("message", ({ data }) => {
  if (data.showing) newerTabs.add(data.tab);
  else newerTabs.delete(data.tab);
  if (newerTabs.size < MOST_STREAMS) return;
  hangUp();
  if (data.moved === board().dataset.game && !document.hidden) poll();
});
addEventListener("pagehide", () => {
  hangUp();
  tabs?.postMessage({ tab: me, showing: false });
});
addEventListener("offline", () => lost());
addEventListener("online", begin);
addEventListener("pageshow", (event) => event.persisted && begin());
document.addEventListener("visibilitychange", begin);
document.addEventListener("board", ({ detail }) => detail.entered && begin());
setInterval(tick, TICK_MS);
begin();
