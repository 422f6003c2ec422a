// A browser kills a service worker that is busy for 30 s. So a long request is an errand: the page that made it
// starts a worker of its own to answer it (runner.js), and the service worker only waits.
const LARGE_UPLOAD = 50e3; // bytes; either is some seconds of work at most
const LARGE_DATABASE = 1e6;
const LOOK_EVERY = 2e3;

export async function isLong(request, path, body, storage) {
  if (request.mode === "navigate") return false; // no page stays to run it
  if (request.method === "POST") return /^import($|[/?#])/.test(path) && body.byteLength > LARGE_UPLOAD;
  return /^everything\.(csv|json)/.test(path) && (await storage.head()).size > LARGE_DATABASE;
}

// The response, or null if the runner failed or its page was closed.
export async function sendErrand({ request, clientId }, body, release) {
  const page = await self.clients.get(clientId);
  if (!page) return null;
  const { url, method, referrer } = request;
  const errand = { release, request: { url, method, referrer, headers: [...request.headers] }, body };
  const { port1, port2 } = new MessageChannel();
  let watch;
  const reply = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    watch = setInterval(async () => (await self.clients.get(clientId)) || resolve(null), LOOK_EVERY);
    page.postMessage({ runner: new URL("runner.js", import.meta.url).href, errand }, [port2, body]);
  });
  clearInterval(watch);
  port1.close();
  return reply && new Response(reply.body, reply);
}
