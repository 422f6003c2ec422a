// Switch the scripts on, or leave an old browser with plain forms. This file must stay in ES5.
(function () {
  function add(tag, properties) {
    document.head.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // A browser that knows :is() and selector() has everything else that we need.
  var isNewEnough = window.CSS && CSS.supports("selector(:is(a))");
  if (isNewEnough) {
    document.documentElement.className = "js";
  } else {
    add("meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" }); // stops the scripts after this
    add("link", { rel: "stylesheet", href: document.currentScript.getAttribute("data-plain") });
    setInterval(function () { if (document.querySelector(".board")) location.reload(); }, 10000);
  }

  // A download would trap an iOS home-screen app in a preview, and plain HTTP has no share sheet.
  if (!navigator.standalone || (isNewEnough && navigator.canShare)) return;
  addEventListener("click", function (event) {
    if (!event.target.closest("[data-file]")) return;
    event.preventDefault();
    event.stopPropagation();
    alert("A home-screen app cannot save this file. Open " + location.host + " in Safari, and save it there.");
  }, true);
})();
