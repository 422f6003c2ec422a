// Keep half-entered forms across a reload. A form opts in with data-keep, which names it.
(() => {
  const fieldsOf = (form) =>
    [...form.elements].filter(
      (field) => field.matches("input:not([type=hidden]), select") && !field.closest("[data-forget]"),
    );
  const isToggle = (field) => field.type === "radio" || field.type === "checkbox";

  function keep(form) {
    form.dataset.touched = "";
    const entered = fieldsOf(form).filter((field) => !isToggle(field) || field.checked);
    sessionStorage.setItem(form.dataset.keep, JSON.stringify(entered.map(({ name, value }) => [name, value])));
  }

  function restore(form) {
    const kept = JSON.parse(sessionStorage.getItem(form.dataset.keep));
    if (!kept) return;
    for (const field of fieldsOf(form)) {
      const values = kept.filter(([name]) => name === field.name).map(([, value]) => value);
      if (isToggle(field)) field.checked = values.includes(field.value);
      else if (values.length) field.value = values[0];
    }
    form.dataset.touched = "";
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.dataset.keep) keep(form);
  });
  document.addEventListener("saved", ({ detail: name }) => sessionStorage.removeItem(name));

  // When a count is no longer needed, return to the table, unless something has been entered.
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    const table = document.querySelector("[data-closed]")?.dataset.closed;
    const polled = detail.requestConfig?.verb === "get";
    if (table && polled && !document.querySelector("[data-touched]")) location.replace(table);
    if (!polled) document.querySelectorAll("form[data-keep]").forEach(keep);
  });

  // A form that was left on purpose starts afresh next time, unless it has data-keep-always.
  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const form of document.querySelectorAll("form[data-keep]")) {
    if (returning || "keepAlways" in form.dataset) restore(form);
    else sessionStorage.removeItem(form.dataset.keep);
  }
})();
