// Keeps the hand screen in step with the referee. It sends each count as its row is left, shows other phones'
// counts in the rows that are not being edited here, and keeps edited rows across a reload, or even if the
// browser is closed. If the screen is left with a row still kept, unsent.js sees to it.
(() => {
  const FIELDS = ["mode", "cards", "total", "made", "missing", "was", "seen"];
  const live = () => document.querySelector("#hand #live");
  const rowsIn = (page) => [...page.querySelectorAll("#hand .count")];
  const field = (row, name) => row.closest("form").elements[`p${row.dataset.id}-${name}`];
  const valuesOf = (row) => Object.fromEntries(FIELDS.map((name) => [name, field(row, name).value]));
  const formDataOf = (row) => FIELDS.map((name) => [`p${row.dataset.id}-${name}`, field(row, name).value]);
  const keyOf = (row) => `unsent ${live().dataset.draft} ${row.dataset.id}`;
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
    if (!live()?.dataset.draft) return;
    for (const row of rowsIn(document)) {
      const { id, left } = row.dataset;
      const isOpen = row.closest("form").elements.open.value === id;
      const url = `${live().dataset.unsentUrl}&${new URLSearchParams([["player", id], ...formDataOf(row)])}`;
      if (isEdited(row)) localStorage.setItem(keyOf(row), JSON.stringify({ values: valuesOf(row), left, isOpen, url }));
      else localStorage.removeItem(keyOf(row));
    }
  }

  function restore(row) {
    const { values, left, isOpen } = JSON.parse(localStorage.getItem(keyOf(row))) ?? {};
    if (!values) return;
    fill(row, values);
    Object.assign(row.dataset, { edited: "" }, left && { left });
    const { open } = row.closest("form").elements;
    if (isOpen && !document.querySelector("#hand .count.open")) open.value = row.dataset.id;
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
    const body = new URLSearchParams([["store", row.dataset.id], ["seen", row.dataset.left], ...formDataOf(row)]);
    for (const name of ["csrf_token", "token"]) body.append(name, form.elements[name].value);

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
      const isNew = !document.getElementById(fresh.id);
      if (isNew) {
        document.getElementById(ids[ids.indexOf(fresh.id) + 1] ?? "extras").before(fresh.cloneNode(true));
        restore(document.getElementById(fresh.id)); // its player may have been marked as out by mistake
      }
      const row = document.getElementById(fresh.id);
      merge(row, fresh);
      if (isNew) row.dispatchEvent(new Event("row-added", { bubbles: true }));
    }
    for (const { id } of document.querySelectorAll("#extras [open]")) setTimeout(() => document.getElementById(id)?.setAttribute("open", ""));
  });

  // This listens on the window, on the way down, so that the rows are filled before the other scripts draw them.
  addEventListener("screen", ({ detail: how }) => {
    if (!live()) return;
    if (how === "opened" || how === "returned") rowsIn(document).forEach(restore);
    document.querySelector("h1").textContent = live().dataset.title;
    keep();
    send();
    // When the hand is no longer being scored, return to the table. If the scoring was only called off, a phone
    // with an edited row waits here, since it often begins again with someone else out.
    const notice = live().querySelector("[data-closed]");
    live().closest("form").classList.toggle("closed", Boolean(notice));
    if (!notice || (!("over" in notice.dataset) && rowsIn(document).some(isEdited))) return;
    notice.removeAttribute("data-say"); // the table screen gives the news
    const source = document.getElementById("page");
    setTimeout(() => htmx.ajax("GET", notice.dataset.closed, { source }).catch(() => {}));
  }, true);
})();
