// Hand over a file through the share sheet where there is one, and otherwise as a download.
// A link opts in with data-file, which may name a button to press once the file has gone.
// A zone for choosing a file shows its name, and the file is sent as a copy in memory.
(() => {
  const fetched = new WeakMap(); // for a link whose file came too late for its tap to open the sheet
  let copy; // of the file that is being sent

  // A name that is not ASCII comes percent-encoded, beside a plain one for browsers that cannot read it.
  function nameIn(disposition) {
    const encoded = disposition.match(/filename\*=UTF-8''([^;]*)/);
    return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="?([^";]*)/)[1];
  }

  async function fetchFile(url) {
    const reply = await fetch(url);
    const disposition = reply.headers.get("Content-Disposition");
    if (!disposition) throw new Error("This is a page, not a file.");
    const blob = await reply.blob();
    return new File([blob], nameIn(disposition), { type: blob.type.split(";")[0] });
  }

  // Chromium offers to share any file, and then refuses all but a few types.
  const shareable = (file) =>
    navigator.userAgentData && file.type !== "text/csv" ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file;

  function download(file) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(URL.revokeObjectURL, 60e3, link.href);
  }

  async function handOver(link) {
    const isSecondTap = fetched.has(link);
    const file = fetched.get(link) ?? (await fetchFile(link.href));
    const files = [shareable(file)];
    try {
      // A download would trap an iOS home-screen app, so that only ever shares.
      navigator.standalone || navigator.canShare?.({ files }) ? await navigator.share({ files }) : download(file);
    } catch (error) {
      if (error.name === "AbortError") return;
      if (!isSecondTap || navigator.standalone) {
        fetched.set(link, file);
        link.textContent = isSecondTap ? "It could not be shared: try again" : "Ready: tap again";
        return;
      }
      download(file);
    }
    document.getElementById(link.dataset.file)?.click();
  }

  function showChosen() {
    for (const zone of document.querySelectorAll(".zone")) {
      zone.classList.add("ready");
      zone.querySelector(".button").textContent = zone.control.files[0]?.name ?? "Choose a file";
    }
  }

  // Some versions of iOS send a picked file as no bytes at all, though they can read it.
  document.addEventListener("htmx:confirm", async (event) => {
    const picked = event.target.matches("form") && event.target.querySelector("[type=file]")?.files[0];
    if (!picked) return;
    event.preventDefault();
    copy = await picked.arrayBuffer().then((bytes) => new File([bytes], picked.name), () => picked);
    event.detail.issueRequest(true);
    copy = null;
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => copy && detail.formData.set("file", copy));

  // A form takes a file or pasted cells, so whichever was given last clears the other.
  document.addEventListener("input", ({ target }) => {
    const { file, pasted } = target.form?.elements ?? {};
    if (!pasted) return;
    if (target === file) pasted.value = "";
    if (target === pasted) file.value = "";
    file.setCustomValidity(file.files[0]?.size > file.dataset.most ? file.dataset.tooLarge : "");
    showChosen();
  }, true);

  for (const name of ["screen", "change"]) document.addEventListener(name, showChosen);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-file]");
    if (!link) return;
    event.preventDefault();
    const sending = document.getElementById("sending").classList;
    sending.add("htmx-request");
    handOver(link)
      .catch(() => htmx.ajax("GET", link.href, { source: document.body })) // to show what went wrong
      .catch(() => {})
      .finally(() => sending.remove("htmx-request"));
  });
})();
