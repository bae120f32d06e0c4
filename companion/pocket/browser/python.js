// Starts Pyodide with the app's code in it. The builder's runtime.py makes the files that this loads.
const NEWLINE = 10;
const here = new URL("./", import.meta.url).href;
let librariesFolder;

export const CARDS_FOLDER = "/cards";
export const fetchBytes = async (name) =>
  new Uint8Array(await (await fetch(here + name)).arrayBuffer());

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

export async function startPython(...morePacks) {
  const packs = Promise.all(["libraries.pack", "app.pack", ...morePacks].map(fetchBytes));
  const fsInit = async (FS, { sitePackages }) => {
    librariesFolder = sitePackages;
    for (const pack of await packs) unpack(FS, sitePackages, pack);
  };
  const { loadPyodide } = await import("./pyodide.mjs"); // not before wasm-gc.js has had its say
  const failure = failureOfWebAssembly();
  return Promise.race([failure, loadPyodide({ indexURL: here, fsInit })]);
}

// A language's sentences, by its code.
export async function loadLanguage({ FS }, code) {
  unpack(FS, librariesFolder, await fetchBytes(`${code}.pack`));
}

// The catalogue, and the libraries that search it and read lists.
export async function loadCards(pyodide) {
  const { FS } = pyodide;
  if (FS.analyzePath(CARDS_FOLDER).exists) return;
  const [pack, cards] = await Promise.all(["cards.pack", "catalogue.sqlite3"].map(fetchBytes));
  unpack(FS, librariesFolder, pack);
  FS.mkdir(CARDS_FOLDER);
  FS.writeFile(`${CARDS_FOLDER}/catalogue.sqlite3`, cards, { canOwn: true });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}
