// The worker's life: install a release, take over when asked, and answer every request in scope.
import { App } from "./app.js";
import { isLong, sendErrand } from "./errands.js";
import { Files, root } from "./files.js";
import { Python } from "./python.js";
import { KeptScreens } from "./screens.js";
import { Starter } from "./starts.js";
import { Storage } from "./storage.js";

export function serve(release) {
  const files = new Files(release);
  const storage = new Storage(root);
  const python = new Python(files);
  const starter = new Starter(files, python, storage);
  const screens = new KeptScreens(files, storage);
  const addresses = new RegExp(release.addresses);

  // If any step fails, the browser drops this release, and keeps the one before.
  async function install() {
    const progress = new BroadcastChannel(root);
    try {
      await files.download((done) => progress.postMessage({ step: "download", done }));
      const report = (done) => progress.postMessage({ step: "prepare", done });
      report(0);
      await new App(await python.prepare(report), storage).rehearse();
    } catch (error) {
      starter.failed(error);
      progress.postMessage({ trouble: starter.trouble });
      throw error;
    }
  }

  async function answer(event, path) {
    const { request } = event;
    try {
      const kept = request.mode === "navigate" && request.method === "GET" && !starter.isRunning && (await screens.get(path));
      if (kept) return kept; // its heartbeat starts Python
      const [app, body] = await Promise.all([starter.app(), request.arrayBuffer()]);
      if (path === "alive") return await app.ready().then(() => new Response());
      if (await isLong(request, path, body, storage)) {
        const response = await sendErrand(event, body, release);
        await app.rereadCookie();
        return response ?? new Response(null, { status: 503 });
      }
      const { response, generation } = await app.answer(request, new Uint8Array(body));
      event.waitUntil(screens.keep(path, response, generation));
      return response;
    } catch (error) {
      starter.failed(error);
      if (request.mode === "navigate") return Response.redirect(`${root}index.html?trouble`, 303);
      return new Response(null, { status: 503 });
    }
  }

  self.addEventListener("install", (event) => event.waitUntil(install()));
  self.addEventListener("activate", (event) => event.waitUntil(files.removeEarlier()));
  self.addEventListener("message", (event) => {
    if (event.data === "take over") self.skipWaiting();
    if (event.data === "what went wrong") event.waitUntil(starter.forgive().then(() => event.source.postMessage(starter.trouble)));
  });
  self.addEventListener("fetch", (event) => {
    const { url } = event.request;
    const path = url.slice(root.length);
    const file = path.split(/[?#]/)[0];
    if (!url.startsWith(root)) return;
    if (files.has(file)) event.respondWith(files.need(file).catch(() => fetch(event.request)));
    else if (file === "alive" || addresses.test(file)) event.respondWith(answer(event, path));
  });
}
