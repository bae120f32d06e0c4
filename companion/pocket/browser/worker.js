// Holds this tab's Python. It answers each of runner.js's messages, and stores a change first.
import { fetchBytes, loadCards, loadLanguage, startPython } from "./python.js";
import { Mirror, read } from "./storage.js";
import { turnOffWasmGc } from "./wasm-gc.js";
import { StorageHung, setPatience } from "./watchdog.js";

const FOLDER = "/data";
const MOST_TRIES = 5; // each further one means that another tab has just saved
const TROUBLES = { CompileError: "old", NotOurs: "newer" };

let pyodide;
let mirror;
let bridge;
let root;
let tabState;
let extras;
let errands; // for the photo reader, from the latest request

class StorageFailed extends Error {}

function reasonFor(cause) {
  if (cause instanceof StorageHung) return "hung";
  return cause?.name === "QuotaExceededError" ? "full" : "refused";
}

const stored = (promise) =>
  promise.catch((cause) => {
    throw new StorageFailed(reasonFor(cause), { cause });
  });

function call(method, ...given) {
  const converted = given.map((each) => pyodide.toPy(each));
  const result = bridge[method](...converted);
  const reply = result.toJs();
  for (const proxy of [result, ...converted]) proxy.destroy?.();
  return reply;
}

function open(contents) {
  bridge?.close();
  bridge?.destroy();
  bridge = null;
  mirror.fill(contents);
  bridge = pyodide.globals.get("Bridge")(FOLDER, root, tabState);
}

async function startApp({ formSecret, language }) {
  const [python, megabytes] = await Promise.all([startPython(), fetchBytes("megabytes.txt")]);
  pyodide = python;
  // It spares the first request a second try.
  if (language !== "en") await loadLanguage(pyodide, language).catch(console.error);
  pyodide.globals.set("megabytes", Number(new TextDecoder().decode(megabytes)));
  pyodide.globals.set("form_secret", formSecret);
  pyodide.globals.set("language", language);
  // Loading makes many objects, and no garbage.
  pyodide.runPython(`
    import gc, sys
    gc.disable()
    from pathlib import Path
    from companion.pocket.bridge import Bridge
    from companion.pocket.host import TabState
    tab_state = TabState(Path("/tmp/keys"), form_secret, megabytes, language)
    sys.meta_path.append(tab_state.catalogue)
    gc.freeze()
    gc.enable()
  `);
  tabState = pyodide.globals.get("tab_state");
  extras = tabState.extras;
  errands = tabState.reader.errands;
}

async function start(given) {
  root = given.root;
  setPatience(given.restarts);
  if (given.isIos) turnOffWasmGc();
  const [, contents] = await Promise.all([startApp(given), stored(read())]);
  mirror = new Mirror(pyodide.FS, FOLDER);
  open(contents);
}

// Gives null if a new worker should try.
async function answer({ method, target = "/", headers: pairs = [], body, job, trouble }, isRepeat) {
  const headers = Object.fromEntries(pairs);
  const run = job
    ? () => call("hear", job, trouble ?? new Uint8Array(body))
    : () => call("answer", method, target, headers, new Uint8Array(body));
  let reply;
  try {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (!(await stored(mirror.isCurrent()))) open(await stored(read()));
      reply = run();
      if (await stored(mirror.save())) return reply;
    }
    throw new StorageFailed("refused");
  } catch (error) {
    if (!(error instanceof StorageFailed)) throw error;
    const reason = error.message;
    if (reason === "hung") return null; // it may yet be stored, so nobody can be told that it was not
    // A page can still be read, and a backup taken, when nothing more can be stored.
    if (method === "GET" && reply) return reply;
    if (reason === "refused" && !isRepeat) return null;
    errands.clear();
    return call("refuse", reason, target, headers);
  }
}

// The contents are handed over and not copied, since a backup is large.
async function handle({ asked, isRepeat, isStorageKept }) {
  tabState.is_storage_kept = isStorageKept;
  const { fetched = {} } = asked;
  extras.tried = Object.keys(fetched);
  for (const [name, isHere] of Object.entries(fetched)) {
    const load = name === "cards" ? loadCards : loadLanguage;
    if (isHere) await load(pyodide, name).catch(console.error);
  }
  try {
    const reply = await answer(asked, isRepeat);
    if (!reply) return postMessage({ unanswered: asked }, [asked.body]);
    const [status, headers, content] = reply;
    postMessage({ reply: [status, headers, content], errands: errands.toJs() }, [content.buffer]);
  } catch (error) {
    if (error.type !== "ExtraWanted") throw error;
    postMessage({ wanted: extras.wanted, unanswered: asked }, [asked.body]);
  }
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.asked) return await handle(data);
    await start(data.start);
    postMessage({ isReady: true });
  } catch (error) {
    console.error(error);
    const known =
      error instanceof StorageFailed ? error.message : TROUBLES[error.type ?? error.name];
    postMessage({ trouble: known ?? "broken" });
  }
});
