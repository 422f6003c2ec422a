"""Play by real clicks and keys, waiting for each thing to be there."""

import json
from contextlib import contextmanager, suppress

from tests.browser.scoring import Scoring
from tests.browser.waiting import until
from tests.engines.browsers import Refused

# The middle of the control with this name, once it is on the screen with nothing over it.
FIND = """name => {
  const words = (one) => (one.getAttribute("aria-label") ?? one.innerText).trim().replace(/\\s+/g, " ");
  const shown = [...document.querySelectorAll("main a, header a, button, label, summary, input")]
    .filter((one) => one.checkVisibility() && !one.disabled);
  const control = shown.find((one) => words(one) === name)
    ?? shown.find((one) => words(one).startsWith(`${name} `));
  control.scrollIntoView({ block: "center" });
  const box = control.getBoundingClientRect();
  const at = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  return control.contains(document.elementFromPoint(at.x, at.y)) && at;
}"""
IS_READY = """document.readyState === "complete" && !!document.querySelector("main:not([data-old])")
  && !document.querySelector("#sending.htmx-request, .htmx-settling")"""
# Faults are kept across the reloads that Back makes.
NOTE_FAULTS = """window.watched ??= ["error", "unhandledrejection", "securitypolicyviolation"].map((kind) =>
  addEventListener(kind, ({ message, reason }) => sessionStorage.faults = `${kind}: ${message ?? reason}`))"""


class Player(Scoring):
    """Plays in a `Browser` as `Phone` does in Chromium."""

    def __init__(self, browser):
        self.browser = browser

    def wait_for(self, expression):
        """Wait until this JavaScript gives something true, and return that."""

        def value():
            with suppress(Refused):
                return self.browser.run(expression)

        try:
            return until(value)
        except TimeoutError:
            page = self.browser.run("document.body.innerText")
            raise AssertionError(f"Never true: {expression[-100:]}\n{page}") from None

    def evaluate(self, expression):
        return self.browser.run(expression)

    def sees(self, *texts):
        for text in texts:
            self.wait_for(f"document.body.innerText.replace(/\\s+/g, ' ').includes({json.dumps(text)})")
        assert self.browser.run("document.documentElement.scrollWidth <= innerWidth"), "It spills sideways."

    def tap(self, *names):
        for name in names:
            self._click(self._find(name))

    def go(self, *names):
        """Tap something that leads to another screen, and wait for that screen."""
        for name in names:
            place = self._find(name)
            with self._next_screen():
                self._click(place)

    def choose(self, name):
        """Tap a radio button."""
        self.tap(name)

    def back(self):
        with self._next_screen():
            self.browser.run("void setTimeout(() => history.back())")

    def reload(self):
        with self._next_screen():
            self.browser.run("void setTimeout(() => location.reload())")

    def type(self, name, text):
        self.tap(name)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.browser.act({"type": "key", "id": "keys", "actions": keys})

    def faults(self):
        """Return the last script error or breach of the CSP, or None."""
        return self.browser.run("sessionStorage.getItem('faults')")

    def _find(self, name):
        return self.wait_for(f"{IS_READY} && ({NOTE_FAULTS}) && ({FIND})({json.dumps(name)})")

    def _click(self, at):
        steps = [
            {"type": "pointerMove", **at},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.browser.act({"type": "pointer", "id": "mouse", "actions": steps})

    @contextmanager
    def _next_screen(self):
        """After the block, wait until the screen that is showing now has been replaced."""
        self.browser.run("document.querySelector('main').dataset.old = ''")
        yield
        self.wait_for(IS_READY)
        # The app ignores a quick second click in the same place. A click on nothing parts the two.
        self.browser.run("document.body.click()")
