// The hand screen: one row is open at a time, above its keypad. Nothing here waits for the server.
// A row is "edited" until the server has its count. hand_sync.js sends the rows that are left.
(() => {
  const form = () => document.getElementById("hand");
  const rows = () => [...document.querySelectorAll("#hand .count")];
  const openRow = () => document.querySelector("#hand .count.open");
  const field = (row, name) => form().elements[`p${row.dataset.id}-${name}`];
  const asks = (row) => JSON.parse(row.dataset.figures).asks;
  const isBlank = (row) => !field(row, field(row, "mode").value).value.trim();
  const isOut = (row) => form().elements.out?.value === row.dataset.id; // in a correction
  const isAnswered = (row) => !asks(row) || field(row, "made").value !== "";
  const isQueried = (row) => row.querySelector(".doubt, .fault") !== null;
  const isDone = (row) => isOut(row) || (!isBlank(row) && isAnswered(row) && !isQueried(row));
  const isMine = (row) => row.dataset.id === form().dataset.me;

  // The next row that needs something, going round the table from the open one.
  function nextRow() {
    const all = rows();
    const at = all.indexOf(openRow());
    return [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find((row) => !isDone(row));
  }

  // When a page arrives with its open row half typed, the next digit carries on with that total.
  function open(row, { carriesOn = false } = {}) {
    const left = openRow();
    if (left === row) return;
    left?.classList.remove("open");
    row?.classList.add("open");
    form().elements.open.value = row?.dataset.id ?? "";
    left?.querySelectorAll(".keys").forEach((keys) => keys.remove());
    if (left) leave(left);
    if (row) {
      const [cardKeys, digitKeys] = document.getElementById("keys").content.cloneNode(true).children;
      row.querySelector(".by-cards .keypad").append(cardKeys);
      row.querySelector(".by-total .keypad").append(digitKeys);
      if (isBlank(row)) field(row, "mode").value = localStorage.getItem("mode") ?? "cards";
      row.querySelector(".by-total .keypad").dataset.finished = carriesOn ? "" : "yes";
      row.dispatchEvent(new Event("refilled", { bubbles: true }));
    }
    draw();
    if (row) reveal(row);
  }

  const edges = (part) => part.getBoundingClientRect();
  const coversRows = (pad) => getComputedStyle(pad).position === "sticky";
  const lastRow = () => rows().filter((row) => row.querySelector(".line").offsetHeight).pop();
  const signHeight = () => 1.5 * parseFloat(getComputedStyle(document.documentElement).fontSize); // as in hand.css

  // Bring a row and its question out from behind the keypad, and no further, or the keys would move with the page.
  function reveal(row) {
    const [line, says, pad] = [".line", ".says", ".pad"].map((part) => row.querySelector(part));
    line.scrollIntoView({ block: "nearest" });
    if (!coversRows(pad)) return;
    const covered = edges(isQueried(row) ? says : line).bottom - edges(pad).top + (row === lastRow() ? 0 : signHeight());
    if (covered > 0) scrollBy(0, covered);
  }

  // The keypad says so while it covers a row, or the list would look complete.
  function signCoveredRows() {
    const pad = openRow()?.querySelector(".pad");
    pad?.classList.toggle("covering", coversRows(pad) && edges(lastRow().querySelector(".line")).bottom > edges(pad).top + 12);
  }

  function leave(row) {
    if (row.querySelector(".doubt")) return; // sending it again would only bring the same question
    if (isBlank(row) || isAnswered(row)) row.dispatchEvent(new Event("left", { bubbles: true }));
  }

  // A player's own phone stops at their row. Any other goes on round the table.
  function moveOn() {
    const row = openRow();
    const next = row && isMine(row) ? null : nextRow();
    const hadFocus = row?.contains(document.activeElement) || document.activeElement.id === "next";
    open(next);
    if (hadFocus) (next?.querySelector(".opener") ?? form().querySelector("#next:not([hidden]), #save:not([hidden])")).focus({ preventScroll: true });
  }

  function statusOf(row) {
    if (isQueried(row) && row !== openRow()) return "Check this";
    if (isOut(row)) return "Went out";
    if (isBlank(row)) return row === openRow() ? "Counting" : "To count";
    if (!asks(row)) return "";
    return field(row, "made").value === "yes" ? "✓ Went down" : "✗ Didn’t go down";
  }

  function draw() {
    for (const row of rows()) {
      const hasButtons = asks(row) && !isBlank(row) && !isOut(row) && (row === openRow() || !isAnswered(row));
      row.querySelector(".made").hidden = !hasButtons;
      row.querySelector(".status").hidden = hasButtons;
      row.querySelector(".status").textContent = statusOf(row);
      row.classList.toggle("is-out", isOut(row));
      row.classList.toggle("queried", isQueried(row));
      row.querySelector(".opener").setAttribute("aria-expanded", row === openRow());
    }
    requestAnimationFrame(signCoveredRows);
    const [next, save] = ["next", "save"].map((id) => document.getElementById(id));
    if (!save) return;
    const row = openRow();
    const waiting = nextRow();
    const isOwnRow = row !== null && isMine(row);
    const isReady = (one) => isDone(one) || (one === row && isQueried(one) && !one.querySelector(".doubt")); // it can be sent again
    next.hidden = !waiting;
    next.textContent = isOwnRow ? "Send my count" : `Next: ${waiting?.querySelector(".name").textContent}`;
    next.disabled = isOwnRow && !isReady(row);
    const hasSentMine = row === null && rows().some(isMine);
    next.classList.toggle("primary", !hasSentMine);
    const others = rows().filter((one) => !isDone(one)).map((one) => one.querySelector(".name").textContent);
    const note = document.getElementById("waiting-for");
    note.hidden = !hasSentMine || !waiting;
    note.textContent = `Waiting for ${others.join(", ")}.`;
    save.hidden = Boolean(waiting);
    save.disabled = !rows().every(isReady);
  }

  // Fill in whether the player went down, if the figures that the server gave make it certain.
  document.addEventListener("counted", ({ target: row, detail: { mode, missing, figure } }) => {
    if ("retyped" in row.dataset) {
      const certain = JSON.parse(row.dataset.figures).certain[missing];
      const [downUpTo, notDownFrom] = certain?.[mode === "cards" ? 0 : 1] ?? [];
      const [yes, no] = field(row, "made");
      yes.checked = figure !== null && figure <= downUpTo;
      no.checked = figure !== null && figure >= notDownFrom && !yes.checked;
    }
    draw();
  });

  // A question or an unfinished count opens its row at once, unless another is open: the keys must not move
  // under someone's finger.
  document.addEventListener("refilled", ({ target: row }) => {
    const isUnfinished = "edited" in row.dataset && !row.dataset.left;
    if (!openRow() && (isQueried(row) || isUnfinished)) open(row, { carriesOn: !isQueried(row) });
  });

  // The keypad closes, or someone about to tap the same cards would add them to that count a second time.
  document.addEventListener("counted-elsewhere", ({ target: row }) => {
    if (row !== openRow()) return;
    if (row.contains(document.activeElement)) row.querySelector(".opener").focus({ preventScroll: true });
    open(null);
  });

  // A player who was marked as out by mistake gets their own row, unless they have begun someone else's.
  document.addEventListener("row-added", ({ target: row }) => {
    const isBusy = openRow() !== null && "edited" in openRow().dataset;
    if (isMine(row) && !isDone(row) && !isBusy) open(row, { carriesOn: true });
  });

  // This runs before keypad.js adds the count up.
  document.addEventListener("input", (event) => {
    const row = event.target.closest("#hand .count");
    if (event.target.matches("#hand [name=out]")) {
      open(rows().find((one) => !isDone(one)) ?? (openRow() && !isOut(openRow()) ? openRow() : null));
      draw();
    }
    if (!row) return;
    const isAnswer = event.target.closest(".made");
    if (event.target.closest(".modes")) localStorage.setItem("mode", event.target.value);
    row.toggleAttribute("data-retyped", !isAnswer);
    row.querySelectorAll(".doubt, .fault").forEach((said) => said.remove());
  }, true);

  document.addEventListener("click", ({ target, detail: taps }) => {
    if (target.id === "next") return moveOn();
    if (target.id === "to-extras") return document.getElementById("extras").scrollIntoView({ block: "center" });
    const extra = target.closest("#extras summary")?.parentNode; // it unfolds after this click
    if (extra) return setTimeout(() => extra.scrollIntoView({ block: "nearest" }));
    const row = target.closest("#hand .count");
    if (!row) return;
    if (target.matches(".more")) {
      target.setAttribute("aria-expanded", row.classList.toggle("with-more"));
      row.querySelector(".pad").scrollIntoView({ block: "nearest" });
      signCoveredRows();
    } else if (target.matches(".made input")) {
      // The answer's own "input" event comes after this click. An arrow key also clicks, but must not move on.
      if (taps) setTimeout(() => (row === openRow() && document.getElementById("save") ? moveOn() : (leave(row), draw())));
    } else if (target.closest(".line") && !target.closest(".made")) {
      open(row);
    }
  });

  for (const name of ["scroll", "resize"]) addEventListener(name, signCoveredRows);

  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("#hand .count input") && document.getElementById("save")) moveOn();
  });

  document.addEventListener("screen", ({ detail: how }) => {
    if (!form()) return;
    if (how === "updated") return draw();
    const troubled = rows().find(isQueried);
    const asked = rows().find((row) => row.dataset.id === form().elements.open.value);
    const mine = rows().find(isMine);
    if (troubled?.querySelector(".fault[id*=cards], .fault[id*=missing]") && !isBlank(troubled)) troubled.classList.add("with-more");
    if (troubled) open(troubled);
    else if (asked && !isOut(asked)) open(asked, { carriesOn: "edited" in asked.dataset });
    else if (mine) open(isDone(mine) ? null : mine);
    else open(nextRow());
    draw();
    // Rows that came back after a reload are sent again, which also brings back any question about them.
    for (const row of rows()) if (row !== openRow() && !row.dataset.left && !isQueried(row)) leave(row);
    form().querySelector("[data-tapped-last]")?.scrollIntoView({ block: "nearest" });
  });
})();
