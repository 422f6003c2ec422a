// Hold a form until the referee has answered it, so that a dropped connection loses nothing.
// The server treats a form sent twice as sent once, so it is always safe to try again.
(() => {
  const away = document.getElementById("away");
  const HALF_A_DAY = 12 * 3600e3;
  const ONE_AT_A_TIME = "Your entry is kept, and is waiting to be sent. Nothing more can be taken until then.";
  const NO_ANSWER = "That got no answer. Try again.";
  let waiting = null; // the form that has had no answer yet
  let awayMessage = ""; // empty while the referee is in reach
  let retry;

  function remember(form) {
    waiting = form;
    try {
      form ? sessionStorage.setItem("outbox", JSON.stringify(form)) : sessionStorage.removeItem("outbox");
    } catch { /* storage is off: it still waits while the page is open */ }
  }

  function awayText() {
    if ("alone" in away.dataset) return waiting ? "Your entry is kept, and is being tried again." : "";
    const news = waiting ? "Your entry is kept, and will be sent when it is back." : "Still trying.";
    return `Can’t reach the referee. ${news}`;
  }

  function setAway(isAway) {
    const text = isAway ? awayText() : "";
    if (awayMessage && !isAway) document.dispatchEvent(new Event("back-in-reach"));
    if (text !== awayMessage) away.textContent = awayMessage = text;
    if (isAway) document.dispatchEvent(new Event("unanswered"));
    clearTimeout(retry);
    if (isAway && waiting) retry = setTimeout(resend, 1500);
  }

  // On the phone edition nothing retries an upload or a link, so say so. Not in #away, which would hold up Back.
  function recordAnswer(answered, { elt }) {
    const isUnasked = elt.hasAttribute("hx-trigger");
    if (!isUnasked) document.getElementById("no-answer")?.remove();
    setAway(!answered);
    if (answered || waiting || isUnasked || !("alone" in away.dataset)) return;
    const notice = Object.assign(document.createElement("p"), { id: "no-answer", className: "notice problem", tabIndex: -1 });
    notice.setAttribute("role", "alert");
    notice.textContent = NO_ANSWER;
    document.querySelector("main").prepend(notice);
    notice.focus();
  }

  function resend() {
    if (!waiting) return;
    const values = new FormData();
    for (const [name, value] of waiting.fields) values.append(name, value);
    htmx.ajax("POST", waiting.path, { source: away, values }).catch(() => {}); // the events below see to it
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt, verb, path, formData } = event.detail.requestConfig;
    if (elt === away) return;
    if (waiting) return event.preventDefault();
    if (verb !== "post" || elt.enctype === "multipart/form-data") return;
    remember({ path, fields: [...formData], keep: elt.dataset.keep, at: Date.now() });
  });

  // An error page from a proxy is no answer, and must not replace the page.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { requestConfig, xhr } = event.detail;
    const answered = xhr.status < 500 || xhr.responseText.includes('id="page"');
    if (xhr.responseText.includes('id="pair"')) {
      waiting = null; // this phone must join again. The form stays in storage, and is sent once it has.
    } else if (answered && waiting && requestConfig.verb === "post") {
      document.dispatchEvent(new CustomEvent("delivered", { detail: waiting.keep }));
      remember(null);
    }
    recordAnswer(answered, requestConfig);
    if (!answered) event.preventDefault();
  });

  document.addEventListener("htmx:sendError", ({ detail }) => recordAnswer(false, detail.requestConfig));
  document.addEventListener("htmx:timeout", ({ detail }) => recordAnswer(false, detail.requestConfig));
  addEventListener("offline", () => setAway(true));

  // Anything entered on top of a waiting form would be lost when it goes.
  function hold(event) {
    if (!waiting || !awayMessage || !event.target.closest("a, button, input, select, textarea")) return;
    event.preventDefault();
    event.stopPropagation();
    away.textContent = ONE_AT_A_TIME;
  }
  document.addEventListener("click", hold, true);
  document.addEventListener("beforeinput", hold, true);

  document.addEventListener("wake", resend);
  try {
    const kept = JSON.parse(sessionStorage.getItem("outbox"));
    if (!document.getElementById("pair")) remember(kept && Date.now() - kept.at < HALF_A_DAY ? kept : null);
  } catch { /* storage is off */ }
})();
