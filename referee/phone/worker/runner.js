// A page's worker for one errand: start Python, answer the request, and post the reply, or null.
import { App } from "./app.js";
import { Files, root } from "./files.js";
import { Python } from "./python.js";
import { Storage } from "./storage.js";
import { troubleReply } from "./trouble.js";

async function run({ release, request, body }) {
  const app = new App(await new Python(new Files(release)).start(), new Storage(root));
  const response = await app.answer(request, new Uint8Array(body)).then(
    (answer) => answer.response,
    (error) => troubleReply(root, request, error),
  );
  await app.cookieStored;
  return { status: response.status, headers: [...response.headers], body: await response.arrayBuffer() };
}

self.onmessage = async ({ data }) => {
  try {
    // One at a time, or impatient taps would each start a Python.
    const reply = await navigator.locks.request(`errand ${root}`, () => run(data));
    self.postMessage(reply, [reply.body]);
  } catch (error) {
    console.error(error);
    self.postMessage(null);
  }
};
