// Answer a request with the app. Whatever it changed is in storage before the answer is given.
import { root } from "./files.js";
import { changedBlocks } from "./storage.js";
import { Trouble } from "./trouble.js";

const FOLDER = "/games";
const FILE = `${FOLDER}/referee.db`;
const FULL = "This phone’s storage is full, so nothing was saved. Free some space, and try again.";
const CLOSED = "This phone’s storage cannot be used just now, so nothing was saved. Try again.";

export class App {
  #head = null; // of the database that Python has open
  #bytes; // that database, as it was last stored
  #cookie;
  cookieStored; // an answer does not wait for this

  constructor(runtime, storage) {
    Object.assign(this, { runtime, storage, bridge: runtime.globals.get("bridge") });
  }

  // Open a copy of the stored games, to see that this release can, and that there is room for its backup.
  // No release can open damaged games, so they are no reason to refuse this one.
  async rehearse() {
    const { head, bytes } = await this.storage.load();
    try {
      if (this.#open(bytes, { ...head, secret: "rehearsal" })) await this.storage.put("backup", bytes);
    } catch (error) {
      if (error.kind !== "damaged") throw error;
    }
    this.bridge.close();
  }

  ready = () => navigator.locks.request(this.storage.name, () => this.#catchUp());

  // An errand can leave a message in the cookie without changing the database.
  rereadCookie = () => navigator.locks.request(this.storage.name, async () => (this.#cookie = await this.storage.get("cookie")));

  // The lock keeps apart two tabs, an old worker from a new one, and an errand from them all.
  answer(request, body) {
    return navigator.locks.request(this.storage.name, async () => {
      await this.#catchUp();
      let reply = this.#ask(request, body);
      if (reply.isDamaged) {
        const { generation } = this.#head;
        this.#head = null; // the next request opens what is stored, which may be sound
        throw new Trouble("damaged", generation);
      }
      try {
        if (request.method !== "GET") await this.#store();
      } catch (error) {
        // Go back to what is stored, and have the app refuse in its own words, keeping what was entered.
        this.#open(this.#bytes, this.#head);
        reply = this.#ask(request, body, error.name === "QuotaExceededError" ? FULL : CLOSED);
      }
      if (reply.cookie !== null) this.cookieStored = this.storage.put("cookie", (this.#cookie = reply.cookie)).catch(() => {});
      return { response: new Response(reply.body, reply), generation: this.#head.generation };
    });
  }

  async #catchUp() {
    if (this.#head?.generation === (await this.storage.head()).generation) return;
    this.#head = null;
    const { head, bytes } = await this.storage.load();
    const secret = head.secret ?? crypto.randomUUID();
    this.#cookie = await this.storage.get("cookie");
    const isUpgraded = this.#open(bytes, { ...head, secret });
    [this.#head, this.#bytes] = [{ ...head, secret }, bytes];
    try {
      await this.#store(isUpgraded ? { backup: bytes } : {});
    } catch (error) {
      this.#head = null;
      throw error;
    }
  }

  // Says whether the database had to be migrated.
  #open(bytes, { secret, generation }) {
    this.bridge.close();
    this.runtime.runPython(`import shutil; shutil.rmtree("${FOLDER}", ignore_errors=True)`);
    this.runtime.FS.mkdir(FOLDER);
    if (bytes.length) this.runtime.FS.writeFile(FILE, bytes);
    const trouble = this.bridge.open(FOLDER, secret);
    if (trouble) throw new Trouble(trouble, generation);
    return this.runtime.FS.analyzePath(`${FOLDER}/backups`).exists;
  }

  async #store(notes = {}) {
    const bytes = this.runtime.FS.readFile(FILE);
    const changed = changedBlocks(this.#bytes, bytes);
    if (!changed.length && bytes.length === this.#bytes.length) return;
    const head = { ...this.#head, size: bytes.length, generation: this.#head.generation + 1 };
    await this.storage.save(bytes, changed, { head, ...notes });
    [this.#head, this.#bytes] = [head, bytes];
  }

  // A worker sees neither the cookie nor the referrer among the headers, and the app's CSRF check needs both.
  #ask(request, body, refusal = "") {
    const headers = { ...Object.fromEntries(request.headers), Cookie: this.#cookie ?? "", Referer: request.referrer };
    headers["Set-Aside"] = this.#head.setAside?.length ? "yes" : ""; // the Back up page links to those copies
    const asked = { root, path: request.url.slice(root.length).split("#")[0], method: request.method, headers };
    const bytes = this.runtime.toPy(body);
    const answer = this.bridge.answer(JSON.stringify(asked), bytes, refusal);
    const [head, content] = answer.toJs();
    for (const proxy of [bytes, answer]) proxy.destroy();
    return { ...JSON.parse(head), body: content };
  }
}
