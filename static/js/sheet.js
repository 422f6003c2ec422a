// Mark a score sheet that goes on to the right, so that a total that is cut off is not read as a smaller one.
(() => {
  function mark() {
    const sheet = document.querySelector("main > .scores");
    sheet?.classList.toggle("cut", sheet.scrollWidth - sheet.clientWidth - sheet.scrollLeft > 2);
  }

  for (const name of ["screen", "scroll", "resize"]) addEventListener(name, mark, true);
})();
