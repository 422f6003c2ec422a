// The files of one release: downloaded, checked against their hashes, and kept in a cache of their own.
const TYPES = {
  css: "text/css", html: "text/html; charset=utf-8", js: "text/javascript", json: "application/json",
  png: "image/png", svg: "image/svg+xml", txt: "text/plain; charset=utf-8", wasm: "application/wasm",
};
export const root = new URL("..", import.meta.url).href;

export class Files {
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
    if (!response) throw new Error(`${path} is missing.`);
    return response;
  }

  // A file that an earlier release or attempt has fetched is not fetched again.
  async download(report) {
    const entries = Object.entries(this.release.files);
    const total = entries.reduce((sum, [, { size }]) => sum + size, 0);
    const sizes = new Map();
    const count = (path, size) => report([...sizes.set(path, Math.min(size, this.release.files[path].size)).values()].reduce((a, b) => a + b) / total);
    await Promise.all(entries.map(([path]) => this.#downloadOne(path, {}, (size) => count(path, size))));
  }

  async #downloadOne(path, options, count) {
    const { hash, isPacked } = this.release.files[path];
    const url = `${root}${path}${isPacked ? ".gz" : ""}?${hash.slice(0, 12)}`;
    const sources = [
      () => caches.match(root + path),
      () => fetch(url, options),
      () => fetch(url, { ...options, cache: "reload" }),
    ];
    for (const source of sources) {
      const bytes = await unpack(await read(await source(), count));
      if (!bytes || (await sha256(bytes)) !== hash) continue;
      const headers = { "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream" };
      return this.put(path, new Response(bytes, { headers }));
    }
    throw new Error(`${path} did not download whole.`);
  }

  // A release that is newer, and still installing, keeps its cache.
  async removeEarlier() {
    const names = (await caches.keys()).filter((name) => name.startsWith(`${root} `));
    const isInstalling = self.registration.installing;
    const stale = isInstalling ? names.slice(0, names.indexOf(this.name)) : names.filter((name) => name !== this.name);
    await Promise.all(stale.map((name) => caches.delete(name)));
  }
}

async function read(response, count) {
  if (!response?.ok) return new Blob();
  const reader = response.body.getReader();
  const chunks = [];
  for (let size = 0, part; !(part = await reader.read()).done; ) {
    chunks.push(part.value);
    count((size += part.value.length));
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
