// Say so if the app cannot run here. This is written for old browsers, since it is what tells them.
(function () {
  function part(id) { return document.getElementById(id); }

  function stop(section, cause) {
    part("slow").setAttribute("hidden", "");
    part(section).removeAttribute("hidden");
    part("cause").textContent = cause || "";
    document.body.setAttribute("data-stopped", section);
  }

  function sendElsewhere(advice) {
    stop("elsewhere");
    part(advice).removeAttribute("hidden");
    part("address").textContent = location.href.replace(/[^/]*([?#].*)?$/, "");
  }

  // This came with Safari 16.4. A browser that has it is not too old, so what it lacks has been switched off.
  var isRecent = "".isWellFormed;
  var hasWorkers = navigator.serviceWorker && navigator.locks && window.caches && window.indexedDB;
  var hasTheRest = window.WebAssembly && WebAssembly.Tag && window.BroadcastChannel && window.DecompressionStream;
  var isAndroidApp = /; wv\)/.test(navigator.userAgent); // it would install, but could never save a backup

  if (window.isSecureContext === false) stop("trouble", "This address must begin with https://.");
  else if (isRecent && !window.WebAssembly) sendElsewhere("lockdown");
  else if (isAndroidApp || (isRecent && !hasWorkers)) sendElsewhere("in-app");
  else if (!hasWorkers || !hasTheRest) stop("trouble", "This browser is too old. Update it, or try another.");
  else part("script").onerror = function () {
    stop("trouble", "This page did not arrive whole. Check the connection, and try again.");
  };
})();
