// Holds this tab's Python. It answers one request at a time, and stores a change before its reply.
import { startPython } from "./python.js";
import { Mirror, read } from "./storage.js";

const FOLDER = "/data";
const MOST_TRIES = 5; // each further one means that another tab has just saved
const TROUBLES = { CompileError: "old", NotOurs: "newer" };

let pyodide;
let mirror;
let bridge;
let root;

class StorageFailed extends Error {}

const stored = (promise) =>
  promise.catch((cause) => {
    throw new StorageFailed(cause?.name === "QuotaExceededError" ? "full" : "refused", { cause });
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
  bridge = pyodide.globals.get("Bridge")(FOLDER, root, pyodide.globals.get("visit"));
}

async function start(address) {
  root = address;
  const [python, contents] = await Promise.all([startPython(), stored(read())]);
  pyodide = python;
  mirror = new Mirror(pyodide.FS, FOLDER);
  open(contents);
  postMessage({ ready: true });
}

async function answer({ method, target, headers: pairs, body }) {
  const headers = Object.fromEntries(pairs);
  const run = () => call("answer", method, target, headers, new Uint8Array(body));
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
    // A page can still be read, and a backup taken, when nothing more can be stored.
    return method === "GET" && reply ? reply : call("refuse", error.message, target, headers);
  }
}

async function handle({ data, ports: [port] }) {
  try {
    if (data.start) await start(data.start);
    else if (data.asked) port.postMessage(await answer(data.asked));
    else pyodide.globals.get("visit").is_storage_kept = data.isKept;
  } catch (error) {
    console.error(error);
    port?.postMessage(null);
    const known =
      error instanceof StorageFailed ? error.message : TROUBLES[error.type ?? error.name];
    postMessage({ trouble: known ?? "broken" });
  }
}

let queue = Promise.resolve();
addEventListener("message", (event) => {
  queue = queue.then(() => handle(event));
});
