// Start Python with the app loaded: from a snapshot of its memory, or else from source.
import { loadPyodide } from "./pyodide.js";

const SNAPSHOT = "snapshot";
const SET_PATH = `import sys; sys.dont_write_bytecode = True; sys.path[:0] = ["/app", "/libraries.zip"]`;
// Each takes a second or so. The last alone would import them all, in one long stretch.
const IMPORTS = ["werkzeug", "jinja2", "flask", "sqlite_utils", "referee.store.games", "referee.phone.bridge"];

export class Python {
  constructor(files) {
    this.files = files;
  }

  // A snapshot that has gone or is spoilt is made again. An empty one says to do without.
  async start() {
    const snapshot = await (await this.files.get(SNAPSHOT))?.arrayBuffer();
    if (!snapshot) return this.prepare();
    if (!snapshot.byteLength) return this.startFromSource();
    try {
      return await retryTrap(() => this.#restore(new Uint8Array(snapshot)));
    } catch (error) {
      if (error.kind === "missing") throw error;
      console.warn("The snapshot could not be used.", error);
      return this.prepare();
    }
  }

  startFromSource = () => retryTrap(() => this.#fromSource({}, breathe));
  doWithoutSnapshot = () => this.files.put(SNAPSHOT, new Response("")).catch(() => {});

  // This proves that the release runs here. A snapshot is only a way to start sooner, so it may fail.
  // `between` is told how much is done after each stage, and is waited for.
  prepare(between = () => {}) {
    const pause = async (done) => (await between(done), breathe());
    return retryTrap(async () => {
      const runtime = await this.#fromSource({ _makeSnapshot: true }, pause);
      runtime.runPython("warming = bridge.warm_up('/scratch')");
      for (let done; (done = runtime.runPython("next(warming, None)")); ) await pause(0.7 + 0.25 * done);
      try {
        await this.files.put(SNAPSHOT, new Response(runtime.makeMemorySnapshot()));
      } catch (error) {
        console.warn("No snapshot was made.", error);
        await this.doWithoutSnapshot();
      }
      return runtime;
    });
  }

  async #fromSource(options, pause) {
    const runtime = await loadPyodide(this.files, options);
    await pause(0.2);
    await this.#addFiles(runtime);
    runtime.runPython(SET_PATH);
    for (const [at, name] of IMPORTS.entries()) {
      runtime.runPython(`import ${name}`);
      await pause(0.3 + (0.4 * at) / IMPORTS.length);
    }
    runtime.runPython("bridge = referee.phone.bridge.Bridge()");
    return runtime;
  }

  async #restore(snapshot) {
    const options = { _loadSnapshot: snapshot };
    const runtime = await loadPyodide(this.files, options);
    runtime._api.config._loadSnapshot = options._loadSnapshot = null; // or it would stay in memory
    await this.#addFiles(runtime);
    return runtime;
  }

  // A snapshot holds no files.
  async #addFiles(runtime) {
    const [libraries, app] = await Promise.all(
      ["libraries.zip", "referee.zip"].map(async (path) => (await this.files.need(path)).arrayBuffer()),
    );
    runtime.FS.writeFile("/libraries.zip", new Uint8Array(libraries), { canOwn: true });
    runtime.FS.writeFile("/referee.zip", new Uint8Array(app), { canOwn: true });
    runtime.runPython("import zipfile\nwith zipfile.ZipFile('/referee.zip') as app: app.extractall('/app')");
    runtime.FS.unlink("/referee.zip");
  }
}

// A browser kills a worker that does not answer it for 30 s, so long work stops now and then to let it.
const breathe = () => new Promise((resolve) => setTimeout(resolve));

// WebKit now and then traps while it starts Python, and does not the next time.
async function retryTrap(start) {
  try {
    return await start();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    console.warn("Starting again after a trap.", error);
    return start();
  }
}
