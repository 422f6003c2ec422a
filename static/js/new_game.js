// Shortcuts on the forms for a new game and a past result.
(() => {
  const names = () => [...document.querySelectorAll(".seat > input")];

  document.addEventListener("keydown", (event) => {
    const fields = [...document.querySelectorAll(".seat > input, .seat .total input")];
    const at = fields.indexOf(event.target);
    if (event.key !== "Enter" || at < 0 || !event.target.value || !fields[at + 1]) return;
    event.preventDefault();
    fields[at + 1].focus();
  });

  // An earlier player's button seats them, or takes them off again.
  document.addEventListener("click", ({ target: { dataset } }) => {
    if (!dataset.player) return;
    const field = names().find(({ value }) => value === dataset.player) ?? names().find(({ value }) => !value);
    if (!field) return;
    field.value = field.value ? "" : dataset.player;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  function mark() {
    document.getElementById("new")?.classList.toggle("on-paper", document.getElementById("paper").checked);
    for (const button of document.querySelectorAll("[data-player]")) {
      button.setAttribute("aria-pressed", names().some(({ value }) => value === button.dataset.player));
    }
  }

  // A link from this form to the rules form can name a field there, to be unfolded and brought into view.
  document.addEventListener("screen", ({ detail: how }) => {
    const field = how === "opened" && document.getElementById(new URLSearchParams(location.search).get("show"));
    if (!field) return;
    for (const fold of document.querySelectorAll("details")) if (fold.contains(field)) fold.open = true;
    requestAnimationFrame(() => field.scrollIntoView({ block: "center" }));
  });

  document.addEventListener("input", mark);
  document.addEventListener("screen", mark);
})();
