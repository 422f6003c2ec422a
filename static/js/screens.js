// A tap replaces #page, not the document. Other scripts hear of each new screen through the "screen" event.
// Its detail is "opened", "returned" (Back or a reload), "sent", "polled", or "updated" (only a part changed).
(() => {
  const currentPage = () => document.getElementById("page");
  const news = () => [...document.querySelectorAll("[data-say]")].map((part) => part.textContent).join(" ");
  const assets = currentPage().dataset.assets;
  let page, lastReply, lastNews, wakeLock;

  function show(how) {
    const wasSentHere = Boolean(page?.querySelector("#hand.closed")); // by another phone's saving the hand
    page = currentPage();
    if (page.dataset.assets !== assets) return location.reload(); // the app has been upgraded
    for (const part of page.querySelectorAll("[data-home-screen]")) part.hidden = !navigator.standalone;
    document.dispatchEvent(new CustomEvent("screen", { detail: how }));
    const isNews = how === "polled" || how === "updated" || wasSentHere;
    if (!isNews || news() !== lastNews) document.getElementById("said").textContent = isNews ? news() : "";
    lastNews = news();
    keepAwake();
  }

  async function keepAwake() {
    const wanted = "awake" in currentPage().dataset && !document.hidden;
    if (!wanted) return wakeLock?.release();
    if (wakeLock && !wakeLock.released) return;
    const granted = await navigator.wakeLock?.request("screen").catch(() => {});
    if (wakeLock && !wakeLock.released) granted?.release(); // another request got there first
    else wakeLock = granted;
  }

  function wake() {
    if (!document.hidden) htmx.trigger(document.body, "wake");
    keepAwake();
  }

  // Whichever way up it is held, a phone has no room for the latest hands (table.css), so it is spared them.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (Math.min(screen.width, screen.height) < 480) detail.headers["Small-Screen"] = "true";
  });

  // An empty reply to a poll means that nothing has changed.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.serverResponse) detail.shouldSwap = false;
  });

  // Removing the button that has the focus makes the browser work out every style, while both screens are there.
  document.addEventListener("htmx:beforeHistoryUpdate", () => document.activeElement.blur());

  document.addEventListener("htmx:afterSettle", ({ detail: { xhr } }) => {
    if (xhr === lastReply) return;
    lastReply = xhr;
    const how = currentPage() === page ? "updated" : currentPage().dataset.how;
    show(how);
    if (how === "opened" && document.activeElement === document.body) {
      page.querySelector("h1").focus({ preventScroll: true });
    }
  });

  document.addEventListener("DOMContentLoaded", () => {
    const [visit] = performance.getEntriesByType("navigation"); // iOS 15.0 has none
    const isNew = visit ? visit.type === "navigate" : !performance.navigation.type;
    show(isNew ? currentPage().dataset.how : "returned");
  });
  document.addEventListener("input", ({ target }) => {
    const error = document.getElementById(`${target.name}-error`); // it was about what the field held before
    if (error) error.remove();
    for (const name of error ? ["aria-invalid", "aria-describedby"] : []) target.removeAttribute(name);
  });
  document.addEventListener("click", ({ target }) => "print" in target.dataset && print());
  document.addEventListener("click", keepAwake); // WebKit grants the lock only on a tap
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => (persisted ? location.reload() : htmx.trigger(document, "wake")));
})();
