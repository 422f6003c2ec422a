// Install or repair the app, and show how far the worker has got.
import { part, root, show } from "./page.js";

const STEPS = {
  download: { label: "Downloading", from: 0, share: 0.5 },
  prepare: { label: "Getting ready", from: 0.5, share: 0.5 },
};
const NO_CONNECTION = "trouble=connection";
let lastTrouble;

new BroadcastChannel(root).onmessage = ({ data }) => {
  if (data.trouble) return (lastTrouble = data.trouble);
  const { label, from, share } = STEPS[data.step];
  if (part("step").textContent !== label) part("step").textContent = label;
  part("progress").value = Math.max(part("progress").value, from + share * data.done);
  part("slow").hidden = true;
  part("slow").getAnimations(); // the browser must notice that it was hidden, for its wait to begin again
  part("slow").hidden = part("installing").hidden;
};

export async function install() {
  const registration = await begin();
  if (!registration) return navigator.onLine ? "trouble=refused" : NO_CONNECTION;
  if (await takesOver(registration.active ?? registration.waiting ?? registration.installing)) return null;
  await new Promise((resolve) => setTimeout(resolve, 300)); // the reason travels apart from the failure
  return lastTrouble ?? NO_CONNECTION;
}

// The host may no longer have this release's files, so a newer release is tried first.
export async function repair() {
  part("private").hidden = true;
  const registration = await begin();
  if (!registration?.active) return install();
  await registration.update().catch(() => {});
  const newer = registration.installing ?? registration.waiting;
  if (newer && (await takesOver(newer))) return null;
  const { port1, port2 } = new MessageChannel();
  registration.active.postMessage("repair", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// Registering gives the registration that there is already, with no need of the network.
function begin() {
  show("installing");
  part("progress").value = 0;
  return navigator.serviceWorker.register("sw.js", { type: "module" }).catch(console.error);
}

function takesOver(worker) {
  return new Promise((resolve) => {
    worker.onstatechange = () => {
      if (worker.state === "installed") worker.postMessage("take over");
      if (worker.state === "activated") resolve(true);
      if (worker.state === "redundant") resolve(false);
    };
    worker.onstatechange();
  });
}
