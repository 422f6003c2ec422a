// Shortcuts on the house rules form.
(() => {
  const CONTRACT = ".contract-rows .written > input";

  // The form is drawn again when a row comes or goes, so a hidden field records what is unfolded.
  document.addEventListener("toggle", ({ target }) => {
    const field = target.querySelector(":scope > [data-open]");
    if (field) field.value = target.open ? "y" : "";
  }, true);

  document.addEventListener("input", ({ target }) => {
    if (target.form?.id !== "rules-form") return;
    htmx.trigger("#readings", "htmx:abort"); // an answer on its way would put back an older tick
    if (!target.name.endsWith("-own_words")) return;
    // This tick answers any complaint about the contract's text, as editing it would.
    target.closest("li").querySelector(CONTRACT).dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Games in which all move on together are nearly always won on points. The choice can be changed back.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("#rules-form [name=progress][value=together]") || target.defaultChecked) return;
    if (target.form.elements.winner.value !== "first-finisher") return;
    target.form.querySelector("[name=winner][value=lowest-total]").click();
  });

  // Contracts and card values are more often replaced than edited.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(`${CONTRACT}, .points input`)) target.select();
  });

  // Enter goes on to the next contract, and saves nothing.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(CONTRACT)) return;
    event.preventDefault();
    const fields = [...document.querySelectorAll(CONTRACT)];
    (fields[fields.indexOf(event.target) + 1] ?? document.querySelector("[value=contracts-add]"))?.focus();
  });
})();
