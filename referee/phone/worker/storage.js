// The database in IndexedDB: its bytes in blocks, and a head with its size and a generation that rises
// with every change. The page that offers a download when all else fails reads it with this too.
const BLOCK = 16384;
const EMPTY = { generation: 0, size: 0 };

export class Storage {
  constructor(root) {
    this.name = `referee ${root}`;
  }

  head = async () => (await this.get("head")) ?? EMPTY;
  get = (key) => this.#transact("readonly", (notes) => notes.get(key)).then(({ result }) => result);
  put = (key, value) => this.#transact("readwrite", (notes) => notes.put(value, key));

  async load() {
    const found = await this.#transact("readonly", (notes, blocks) => [notes.get("head"), blocks.getAll()]);
    const [head = EMPTY, blocks] = found.map(({ result }) => result);
    const bytes = new Uint8Array(head.size);
    blocks.forEach((block, at) => bytes.set(block, at * BLOCK));
    return { head, bytes };
  }

  // All or nothing, and on the disk before it returns. Doing it twice does no harm.
  save(bytes, changed, notesToPut) {
    return this.#transact("readwrite", (notes, blocks) => {
      for (const at of changed) blocks.put(bytes.slice(at * BLOCK, (at + 1) * BLOCK), at);
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(bytes.length / BLOCK)));
      for (const [key, value] of Object.entries(notesToPut)) notes.put(value, key);
    });
  }

  // Keep a damaged database for download, and leave no games in its place. It does nothing if the database is
  // no longer the one that was found damaged. The new head has no secret, so no old form is taken.
  setAside(generation) {
    return navigator.locks.request(this.name, async () => {
      const { head, bytes } = await this.load();
      if (head.generation !== generation) return;
      const now = Date.now();
      const fresh = { generation: generation + 1, size: 0, setAside: [...(head.setAside ?? []), now] };
      await this.save(new Uint8Array(), [], { head: fresh, [`set-aside ${now}`]: bytes });
    });
  }

  // iOS drops connections in the background, so a failure gets a new one and another try.
  async #transact(mode, work, tries = 3) {
    try {
      const database = await (this.connection ??= this.#open());
      const transaction = database.transaction(["notes", "blocks"], mode, { durability: "strict" });
      return await new Promise((resolve, reject) => {
        let requests;
        transaction.oncomplete = () => resolve(requests);
        transaction.onabort = () => reject(transaction.error ?? new Error("The storage was closed."));
        try {
          requests = work(transaction.objectStore("notes"), transaction.objectStore("blocks"));
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      });
    } catch (error) {
      if (tries === 1 || error.name === "QuotaExceededError") throw error;
      this.connection?.then((database) => database.close(), () => {});
      this.connection = null;
      return this.#transact(mode, work, tries - 1);
    }
  }

  #open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => ["notes", "blocks"].forEach((name) => request.result.createObjectStore(name));
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
}

// SQLite's files are whole pages, so they can be compared four bytes at a time.
export function changedBlocks(before, after) {
  const [old, now] = [before, after].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  const words = BLOCK / 4;
  const changed = [];
  for (let start = 0; start < now.length; start += words) {
    const end = Math.min(start + words, now.length);
    let at = end === Math.min(start + words, old.length) ? start : -1;
    while (at >= 0 && at < end && old[at] === now[at]) at++;
    if (at !== end) changed.push(start / words);
  }
  return changed;
}
