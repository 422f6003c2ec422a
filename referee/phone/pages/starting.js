// Watch the app start. A worker that dies while this page stays open has crashed, and was not just closed.
import { root, show } from "./page.js";

export async function watchStart() {
  show("starting");
  // After two crashes, the worker is told, and does without its snapshot.
  for (const path of ["alive", "alive", "alive?crashed"]) {
    const reply = await fetch(root + path).catch(() => {});
    if (reply?.ok) return null;
    if (reply?.headers.has("Trouble")) return new URL(reply.headers.get("Trouble")).search;
  }
  return "trouble=stopped";
}
