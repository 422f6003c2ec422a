// The table screen tells of each count that hand_sync.js has kept, and that the referee has not taken.
// The referee writes the notice. A count for which it writes none is settled, and is forgotten.
(() => {
  const keptKeys = () => Object.keys(localStorage).filter((key) => key.startsWith("unsent ")).sort();
  const isKept = (key) => localStorage.getItem(key) !== null;

  // Ask the referee about one count, and return its notice as HTML. With no answer, the count stays kept.
  async function noticeOf(key, list) {
    const { url } = JSON.parse(localStorage.getItem(key));
    const response = await fetch(`${url}&shown_in=${list.dataset.unsent}`);
    if (response.status >= 500) return "";
    const notice = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".unsent");
    if (!notice && list.isConnected) localStorage.removeItem(key); // on another screen, it may have been edited again
    if (notice) notice.dataset.storedAs = key;
    return notice?.outerHTML ?? "";
  }

  async function showNotices(list) {
    const keys = keptKeys();
    const notices = await Promise.all(keys.map((key) => noticeOf(key, list).catch(() => "")));
    const html = notices.filter((_, at) => isKept(keys[at])).join("");
    if (html === list.innerHTML) return; // or a screen reader would say it again at every change in the game
    list.innerHTML = html;
    htmx.process(list);
  }

  document.addEventListener("screen", () => {
    const list = document.querySelector("[data-unsent]");
    if (list) showNotices(list);
    const stillWaiting = document.getElementById("still-waiting"); // on the page for joining the table again
    if (stillWaiting) stillWaiting.hidden = !sessionStorage.getItem("outbox") && !keptKeys().length;
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-unsent] button")) return;
    const notice = target.closest(".unsent");
    localStorage.removeItem(notice.dataset.storedAs);
    notice.remove();
    document.querySelector("h1").focus({ preventScroll: true });
  });
})();
