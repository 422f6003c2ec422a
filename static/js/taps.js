// Ignore the second touch of a double tap, so that it does not land on the screen that the first brought up.
(() => {
  const QUICK = 500; // milliseconds
  const NEAR = 30; // pixels
  let last; // the tap before, if it led to another screen

  function guard(event) {
    const tap = { x: event.screenX, y: event.screenY, at: Date.now() };
    const quick = event.detail > 1 || (event.detail && matchMedia("(pointer: coarse)").matches);
    if (quick && last && tap.at - last.at < QUICK && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const leaves = event.target.closest("a[href], button:not([type=button])");
      last = leaves && tap;
    }
  }

  document.addEventListener("click", guard, true);
})();
