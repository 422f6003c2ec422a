// Keeps the hand screen in step with the referee. It sends each count as its row is left, shows other phones'
// counts in the rows that are not being edited here, and keeps edited rows across a reload,
// or even if the browser is closed.
(() => {
  const COUNT = ["mode", "cards", "total", "made", "missing"];
  const FIELDS = [...COUNT, "was", "seen"];
  const live = () => document.querySelector("#hand #live");
  const rowsIn = (page) => [...page.querySelectorAll("#hand .count")];
  const field = (row, name) => row.closest("form").elements[`p${row.dataset.id}-${name}`];
  const valuesOf = (row) => Object.fromEntries(FIELDS.map((name) => [name, field(row, name).value]));
  const isEdited = (row) => "edited" in row.dataset;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  let isSending = false;

  function fill(row, values) {
    for (const radio of field(row, "made")) radio.checked = false;
    for (const name of FIELDS) field(row, name).value = values[name];
    delete row.dataset.retyped;
  }

  // A row that waits to be sent has data-left: the version of the game that was on show when it was left.
  function keep() {
    const { draft } = live()?.dataset ?? {};
    if (!draft) return;
    const rows = rowsIn(document).filter(isEdited).map((row) => [row.id, valuesOf(row), row.dataset.left]);
    localStorage.setItem("hand", JSON.stringify({ draft, rows, open: document.getElementById("hand").elements.open.value }));
  }

  function restore() {
    const kept = JSON.parse(localStorage.getItem("hand"));
    if (!kept?.rows.length || kept.draft !== live().dataset.draft) return;
    document.getElementById("hand").elements.open.value = kept.open;
    for (const [id, values, left] of kept.rows) {
      const row = document.getElementById(id);
      if (!row) continue;
      fill(row, values);
      Object.assign(row.dataset, { edited: "" }, left && { left });
    }
  }

  // Make a row like the server's copy of it, unless it has edits that the server has not seen.
  function update(row, fresh) {
    row.dataset.figures = fresh.dataset.figures;
    for (const part of [".missing span", ".worth"]) row.querySelector(part).textContent = fresh.querySelector(part).textContent;
    if (!isEdited(row) && Number(field(fresh, "seen").value) >= Number(field(row, "seen").value)) {
      const values = valuesOf(fresh);
      if (!values.was && !isEdited(fresh)) values.mode = field(row, "mode").value;
      fill(row, values);
      row.querySelector(".says").replaceChildren(...fresh.querySelector(".says").cloneNode(true).childNodes);
      row.toggleAttribute("data-edited", isEdited(fresh));
    }
    row.dispatchEvent(new Event("refilled", { bubbles: true }));
  }

  // Update a row from a poll, and tell hand.js if that brought another phone's count.
  function merge(row, fresh) {
    const before = field(row, "was").value;
    update(row, fresh);
    const after = field(row, "was").value;
    if (after && after !== before) row.dispatchEvent(new Event("counted-elsewhere", { bubbles: true }));
  }

  async function send() {
    const row = document.querySelector("#hand .count[data-left]");
    if (!row || isSending || !live().dataset.draft) return;
    const form = row.closest("form");
    const sent = valuesOf(row);
    const body = new URLSearchParams({ store: row.dataset.id, seen: row.dataset.left });
    for (const name of ["csrf_token", "token"]) body.append(name, form.elements[name].value);
    for (const name of FIELDS) body.append(field(row, "seen").name.replace("seen", name), sent[name]);

    isSending = true;
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), htmx.config.timeout);
    const reply = await fetch(form.action, { method: "POST", body, signal: giveUp.signal })
      .then((response) => response.text())
      .then(parse, () => null);
    isSending = false;
    if (!reply?.getElementById("hand")) return setTimeout(send, 1500);

    const fresh = reply.getElementById(row.id);
    if (fresh && row.isConnected && JSON.stringify(valuesOf(row)) === JSON.stringify(sent)) {
      delete row.dataset.edited;
      delete row.dataset.left;
      update(row, fresh);
    } else if (fresh && row.isConnected && !isEdited(fresh)) {
      // It was stored, but has been edited again meanwhile.
      for (const name of ["was", "seen"]) field(row, name).value = field(fresh, name).value;
    } else {
      delete row.dataset.left;
    }
    keep();
    htmx.trigger(document.body, "wake");
    send();
  }

  // A count that came too late, but scores just what was saved, leaves nothing to correct.
  function dropCountsThatAgree() {
    for (const { dataset: saved } of document.querySelectorAll("[data-saved-for]")) {
      const row = document.getElementById(saved.savedFor);
      if (row?.dataset.cost !== saved.cost) continue;
      if (["", saved.made].includes(field(row, "made").value)) delete row.dataset.edited;
    }
  }

  // Under each count that came too late, show what was saved. Its link takes the count along to the correction.
  function offerCorrections() {
    for (const saved of document.querySelectorAll("[data-saved-for]")) {
      const row = document.getElementById(saved.dataset.savedFor);
      saved.hidden = !row || !isEdited(row);
      if (saved.hidden) continue;
      const link = saved.querySelector("a");
      const query = new URLSearchParams(link.search);
      for (const name of COUNT) query.set(`p${row.dataset.id}-${name}`, field(row, name).value);
      link.search = query;
      htmx.process(link);
    }
  }

  document.addEventListener("left", ({ target: row }) => {
    if (!live() || !isEdited(row)) return;
    row.dataset.left = row.closest("form").elements.seen.value;
    keep();
    send();
  });

  document.addEventListener("refilled", keep); // another row may have been opened

  document.addEventListener("input", ({ target }) => {
    const row = live() && target.closest(".count");
    if (!row) return;
    const isUntouched = !field(row, "was").value && !field(row, "cards").value && !field(row, "total").value;
    row.toggleAttribute("data-edited", !isUntouched || field(row, "missing").value !== "0");
    delete row.dataset.left;
    keep();
  });

  // A poll's reply is the whole screen. htmx takes #live and #extras from it, and the rows are merged here.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.serverResponse || !live()?.contains(detail.requestConfig.elt) || detail.requestConfig.elt.href) return;
    const reply = parse(detail.serverResponse);
    if (!reply.querySelector("#live[data-draft]")) return;
    const ids = rowsIn(reply).map((row) => row.id);
    for (const row of rowsIn(document)) if (!ids.includes(row.id)) row.remove();
    for (const fresh of rowsIn(reply).reverse()) {
      const row = document.getElementById(fresh.id);
      const following = document.getElementById(ids[ids.indexOf(fresh.id) + 1] ?? "extras");
      if (row) merge(row, fresh);
      else following.before(fresh.cloneNode(true));
    }
    for (const { id } of document.querySelectorAll("#extras [open]")) setTimeout(() => document.getElementById(id)?.setAttribute("open", ""));
  });

  // This listens on the window, on the way down, so that the rows are filled before the other scripts draw them.
  addEventListener("screen", ({ detail: how }) => {
    if (!live()) return;
    if (how === "opened" || how === "returned") restore();
    document.querySelector("h1").textContent = live().dataset.title;
    keep();
    send();
    // When the hand is no longer being scored, return to the table, unless that would lose something entered here.
    const table = live().querySelector("[data-closed]")?.dataset.closed;
    live().closest("form").classList.toggle("closed", Boolean(table));
    dropCountsThatAgree();
    offerCorrections();
    const source = document.getElementById("page");
    if (!table || rowsIn(document).some(isEdited)) return;
    document.getElementById("not-taken")?.remove(); // no count here came too late
    live().querySelector("[data-closed]").removeAttribute("data-say"); // the table screen gives the news
    setTimeout(() => htmx.ajax("GET", table, { source }).catch(() => {}));
  }, true);
})();
