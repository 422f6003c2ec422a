// Start the app once, and notice when starts do not finish. From here, a crash looks just like someone closing
// the app, so several in a row only bring up a page that watches the next (pages/starting.js).
import { App } from "./app.js";

const UNFINISHED = "unfinished-starts";
const WATCH_AT = 3;
const SKIP_SNAPSHOT_AT = 6; // a crash may take the watching page with it

export class Starter {
  #app = null;
  isRunning = false;

  constructor(files, python, storage) {
    Object.assign(this, { files, python, storage });
  }

  app = () => (this.#app ??= this.#start());
  needsWatching = async () => !this.isRunning && (await this.#unfinished()) >= WATCH_AT;

  // The next request starts afresh.
  reset() {
    [this.#app, this.isRunning] = [null, false];
  }

  forgive = () => this.files.remove(UNFINISHED);
  #unfinished = async () => Number(await (await this.files.get(UNFINISHED))?.text()) || 0;

  async #start() {
    const unfinished = await this.#unfinished();
    await this.files.put(UNFINISHED, new Response(unfinished + 1)).catch(() => {});
    try {
      const runtime = await (unfinished < SKIP_SNAPSHOT_AT ? this.python.start() : this.python.startFromSource());
      this.isRunning = true;
      return new App(runtime, this.storage);
    } finally {
      await this.forgive();
    }
  }
}
