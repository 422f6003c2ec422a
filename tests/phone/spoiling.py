"""Ways to spoil what the phone edition keeps in the browser."""

_SPOIL_A_FILE = """async ([ending, body]) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.endsWith(ending));
  const { headers } = await cache.match(request);
  body === null ? await cache.delete(request) : await cache.put(request, new Response(body, { headers }));
}"""
_STORE_A_DATABASE = """async (numbers) => {
  const { scope } = await navigator.serviceWorker.ready;
  const opening = indexedDB.open(`referee ${scope}`);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(["notes", "blocks"], "readwrite");
  const [notes, blocks] = ["notes", "blocks"].map((name) => transaction.objectStore(name));
  const bytes = new Uint8Array(numbers);
  blocks.clear();
  for (let at = 0; at < bytes.length; at += 16384) blocks.put(bytes.slice(at, at + 16384), at / 16384);
  notes.get("head").onsuccess = ({ target: { result: head } }) =>
    notes.put({ ...head, size: bytes.length, generation: head.generation + 1 }, "head");
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""
DOWNLOAD_MY_GAMES = "Download my games Import takes this file, on any device"


def spoil_file(phone, ending, body):
    """Put `body` in place of the cached file whose URL has this ending. None removes it."""
    phone.page.evaluate(_SPOIL_A_FILE, [ending, body])


def stored_database(phone):
    phone.open("/index.html?trouble")
    return phone.download(DOWNLOAD_MY_GAMES)


def store_database(phone, data):
    phone.page.evaluate(_STORE_A_DATABASE, list(data))


def damaged(database):
    """The database with all but its first page overwritten."""
    return database[:4096].ljust(len(database), b"\xff")
