// WebAssembly's garbage collection crashes Safari on iOS from 18.3.1 (WebKit bug 293113).
// Pyodide has two small helpers that use it, and does without each one that will not compile.
const HELPERS = ["trampoline_call", "JsvError_Check"]; // a name that each exports
const MOST_HELPER_BYTES = 10000; // Python itself, which is far larger, imports those names

function refuseIfHelper(bytes) {
  if (bytes.byteLength > MOST_HELPER_BYTES) return;
  const text = new TextDecoder().decode(bytes);
  if (HELPERS.some((name) => text.includes(name))) {
    throw new WebAssembly.CompileError("wasm-gc is turned off on this device");
  }
}

// Call this before Pyodide is imported, which compiles the first helper at once.
export function turnOffWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes, ...rest) => {
    refuseIfHelper(bytes);
    return compile(bytes, ...rest);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes, ...rest]) {
      refuseIfHelper(bytes);
      return new Module(bytes, ...rest);
    },
  });
}
