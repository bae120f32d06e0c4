// Reads photos in a worker of its own, so that the app goes on meanwhile. Ending that worker is
// the only way to give its memory back.
import { fetchExtras } from "./extras.js";
import { isIos } from "./runner.js";

const EXPECTING_MS = 180_000; // the camera is open
const SILENCE_MS = 180_000; // a worker that ran out of memory may never say so

let worker;
let timer;
let queue = Promise.resolve();
let queued = 0;

function stop() {
  clearTimeout(timer);
  worker?.terminate();
  worker = null;
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

async function wake() {
  clearTimeout(timer);
  if (worker) return true;
  if (!(await fetchExtras("cards", "reader"))) return false;
  worker = new Worker("python/reader-worker.js", { type: "module" });
  worker.postMessage({ start: { isIos } });
  return true;
}

// Gives the reading, or else the name of a trouble that extras.py has the words for.
async function read(photo, onProgress) {
  if (!(await wake())) return { trouble: "unfetched" };
  return new Promise((resolve) => {
    const giveUp = () => resolve({ trouble: "stopped" });
    after(SILENCE_MS, giveUp);
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => {
      if (!data.progress) return resolve(data);
      after(SILENCE_MS, giveUp);
      onProgress(data.progress);
    };
    worker.postMessage({ photo }, [photo.buffer]);
  });
}

async function run(errand, python) {
  if (errand === "wake") {
    if (await wake()) after(EXPECTING_MS, stop);
    return;
  }
  const [job, photo] = errand;
  const { reading, trouble } = await read(photo, (body) => python.ask({ job, body }));
  if (trouble || queued === 1) stop();
  await python.ask({ job, body: reading ?? new ArrayBuffer(0), trouble });
}

export function runErrands(python) {
  python.onErrand = (errand) => {
    queued++;
    queue = queue
      .then(() => run(errand, python))
      .catch(console.error)
      .then(() => queued--);
  };
}
