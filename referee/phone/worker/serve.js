// The worker's life: install a release, take over or repair it when asked, and answer the app's requests.
import { App } from "./app.js";
import { isLong, sendErrand } from "./errands.js";
import { Files, root } from "./files.js";
import { Python } from "./python.js";
import { KeptScreens } from "./screens.js";
import { Starter } from "./starts.js";
import { Storage } from "./storage.js";
import { describe, isAboutGames, troubleReply } from "./trouble.js";

// For when even the page for trouble has been deleted, and cannot be fetched.
const NOTHING_LEFT = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Rummy Referee</title>
<p>The app has to be downloaded again, and there is no connection. Your games are kept.
<p><a href="${root}">Try again</a>`;

export function serve(release) {
  const files = new Files(release);
  const storage = new Storage(root);
  const python = new Python(files);
  const starter = new Starter(files, python, storage);
  const screens = new KeptScreens(files, storage);
  const addresses = new RegExp(release.addresses);

  // If any step of an update fails, the browser drops this release, and keeps the one before.
  async function install() {
    const progress = new BroadcastChannel(root);
    const report = (step) => (done) => progress.postMessage({ step, done });
    // A page holds this lock while a hand is being counted on it.
    const pause = (done) => navigator.locks.request(`counting ${root}`, () => report("prepare")(done));
    try {
      await files.download(report("download"));
      await pause(0);
      await new App(await python.prepare(pause), storage).rehearse();
    } catch (error) {
      console.error(error);
      progress.postMessage({ trouble: describe(error) });
      throw error;
    }
  }

  // Installing again replaces only the files that are wrong, so a repair that fails loses nothing.
  async function repair(port) {
    starter.reset();
    await starter.forgive();
    port.postMessage(await install().then(() => null, describe));
  }

  async function answer(event, path) {
    const { request } = event;
    try {
      if (request.mode === "navigate" && request.method === "GET" && !starter.isRunning) {
        const watcher = `${root}index.html?starting=${encodeURIComponent(path)}`;
        if (await starter.needsWatching()) return Response.redirect(watcher, 303);
        const kept = await screens.get(path);
        if (kept) return kept; // its heartbeat starts Python
      }
      const [app, body] = await Promise.all([starter.app(), request.arrayBuffer()]);
      if (await isLong(request, path, body, storage)) {
        const response = await sendErrand(event, body, release);
        await app.rereadCookie();
        return response ?? new Response(null, { status: 503 });
      }
      const { response, generation } = await app.answer(request, new Uint8Array(body));
      event.waitUntil(screens.keep(path, response, generation));
      return response;
    } catch (error) {
      return failed(request, error);
    }
  }

  // A page's heartbeat, which is answered once the app is ready.
  async function answerBeat(event, hasSeenCrash) {
    try {
      if (hasSeenCrash) await python.doWithoutSnapshot();
      await (await starter.app()).ready();
      event.waitUntil(files.refill());
      return new Response();
    } catch (error) {
      return failed(event.request, error);
    }
  }

  function failed(request, error) {
    console.error(error);
    if (!isAboutGames(error)) starter.reset();
    return troubleReply(root, request, error);
  }

  async function answerWithFile(request, file) {
    try {
      return (await files.get(file)) ?? (await fetch(request));
    } catch (error) {
      if (request.mode !== "navigate") throw error;
      return new Response(NOTHING_LEFT, { headers: { "Content-Type": "text/html" } });
    }
  }

  self.addEventListener("install", (event) => event.waitUntil(install()));
  self.addEventListener("activate", (event) => event.waitUntil(files.removeEarlier()));
  self.addEventListener("message", (event) => {
    if (event.data === "take over") self.skipWaiting();
    if (event.data === "repair") event.waitUntil(repair(event.ports[0]));
  });
  // Any other address is left to the network. It may be another site's, if the app is at the root of its host.
  self.addEventListener("fetch", (event) => {
    const { url } = event.request;
    if (!url.startsWith(root)) return;
    const path = url.slice(root.length);
    const file = path.split(/[?#]/)[0];
    if (files.has(file)) event.respondWith(answerWithFile(event.request, file));
    else if (file === "alive") event.respondWith(answerBeat(event, path === "alive?crashed"));
    else if (addresses.test(file)) event.respondWith(answer(event, path));
  });
}
