// Written for old browsers, since it is what tells them that they are too old.
(function () {
  var isNewEnough = navigator.serviceWorker && navigator.locks && window.caches && window.indexedDB &&
    window.BroadcastChannel && window.WebAssembly && WebAssembly.Tag && window.DecompressionStream;
  if (isNewEnough) return;
  document.getElementById("trouble").removeAttribute("hidden");
  document.getElementById("cause").textContent = window.isSecureContext === false
    ? "This address must begin with https://."
    : "This browser is too old, or is in a private window. Update it, or try another.";
})();
