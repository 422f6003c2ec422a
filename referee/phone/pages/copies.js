// Hand over copies of the database, straight from the browser's storage.
import { Storage } from "./$worker/storage.js";
import { part, root, show } from "./page.js";

export const storage = new Storage(root);

export async function offerGames() {
  offer(part("games"), "referee.db", (await storage.load()).bytes);
  offer(part("backup"), "referee-before-update.db", await storage.get("backup"));
}

export async function showSetAside() {
  show("set-aside");
  for (const time of (await storage.head()).setAside ?? []) {
    const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const button = Object.assign(document.createElement("button"), { className: "two-line primary" });
    button.append("Download the file ", Object.assign(document.createElement("small"), { textContent: when }));
    offer(button, "referee-damaged.db", await storage.get(`set-aside ${time}`));
    part("copies").prepend(button);
  }
}

// A download can trap an iPhone's home-screen app, so that only ever shares.
function offer(button, name, bytes) {
  button.hidden = !bytes?.length;
  button.onclick = async () => {
    const files = [new File([bytes], name, { type: "application/octet-stream" })];
    const isShared = navigator.canShare?.({ files }) &&
      (await navigator.share({ files }).then(() => true, (error) => error.name === "AbortError"));
    part("not-shared").hidden = isShared || !navigator.standalone;
    if (isShared || navigator.standalone) return;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(files[0]), download: name }).click();
  };
}
