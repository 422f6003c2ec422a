// Start the app once, and notice when starting has been killing the worker, as it can on a phone.
import { App } from "./app.js";

const UNFINISHED = "unfinished-starts";
const DROP_SNAPSHOT_AT = 2; // one could be the user closing the app
const GIVE_UP_AT = 3;

export class Starter {
  #app = null;
  isRunning = false;
  trouble = "";

  constructor(files, python, storage) {
    Object.assign(this, { files, python, storage });
  }

  app = () => (this.#app ??= this.#start());

  // The next request starts afresh.
  failed(error) {
    console.error(error);
    this.trouble = String(error.message ?? error).trim().split("\n").pop();
    [this.#app, this.isRunning] = [null, false];
  }

  forgive = () => this.files.remove(UNFINISHED);

  async #start() {
    const unfinished = Number(await (await this.files.get(UNFINISHED))?.text()) || 0;
    if (unfinished >= GIVE_UP_AT) throw new Error("The browser stopped the app each time that it started.");
    await this.files.put(UNFINISHED, new Response(unfinished + 1)).catch(() => {});
    try {
      const app = new App(await (unfinished < DROP_SNAPSHOT_AT ? this.python.start() : this.python.startFromSource()), this.storage);
      this.isRunning = true;
      return app;
    } finally {
      await this.forgive();
    }
  }
}
