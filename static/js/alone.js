// The phone edition: keep the worker awake, run its long requests, and offer to install and to update.
(() => {
  const HEARTBEAT = 20e3; // a browser stops a worker after 30 idle seconds
  const KEEP_OPEN = "This can take a minute or two. Keep this page open.";
  const sending = document.getElementById("sending");
  const usualWait = sending.textContent;
  const root = document.getElementById("page").dataset.worker;
  const registration = navigator.serviceWorker.ready;
  let installPrompt, isUpdating, isKept, endCount;

  // The worker answers once Python is running.
  async function beat() {
    if (document.hidden || isUpdating) return;
    const reply = await fetch(`${root}alive`).catch(() => {});
    if (reply?.headers.has("Trouble")) return location.assign(reply.headers.get("Trouble"));
    if (!("kept" in document.body.dataset)) return;
    delete document.body.dataset.kept; // this screen came from the cache, and may say "today" of last week
    htmx.trigger(document.body, "started");
  }

  // An update waits for the next screen, so that nothing moves under a thumb.
  async function showOffers() {
    const { waiting } = await registration;
    const wanted = { update: waiting, install: installPrompt, evictable: !isKept };
    for (const [id, isWanted] of Object.entries(wanted)) document.getElementById(id)?.toggleAttribute("hidden", !isWanted);
  }

  // Ask for lasting storage. Some browsers ask the user, so this waits until there is a game to keep.
  let asked;
  async function askToKeep() {
    const hasGame = "awake" in document.getElementById("page").dataset;
    if (hasGame) asked ??= navigator.storage?.persist?.();
    isKept = (await asked) || (await navigator.storage?.persisted?.());
  }

  // A request too long for the service worker gets a worker of its own, for as long as it takes.
  function runErrand({ data: { runner, errand }, ports: [port] }) {
    if (!errand) return;
    const worker = new Worker(runner, { type: "module" });
    sending.textContent = document.getElementById("said").textContent = KEEP_OPEN;
    worker.onmessage = worker.onerror = ({ data = null }) => {
      worker.terminate();
      sending.textContent = usualWait;
      document.getElementById("said").textContent = "";
      port.postMessage(data, data ? [data.body] : []);
    };
    worker.postMessage(errand, [errand.body]);
  }

  // Preparing an update would slow the keypad, so a new release waits for this lock between its stages.
  function holdUpdatesWhileCounting() {
    const isCounting = !document.hidden && document.querySelector("#hand, [data-counting]");
    if (isCounting && !endCount) {
      const counted = new Promise((resolve) => (endCount = resolve));
      navigator.locks.request(`counting ${new URL(root, location)}`, { mode: "shared" }, () => counted);
    } else if (!isCounting) {
      endCount?.();
      endCount = null;
    }
  }

  const lookForUpdate = () => registration.then((found) => found.update()).catch(() => {});

  document.addEventListener("screen", () => showOffers().then(askToKeep).then(showOffers));
  for (const name of ["screen", "visibilitychange"]) document.addEventListener(name, holdUpdatesWhileCounting);
  document.addEventListener("click", async ({ target }) => {
    if (target.matches("#install button")) {
      await installPrompt.prompt();
      installPrompt = null;
      showOffers();
    } else if (target.matches("#update button")) {
      // The old worker hands over only once it is idle, so the heartbeat stops, and stray requests get a moment.
      isUpdating = target.disabled = true;
      target.textContent = "Updating…";
      const { waiting } = await registration;
      setTimeout(() => waiting?.postMessage("take over"), 700);
    }
  });
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    showOffers();
  });
  navigator.serviceWorker.addEventListener("message", runErrand);
  // Other tabs carry on, and load the new version with their next screen.
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // Never in the middle of a count, which may have begun while the old worker took its time.
    if (isUpdating && document.getElementById("update")) location.reload();
    isUpdating = false;
    showOffers();
  });

  document.addEventListener("visibilitychange", () => {
    // Fetching the home screen puts it in the cache, for the next launch to show at once.
    if (document.hidden) return fetch(root).catch(() => {});
    beat();
    lookForUpdate();
  });
  document.addEventListener("unanswered", beat);
  setInterval(beat, HEARTBEAT);
  beat();
})();
