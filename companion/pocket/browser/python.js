// Starts Pyodide with the app in it. The builder's runtime.py makes the files that this loads.
const NEWLINE = 10;
const here = new URL("./", import.meta.url).href;

const fetchPack = async (name) => new Uint8Array(await (await fetch(here + name)).arrayBuffer());

function unpack(FS, folder, pack) {
  let start = pack.indexOf(NEWLINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

// Where a browser cannot run it, Pyodide only logs that, and waits for ever.
function failureOfWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const made = instantiate(...given);
      made.catch(reject);
      return made;
    };
  });
}

export async function startPython(formSecret) {
  const packs = Promise.all(["libraries.pack", "app.pack"].map(fetchPack));
  const fsInit = async (FS, { sitePackages }) => {
    for (const pack of await packs) unpack(FS, sitePackages, pack);
  };
  const { loadPyodide } = await import("./pyodide.mjs"); // not before wasm-gc.js has had its say
  const failure = failureOfWebAssembly();
  const pyodide = await Promise.race([failure, loadPyodide({ indexURL: here, fsInit })]);
  pyodide.globals.set("form_secret", formSecret);
  // Loading makes many objects, and no garbage.
  pyodide.runPython(`
    import gc
    gc.disable()
    from pathlib import Path
    from companion.pocket.bridge import Bridge
    from companion.pocket.host import TabState
    tab_state = TabState(Path("/tmp/keys"), form_secret)
    gc.freeze()
    gc.enable()
  `);
  return pyodide;
}
