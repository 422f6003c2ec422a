// Say why the app cannot start, and offer the ways on. The worker names the kind (worker/trouble.js).
import { offerGames, storage } from "./copies.js";
import { part, root, show } from "./page.js";

const CAUSES = {
  connection: "The download stopped. It needs a connection, so check that, and try again.",
  damaged: "You can set them aside and carry on. A copy is kept, which you can download now or from Back up.",
  full: "This phone’s storage is full. Free some space, and try again.",
  newer: "Your games are from a newer version of the app, and have not been changed. Repair fetches the newest.",
  refused: "The download failed, or this browser is too old for it.",
  spoilt: "Part of the app did not download whole. Try again in a few minutes.",
  stopped: "The browser stopped the app each time that it started. Close other apps and tabs, and try again.",
};
const UNKNOWN = "Something that it needs is missing or damaged.";

// With no query, the page has its cause already, and the browser is one that could not repair anything.
export async function showTrouble(query) {
  const kind = query?.get("trouble");
  const isDamaged = kind === "damaged";
  const generation = Number(query?.get("generation"));
  // Back can return here after the damage has been dealt with.
  if (isDamaged && generation !== (await storage.head()).generation) return location.replace(root);

  show("trouble");
  if (query) part("cause").textContent = Object.hasOwn(CAUSES, kind) ? CAUSES[kind] : UNKNOWN;
  const isByChoice = String(query) === "trouble="; // someone typed the address, and nothing need have gone wrong
  part("cause").hidden = isByChoice;
  if (isByChoice) part("headline").textContent = "If the app will not start";
  part("detail").textContent = query?.get("detail");
  part("details").hidden = !query?.has("detail");
  part("repair").hidden = !query || isDamaged;
  if (isDamaged) offerToSetAside(generation);
  await offerGames();
}

function offerToSetAside(generation) {
  part("headline").textContent = "The games on this phone are damaged";
  part("again").classList.remove("primary");
  part("again").parentNode.append(part("again"));
  for (const [id, path] of [["from-backup", "import"], ["afresh", ""]]) {
    part(id).hidden = false;
    part(id).onclick = () => setAside(generation, path);
  }
}

async function setAside(generation, thenOpen) {
  try {
    await storage.setAside(generation);
  } catch (error) {
    console.error(error);
    part("cause").textContent = "The copy could not be kept, so nothing was changed. Free some space, and try again.";
    return;
  }
  sessionStorage.removeItem("outbox"); // whatever is unsent belongs to the damaged games
  for (const key of Object.keys(localStorage)) if (key.startsWith("unsent ")) localStorage.removeItem(key);
  location.replace(root + thenOpen);
}
