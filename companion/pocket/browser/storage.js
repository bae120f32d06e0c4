// Python's data folder, mirrored in IndexedDB. A save writes only the blocks that have changed.
//
// Each save is one transaction, with a new stamp. It goes through only if the stamp before it is
// the one that this tab knows, so two tabs never overwrite each other.
import { StorageHung, watched } from "./watchdog.js";

const NAME = `d20 ${new URL("../", import.meta.url).pathname}`;
const BLOCK = 32768;
const NOTHING = { stamp: "", files: {} };
const isScratch = (path) => path.endsWith("-shm"); // SQLite makes it again from the log

let connection;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const finish = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The save was broken off"));
  });

async function begin(mode, mayRetry = true) {
  try {
    if (!connection) {
      const opening = indexedDB.open(NAME, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("folder");
      connection = await watched(outcome(opening));
      connection.onversionchange = ({ target }) => target.close();
    }
    return connection.transaction("folder", mode, { durability: "strict" }).objectStore("folder");
  } catch (error) {
    connection = null; // Safari closes it while a tab sleeps
    if (mayRetry && !(error instanceof StorageHung)) return begin(mode, false);
    throw error;
  }
}

const listingIn = async (store) => (await watched(outcome(store.get("listing")))) ?? NOTHING;
const blocksOf = (path, from = 0) => IDBKeyRange.bound([path, from], [path, Infinity]);
const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

export async function read() {
  const store = await begin("readonly");
  const { stamp, files } = await listingIn(store);
  const reading = Object.entries(files).map(async ([path, { size, written }]) => {
    const content = new Uint8Array(size);
    for (const [index, block] of (await outcome(store.getAll(blocksOf(path)))).entries()) {
      content.set(block.subarray(0, size - index * BLOCK), index * BLOCK);
    }
    return { path, content, written };
  });
  return { stamp, files: await watched(Promise.all(reading), sizeOf(Object.values(files))) };
}

export class Mirror {
  #FS;
  #folder;
  #stamp = null; // of the stored data that the folder began as. Null if it holds anything else.
  #saved = new Map(); // each path's node and size
  #written = new WeakMap(); // each node's blocks, since the last save

  constructor(FS, folder) {
    this.#FS = FS;
    this.#folder = folder;
    const write = FS.write;
    FS.write = (stream, buffer, offset, length, position, ...rest) => {
      const count = write(stream, buffer, offset, length, position, ...rest);
      const start = position ?? stream.position - count;
      const blocks = this.#written.get(stream.node) ?? new Set();
      for (let at = Math.floor(start / BLOCK); at * BLOCK < start + count; at++) blocks.add(at);
      this.#written.set(stream.node, blocks);
      return count;
    };
  }

  async isCurrent() {
    return this.#stamp === (await listingIn(await begin("readonly"))).stamp;
  }

  // Python must have closed its files.
  fill({ stamp, files }) {
    const FS = this.#FS;
    FS.mkdirTree(this.#folder);
    for (const [path] of this.#walk()) FS.unlink(path);
    for (const { path, content, written } of files) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, content, { canOwn: true });
      FS.utime(path, written, written);
    }
    this.#settle(stamp, this.#look());
  }

  // False if another tab has saved first. After that, or an error, the folder must be filled again.
  async save() {
    const now = this.#look();
    const changed = [...now].filter(([path, file]) => this.#hasChanged(path, file));
    const gone = [...this.#saved.keys()].filter((path) => !now.has(path));
    if (!changed.length && !gone.length) return true;
    const known = this.#stamp;
    this.#stamp = null;
    const store = await begin("readwrite");
    if ((await listingIn(store)).stamp !== known) return false;
    const stamp = crypto.randomUUID();
    const files = [...now].map(([path, { node, size }]) => [path, { size, written: node.mtime }]);
    let bytes = sizeOf(gone.map((path) => this.#saved.get(path)));
    try {
      for (const path of gone) store.delete(blocksOf(path));
      for (const [path, file] of changed) bytes += this.#put(store, path, file);
      store.put({ stamp, files: Object.fromEntries(files) }, "listing");
      store.transaction.commit();
    } catch (error) {
      store.transaction.abort();
      throw error;
    }
    await watched(finish(store.transaction), bytes);
    this.#settle(stamp, now);
    return true;
  }

  #hasChanged(path, { node, size }) {
    const was = this.#saved.get(path);
    return was?.node !== node || was.size !== size || this.#written.has(node);
  }

  // Gives the number of bytes that it writes and deletes.
  #put(store, path, { node, size }) {
    const was = this.#saved.get(path);
    const count = Math.ceil(size / BLOCK);
    const firstNew = was?.node === node ? Math.floor(was.size / BLOCK) : 0;
    const isResized = was?.node !== node || was.size !== size;
    let bytes = 0;
    for (let at = 0; at < count; at++) {
      if (!(isResized && at >= firstNew) && !this.#written.get(node)?.has(at)) continue;
      store.put(node.contents.slice(at * BLOCK, Math.min(size, (at + 1) * BLOCK)), [path, at]);
      bytes += BLOCK;
    }
    if (was?.size > size) {
      store.delete(blocksOf(path, count));
      bytes += was.size - size;
    }
    return bytes;
  }

  #settle(stamp, files) {
    this.#stamp = stamp;
    this.#saved = files;
    this.#written = new WeakMap();
  }

  #look() {
    const kept = [...this.#walk()].filter(([path]) => !isScratch(path));
    return new Map(kept.map(([path, node]) => [path, { node, size: node.usedBytes }]));
  }

  *#walk(folder = this.#folder) {
    for (const [name, node] of Object.entries(this.#FS.lookupPath(folder).node.contents)) {
      if (this.#FS.isDir(node.mode)) yield* this.#walk(`${folder}/${name}`);
      else yield [`${folder}/${name}`, node];
    }
  }
}
