// Keeps one version of the site, and passes the app's requests to the tab that made them.
// A browser stops this worker at any time, so it remembers nothing: an app's address names its tab.
// The builder puts BUILD above this line.
const ROOT = new URL("./", location).href;
const FAMILY = `d20 ${ROOT} `; // two sites on one host share their storage
const CACHE = FAMILY + BUILD.version;
const IN_APP = /^app\/([^/]+)(\/.*)$/;
const LANGUAGE = `${ROOT}language`; // in the cache: the code of the household's
const CATCH_UP_MS = 5000;
const NO_BODY = [204, 304];

const addressOf = (file) => `${ROOT}parts/${file.digest}.bin`;
const markOf = (extra) => `${ROOT}extras/${extra}`; // in the cache, once it has been fetched
const filesOf = (extras) => Object.values(BUILD.files).filter((f) => extras.includes(f.extra));
const sizeOf = (files) => files.reduce((sum, file) => sum + file.size, 0);
const troubleOf = (error) => (error.name === "QuotaExceededError" ? "full" : "download");

async function tellTabs(news) {
  for (const tab of await clients.matchAll({ includeUncontrolled: true })) {
    if (tab.url.startsWith(ROOT)) tab.postMessage(news);
  }
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY));

// A first visit gives its language in this script's address. Earlier versions had only English.
async function language() {
  const noted = await caches.match(LANGUAGE);
  return noted?.text() ?? new URL(location).searchParams.get("language") ?? "en";
}

// A version that is waiting must know too.
async function noteLanguage(code) {
  if (code === (await language())) return;
  for (const name of await ownCaches()) {
    await (await caches.open(name)).put(LANGUAGE, new Response(code));
  }
}

async function download(file, onBytes = () => {}, signal = null) {
  const response = await fetch(addressOf(file), { cache: "no-store", signal });
  const chunks = [];
  const reader = response.body.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    onBytes(next.value.length);
  }
  const packed = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", packed));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== file.digest) throw new Error(`${addressOf(file)} is not what was built`);
  const unpacked = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(await new Response(unpacked).blob(), {
    headers: { "Content-Type": file.type },
  });
}

// Parts that an earlier version or a broken-off visit left are not fetched again.
async function keepAll(extras, onProgress, signal) {
  const cache = await caches.open(CACHE);
  const files = [];
  for (const file of filesOf(extras)) if (!(await cache.match(addressOf(file)))) files.push(file);
  let done = 0;
  const count = (bytes) => {
    done += bytes;
    onProgress(done, sizeOf(files));
  };
  const keep = async (file) => {
    const known = await caches.match(addressOf(file));
    if (known) count(file.size);
    await cache.put(addressOf(file), known ?? (await download(file, count, signal)));
  };
  if (files.length) count(0);
  const failure = (await Promise.allSettled(files.map(keep))).find(({ reason }) => reason);
  if (failure) throw failure.reason;
  for (const extra of extras) if (extra) await cache.put(markOf(extra), new Response());
}

// An extra that worked with no signal must still do so in the new version.
async function keepWhatIsUsed(onProgress, signal) {
  const code = await language();
  const wanted = ["", code]; // the first is what belongs to no extra
  for (const extra of BUILD.extras) if (await caches.match(markOf(extra))) wanted.push(extra);
  await keepAll(wanted, onProgress, signal);
  await (await caches.open(CACHE)).put(LANGUAGE, new Response(code));
}

// Tells the port of its progress, if anything is missing, and then of the outcome.
async function fetchExtras(extras, port) {
  const cancelling = new AbortController();
  port.onmessage = () => cancelling.abort();
  try {
    await keepAll(extras, (done, size) => port.postMessage({ done, size }), cancelling.signal);
    port.postMessage({ outcome: "whole" });
  } catch (error) {
    port.postMessage({ outcome: troubleOf(error) });
  }
}

