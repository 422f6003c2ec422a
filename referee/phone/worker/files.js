// The files of one release: downloaded, checked against their hashes, and kept in a cache of their own.
import { Trouble } from "./trouble.js";

const STALL = 20e3; // a download is given up after this long without a byte
const TYPES = {
  css: "text/css", html: "text/html; charset=utf-8", js: "text/javascript", json: "application/json",
  png: "image/png", svg: "image/svg+xml", txt: "text/plain; charset=utf-8", wasm: "application/wasm",
};
export const root = new URL("..", import.meta.url).href;

export class Files {
  #refill = null;

  constructor(release) {
    this.release = release;
    this.name = `${root} ${release.id}`; // other apps may share the host
  }

  has = (path) => Object.hasOwn(this.release.files, path);
  get = (path) => caches.match(root + path, { cacheName: this.name });
  put = async (path, response) => (await caches.open(this.name)).put(root + path, response);
  remove = async (path) => (await caches.open(this.name)).delete(root + path);

  async need(path) {
    const response = await this.get(path);
    if (!response) throw new Trouble("missing");
    return response;
  }

  // A file that an earlier release or attempt has fetched is not fetched again. Only a good copy is stored.
  async download(report, paths = Object.keys(this.release.files)) {
    const sizeOf = (path) => this.release.files[path].size;
    const total = paths.reduce((sum, path) => sum + sizeOf(path), 0);
    const sizes = new Map();
    const stalled = new AbortController();
    let timer;
    const count = (path, size) => {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALL);
      sizes.set(path, Math.min(size, sizeOf(path)));
      report([...sizes.values()].reduce((a, b) => a + b) / total);
    };
    const downloads = paths.map((path) => {
      count(path, 0);
      return this.#downloadOne(path, { signal: stalled.signal }, (size) => count(path, size));
    });
    await Promise.allSettled(downloads); // what does arrive is kept for the next try
    clearTimeout(timer);
    await Promise.all(downloads);
  }

  // Another site on the host can delete our cache. If the host has moved on to another release, asking again
  // would be no use, and the update brings the files.
  refill() {
    return (this.#refill ??= this.#downloadMissing().then(
      () => (this.#refill = null),
      ({ kind }) => kind === "spoilt" || (this.#refill = null),
    ));
  }

  async #downloadMissing() {
    const present = new Set((await (await caches.open(this.name)).keys()).map(({ url }) => url));
    await this.download(() => {}, Object.keys(this.release.files).filter((path) => !present.has(root + path)));
  }

  async #downloadOne(path, options, count) {
    const { hash, isPacked } = this.release.files[path];
    const url = `${root}${path}${isPacked ? ".gz" : ""}?${hash.slice(0, 12)}`;
    const sources = [
      () => this.get(path),
      () => caches.match(root + path),
      () => fetch(url, options),
      () => fetch(url, { ...options, cache: "reload" }),
    ];
    for (const source of sources) {
      const bytes = await unpack(await read(source(), count));
      if (!bytes || (await sha256(bytes)) !== hash) continue;
      const headers = { "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream" };
      return this.put(path, new Response(bytes, { headers }));
    }
    throw new Trouble("spoilt");
  }

  // A release that is newer, and still installing, keeps its cache.
  async removeEarlier() {
    const names = (await caches.keys()).filter((name) => name.startsWith(`${root} `));
    const isInstalling = self.registration.installing;
    const stale = isInstalling ? names.slice(0, names.indexOf(this.name)) : names.filter((name) => name !== this.name);
    await Promise.all(stale.map((name) => caches.delete(name)));
  }
}

async function read(coming, count) {
  const chunks = [];
  try {
    const response = await coming;
    const reader = response?.ok && response.body.getReader();
    for (let size = 0, part; reader && !(part = await reader.read()).done; ) {
      chunks.push(part.value);
      count((size += part.value.length));
    }
  } catch {
    throw new Trouble("connection");
  }
  return new Blob(chunks);
}

// Some hosts label a .gz file so that the browser unpacks it, so this goes by the first two bytes.
async function unpack(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return blob.arrayBuffer();
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer().catch(() => null);
}

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
