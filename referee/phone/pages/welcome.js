// The first visit, and the pages for when the app cannot start. None of them needs Python.
import { showSetAside } from "./copies.js";
import { install, repair } from "./installing.js";
import { part, root, show } from "./page.js";
import { watchStart } from "./starting.js";
import { showTrouble } from "./trouble.js";

// Each task gives the query that describes its trouble, or nothing if the app is ready.
async function attempt(task, thenOpen = "") {
  const trouble = await task();
  if (trouble) showTrouble(new URLSearchParams(trouble));
  else location.replace(root + thenOpen);
}

const asked = new URLSearchParams(location.search);
const { stopped } = document.body.dataset; // by can-run.js, which has said why
part("licences").hidden = !!navigator.standalone; // a text file has no way back
part("repair").onclick = () => attempt(repair);
part("anyway").onclick = () => attempt(install);

if (stopped) {
  if (stopped === "trouble") showTrouble();
} else if (asked.get("trouble") === "missing") {
  attempt(repair);
} else if (asked.has("trouble")) {
  showTrouble(asked);
} else if (asked.has("starting")) {
  attempt(watchStart, asked.get("starting"));
} else if (asked.has("set-aside")) {
  showSetAside();
} else if (navigator.standalone === false && navigator.maxTouchPoints) {
  show("iphone"); // only iOS has this, and it is true once the app is on the home screen
} else {
  attempt(install);
}
