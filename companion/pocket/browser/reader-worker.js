// Runs the photo reader: a Python of its own with NumPy, and the models in ONNX Runtime.
import { openPhoto, release } from "./canvas.js";
import { CARDS_FOLDER, fetchBytes, loadCards, startPython } from "./python.js";
import { turnOffWasmGc } from "./wasm-gc.js";

const TASKS = ["det", "cls", "rec"];

let starting;

async function loadModels() {
  const runtime = await import("./ort.wasm.bundle.min.mjs");
  runtime.env.wasm.numThreads = 1; // more need headers that a plain file host does not send
  runtime.env.logLevel = "error";
  const models = {};
  for (const task of TASKS) {
    const options = { enableCpuMemArena: false, enableMemPattern: false };
    const file = await fetchBytes(`${task}.onnx`);
    models[task] = await runtime.InferenceSession.create(file, options);
    release(file);
  }
  let output; // lasts until the next run
  return async (task, batch, ...shape) => {
    if (output) release(output.data);
    const x = new runtime.Tensor("float32", batch.toJs(), shape);
    [output] = Object.values(await models[task].run({ x }));
    release(x.data);
    return output;
  };
}

async function start({ isIos }) {
  if (isIos) turnOffWasmGc();
  const runModel = await loadModels();
  const pyodide = await startPython("reader.pack");
  await loadCards(pyodide);
  const letters = new TextDecoder().decode(await fetchBytes("letters.txt"));
  return pyodide.pyimport("companion.pocket.reading").PhoneEngine(CARDS_FOLDER, runModel, letters);
}

async function read(file) {
  if (!self.OffscreenCanvas) return { trouble: "old" };
  const photo = await openPhoto(file);
  if (!photo) return { trouble: "unreadable" };
  const engine = await starting;
  const packed = await engine.read(photo, (news) => postMessage({ progress: news.toJs().buffer }));
  const reading = packed.toJs().buffer;
  packed.destroy();
  photo.close();
  return { reading };
}

// ONNX Runtime passes a failure to compile on as text.
const isTooOld = (error) => /CompileError|SIMD/.test(error);

addEventListener("message", async ({ data }) => {
  if (data.start) {
    starting = start(data.start);
    return starting.catch(() => {}); // the first photo tells of it
  }
  try {
    postMessage(await read(data.photo));
  } catch (error) {
    console.error(error);
    postMessage({ trouble: isTooOld(error) ? "old" : "stopped" });
  }
});
