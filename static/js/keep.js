// Keep half-entered forms across a reload. A form opts in with data-keep, which names it.
(() => {
  const KEPT = "[data-keep-too], input:not([type=hidden]):not([type=file]), textarea, select:not([data-forget])";
  const fieldsOf = (form) => [...form.elements].filter((field) => field.matches(KEPT));
  const isToggle = (field) => field.type === "radio" || field.type === "checkbox";
  let delivered;

  const keptFor = (form) => JSON.parse(sessionStorage.getItem(form.dataset.keep));

  // Store the form's values. With data-keep-edits, only those of the fields that were edited.
  function keep(form, edited) {
    form.dataset.touched = "";
    const edits = [edited?.name, ...(keptFor(form) ?? []).map(([name]) => name)];
    const entered = fieldsOf(form)
      .filter((field) => !isToggle(field) || field.checked)
      .filter((field) => !("keepEdits" in form.dataset) || edits.includes(field.name));
    sessionStorage.setItem(form.dataset.keep, JSON.stringify(entered.map((field) => [field.name, field.value])));
  }

  // Put the values back, unfold the fields that changed, and fire "input" as if they had been typed.
  function restore(form, kept) {
    const changed = fieldsOf(form).filter((field) => {
      const values = kept.filter(([name]) => name === field.name).map(([, value]) => value);
      if (!values.length && field.type !== "checkbox") return false;
      const [key, value] = isToggle(field) ? ["checked", values.includes(field.value)] : ["value", values[0]];
      if (field[key] === value) return false;
      field[key] = value;
      return true;
    });
    for (const field of changed) {
      field.closest("details")?.setAttribute("open", "");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  // A form whose rows come and go is sent to be drawn again, with the field that data-redraw names.
  function redraw(form, kept) {
    const values = new FormData();
    for (const name of ["csrf_token", "token"]) values.append(name, form.elements[name].value);
    for (const [name, value] of [...kept, [form.dataset.redraw, ""]]) values.append(name, value);
    htmx.ajax("POST", form.getAttribute("action"), { source: document.body, values }).catch(() => {});
  }

  function arrive(form, how) {
    if (how === "sent" || (how === "updated" && "touched" in form.dataset)) return keep(form);
    if (how === "updated") return;
    // A form that was left on purpose starts afresh next time, unless it has data-keep-always.
    const kept = keptFor(form);
    if (!kept || !(how === "returned" || "keepAlways" in form.dataset)) sessionStorage.removeItem(form.dataset.keep);
    else if (form.dataset.redraw) redraw(form, kept);
    else restore(form, kept);
  }

  document.addEventListener("input", ({ target }) => target.form?.dataset.keep && keep(target.form, target));
  document.addEventListener("delivered", ({ detail: name }) => (delivered = name));
  document.addEventListener("screen", ({ detail: how }) => {
    if (delivered && how !== "sent") sessionStorage.removeItem(delivered);
    delivered = null;
    for (const form of document.querySelectorAll("form[data-keep]")) arrive(form, how);
  });
})();