// The phone may have fetched an extra, or changed its language, while this version waited.
async function takeOver() {
  await keepWhatIsUsed(() => {}, AbortSignal.timeout(CATCH_UP_MS)).catch(() => {});
  if (registration.installing || registration.waiting) return; // one of them is a newer one's
  for (const name of await ownCaches()) if (name !== CACHE) await caches.delete(name);
}

async function ownFile(file) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(addressOf(file));
  if (kept) return kept;
  const response = await download(file); // the browser has dropped it
  await cache.put(addressOf(file), response.clone()).catch(() => {});
  return response;
}

async function ownPage(path, request) {
  if (path !== "index.html") {
    // A winner's link may be in a language that this phone does not have.
    const kept = await caches.match(addressOf(BUILD.files[path]), { cacheName: CACHE });
    return kept ?? fetch(request);
  }
  const inEnglish = BUILD.files[path];
  const file = BUILD.files[`index.${await language()}.html`] ?? inEnglish;
  return ownFile(file).catch(() => ownFile(inEnglish));
}

async function askTab(tab, request, target) {
  const body = await request.arrayBuffer();
  const isPage = request.mode === "navigate";
  const asked = { method: request.method, target, headers: [...request.headers], body, isPage };
  const { port1, port2 } = new MessageChannel();
  const answered = new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  tab.postMessage({ asked }, [port2, body]);
  const reply = await answered;
  port1.close();
  if (!reply) return Response.error();
  const [status, headers, content] = reply;
  const onward = new Headers(headers).get("Location");
  if (onward) return Response.redirect(new URL(onward, request.url), status);
  return new Response(NO_BODY.includes(status) ? null : content, { status, headers });
}

// A browser may bring a frame back at an address of the tab as it was before a reload.
async function handOver(target) {
  const tabs = await clients.matchAll();
  const tab = tabs.find((each) => each.frameType === "top-level"); // the one last used
  return tab ? Response.redirect(`${ROOT}app/${tab.id}${target}`) : Response.error();
}

async function appFile(request, tabId, target) {
  // A link that was opened in a new tab has no Python behind it yet.
  if (request.destination === "document") return Response.redirect(`${ROOT}#${target}`, 303);
  const key = `${ROOT}app${target}`;
  const isStatic = target.startsWith("/static/") && !request.headers.has("Range");
  const kept = isStatic && (await caches.match(key, { cacheName: CACHE }));
  if (kept) return kept;
  const tab = await clients.get(tabId);
  if (!tab) return request.mode === "navigate" ? handOver(target) : Response.error();
  const response = await askTab(tab, request, target);
  if (isStatic && response.headers.get("Cache-Control")?.includes("immutable")) {
    const copy = response.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(key, copy))
      .catch(() => {});
  }
  return response;
}

addEventListener("install", (event) => {
  const failed = async (error) => {
    await tellTabs({ trouble: troubleOf(error) });
    throw error;
  };
  const tell = (done, size) => tellTabs({ progress: done / size });
  event.waitUntil(keepWhatIsUsed(tell).catch(failed));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(skipWaiting());
  if (event.data === "claim") event.waitUntil(clients.claim());
  if (event.data === "who am I") event.ports[0].postMessage(event.source.id);
  if (event.data.language) event.waitUntil(noteLanguage(event.data.language));
  if (event.data.extras) event.waitUntil(fetchExtras(event.data.extras, event.ports[0]));
});

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split("#");
  if (!address.startsWith(ROOT)) return;
  const path = address.slice(ROOT.length);
  const name = path.split("?")[0] || "index.html";
  const file = BUILD.files[name];
  const [, tabId, target] = path.match(IN_APP) ?? [];
  if (file && event.request.mode === "navigate") event.respondWith(ownPage(name, event.request));
  else if (file) event.respondWith(ownFile(file));
  else if (tabId) event.respondWith(appFile(event.request, tabId, target));
});
