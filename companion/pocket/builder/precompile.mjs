// Runs precompile.py in Pyodide, because bytecode fits only the Python that made it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [work, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(work, "pyodide", "pyodide.mjs")));
  const env = {
    PYTHONHASHSEED: "0", // the same source gives the same site, which no phone fetches again
    PYTHONNODEBUGRANGES: "1", // columns for tracebacks are a fifth of the bytecode
  };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/work", work);
  pyodide.runPython(readFileSync(script, "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
