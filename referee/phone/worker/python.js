// Start Python with the app loaded: from a snapshot of its memory, or else from source.
import { loadPyodide } from "./pyodide.js";

const SNAPSHOT = "snapshot";
const LOAD_APP = `
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/app", "/libraries.zip"]
from referee.phone.bridge import Bridge
bridge = Bridge()
`;

export class Python {
  constructor(files) {
    this.files = files;
  }

  async start(trustSnapshot) {
    const snapshot = trustSnapshot && (await this.files.get(SNAPSHOT));
    if (snapshot) {
      try {
        return await this.#restore(new Uint8Array(await snapshot.arrayBuffer()));
      } catch (error) {
        console.warn("Starting without the snapshot.", error);
      }
    }
    await this.files.remove(SNAPSHOT);
    return this.#fromSource({}, () => {});
  }

  // This proves that the release runs here. A snapshot is only a way to start sooner, so it may fail.
  async prepare(report) {
    const runtime = await this.#fromSource({ _makeSnapshot: true }, report);
    runtime.runPython("bridge.warm_up('/scratch')");
    report(0.9);
    try {
      await this.files.put(SNAPSHOT, new Response(runtime.makeMemorySnapshot()));
    } catch (error) {
      console.warn("No snapshot was made.", error);
    }
    return runtime;
  }

  async #fromSource(options, report) {
    const runtime = await loadPyodide(this.files, options);
    report(0.3);
    await this.#addFiles(runtime);
    runtime.runPython(LOAD_APP);
    report(0.7);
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
