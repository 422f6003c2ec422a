"""A browser with a profile of its own, which can be closed or killed, and opened again."""

import os
import signal
import subprocess

from tests.browser.phone import FLAGS, Phone
from tests.browser.waiting import PATIENCE, until

QUIET = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Handset:
    """Chromium, keeping its data in the folder `profile`, and getting the app from the static `host`.

    `flags` go to Chromium. `faults` gathers what goes wrong in any of its tabs.
    """

    def __init__(self, playwright, chromium, profile, host, flags=()):
        self.playwright = playwright
        self.chromium = chromium
        self.profile = profile
        self.host = host
        self.flags = flags
        self.faults = []

    @property
    def origin(self):
        return self.host.origin

    def __enter__(self):
        return self.switch_on()

    def __exit__(self, *error):
        self.pull_the_plug()

    def switch_on(self):
        """Start the browser and connect to it. Playwright does not launch it, so that a test can kill it."""
        self.profile.mkdir(exist_ok=True)
        port_file = self.profile / "DevToolsActivePort"
        port_file.unlink(missing_ok=True)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        flags = ["--headless", "--disable-gpu", "--ignore-certificate-errors", "--remote-debugging-port=0"]
        self.process = subprocess.Popen(
            [
                self.chromium,
                *flags,
                *FLAGS,
                *QUIET,
                *self.flags,
                *as_root,
                f"--user-data-dir={self.profile}",
                "about:blank",
            ],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        until(lambda: port_file.exists() and "\n" in port_file.read_text())
        self.browser = self.playwright.chromium.connect_over_cdp(
            f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        )
        self.context = self.browser.contexts[0]
        return self

    def tab(self, path=None):
        """Return a `Phone` for a new tab, which is at `path` if one is given."""
        page = self.context.new_page()
        page.set_viewport_size({"width": 390, "height": 844})
        phone = Phone(page, self.origin)
        phone.report_faults_to(self.faults)
        if path:
            phone.open(path)
        return phone

    def first_visit(self):
        """Open the app, wait until it has installed itself, and return that tab."""
        phone = self.tab("/")
        phone.page.get_by_label("Player 1", exact=True).wait_for()
        return phone

    def download_size(self, phone):
        """After a first visit, return the bytes that it took, with the look for an update that follows it."""
        phone.page.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
        return self.host.sent

    def close(self):
        """Quit as a user would, which lets the browser finish writing."""
        self.browser.new_browser_cdp_session().send("Browser.close")
        self.process.wait(PATIENCE)

    def pull_the_plug(self):
        """Kill the browser, with no chance to write anything more."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)  # the group that `switch_on` made
            self.process.wait()

    def restart(self):
        """Kill the browser, and start it again."""
        self.pull_the_plug()
        return self.switch_on()

    @property
    def worker(self):
        """The newest service worker."""
        return self.context.service_workers[-1]

    def restart_with(self, script):
        """Restart, and run this script in the service worker before it has started Python. Return a tab."""
        self.close()
        phone = self.switch_on().tab("/NOTICES.txt")
        phone.wait_until(lambda: self.context.service_workers)
        self.worker.evaluate(script)
        return phone

    # These three match `tests.server.Server`, so that the host's tests can run on a handset.

    def store(self, record):
        """Import a game's record."""
        phone = self.tab()
        phone.bring_in(record)
        phone.page.close()

    def kill(self):
        """Stop the service worker, as a browser may at any time."""
        devtools = self.context.new_cdp_session(self.context.pages[0])
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")

    def start(self):
        """Do nothing: the next request starts the service worker."""
