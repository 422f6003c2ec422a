"""Drive a page in Chromium as a player would, counting every touch."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.scoring import Scoring
from tests.browser.waiting import PATIENCE, until

# Over HTTP, table.test is an insecure origin, as the app's address is on a home network.
FLAGS = ["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]

# Chromium keeps only the last --disable-features, so this list replaces Playwright's own.
_UNWANTED_FEATURES = [
    # The address bar's pop-ups are web pages, and drawing them costs each new window over a second.
    "AimEnabled",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    # Each window would start a second renderer, which no test uses.
    "SpareRendererForSitePerProcess",
    # Playwright also turns these off: they change how pages load, or call other hosts.
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
# These save work that no test looks at. The benchmarks leave them off, to measure an ordinary browser.
LEAN_FLAGS = ["--disable-gpu", f"--disable-features={','.join(_UNWANTED_FEATURES)}"]

expect.set_options(timeout=PATIENCE * 1000)


def chromium(playwright):
    """Return the path of a Chromium on this machine, or None."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    for name in [*names, playwright.chromium.executable_path]:
        if path := shutil.which(name):
            return path
    return None


class Phone(Scoring):
    """One tab. `origin` is the app's address, with any sub-path. Controls go by their accessible names."""

    def __init__(self, page, origin):
        self.page = page
        self.origin = origin
        self.touches = 0
        page.set_default_timeout(PATIENCE * 1000)

    def report_faults_to(self, faults):
        """Add to this list every script error, every breach of the CSP and every request outside the app."""

        def check_message(message):
            if "Content Security Policy" in message.text:
                faults.append(message.text)

        def check_request(request):
            if not request.url.startswith((f"{self.origin}/", "blob:")):
                faults.append(request.url)

        self.page.on("pageerror", lambda error: faults.append(error))
        self.page.on("console", check_message)
        self.page.on("request", check_request)

    def open(self, path):
        self.page.goto(self.origin + path)

    def control(self, name, exact=True):
        """Find the button, link or radio button with this name."""
        roles = [self.page.get_by_role(role, name=name, exact=exact) for role in ("button", "link", "radio")]
        return roles[0].or_(roles[1]).or_(roles[2])

    def tap(self, *names, exact=True):
        for name in names:
            self.control(name, exact).click()
            self.touches += 1

    def go(self, *names, exact=True):
        """Tap something that leads to another screen, and wait for that screen."""
        for name in names:
            with self.next_screen():
                self.tap(name, exact=exact)

    def back(self):
        """Go back, and wait for the screen to load afresh. The one before may look just the same."""
        with self.next_screen():
            self.page.go_back()

    @contextmanager
    def next_screen(self):
        """After the block, wait until the screen that is showing now has been replaced."""
        self.page.evaluate("document.querySelector('main').dataset.old = ''")
        yield
        self.page.locator("main:not([data-old])").wait_for()
        self.page.wait_for_load_state()

    def wait_until(self, condition):
        """Wait for something that the page's events or routes bring about in Python."""

        def is_met():
            self.page.evaluate("0")  # Playwright runs handlers only while it is being called
            return condition()

        until(is_met)

    def evaluate(self, script):
        return self.page.evaluate(script)

    def wait_for(self, script):
        """Wait until this expression is true in the page."""
        until(lambda: self.evaluate(script))

    def choose(self, name):
        """Tap a radio button, unless it is chosen already."""
        if not self.control(name).is_checked():
            self.tap(name)

    def unfold(self, text):
        """Open the folded section whose heading has this text."""
        self.page.locator("summary", has_text=text).click()
        self.touches += 1

    def unfold_more(self):
        """Open the rest of the house rules form."""
        self.unfold("The finer points")

    def went_wrong(self, group):
        """From the table, open one group in the list of rulings."""
        self.go("Ask the referee")
        self.unfold(group)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).click()
        self.page.keyboard.type(text)
        self.touches += 1 + len(text)

    def sees(self, *texts):
        """Wait until the page has each of these texts."""
        for text in texts:
            expect(self.page.locator("#page")).to_contain_text(text)

    def sees_verdict(self, words):
        expect(self.page.locator(".verdict")).to_have_text(re.compile(rf"^\s*{words}\b"))

    def never_sees(self, text):
        """Wait until the page is without this text."""
        expect(self.page.locator("#page")).not_to_contain_text(text)

    def row(self, name):
        """Find a player's row on the table screen."""
        return self.page.locator(".players li").filter(has=self.page.get_by_text(name, exact=True))

    def open_player(self, name):
        """From the table, open a player's page."""
        with self.next_screen():
            self.row(name).get_by_role("link").click()
        self.touches += 1

    def mark_down(self, name):
        self.open_player(name)
        self.go("I’m down")

    def start(self, *names):
        """Start a game from the form for a new one."""
        self.type("Player 1", "\n".join(names))
        self.go("Start the game")

    def bring_in(self, data):
        """Import a file that holds these bytes."""
        self.open("/import")
        self.page.set_input_files("[type=file]", {"name": "file", "mimeType": "text/plain", "buffer": data})
        self.go("Import")

    def download(self, name):
        """Tap a link to a file, and return the file's bytes."""
        with self.page.expect_download() as download:
            self.tap(name)
        return download.value.path().read_bytes()
