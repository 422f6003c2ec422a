"""A browser with a profile of its own, which can be closed or killed, and opened again."""

import os
import signal
import subprocess
import time

from tests.browser.phone import FLAGS, Phone

QUIET = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Handset:
    def __init__(self, playwright, chromium, profile, host):
        self.playwright, self.chromium, self.profile, self.host = playwright, chromium, profile, host
        self.origin, self.faults = host.origin, []

    def __enter__(self):
        return self.switch_on()

    def __exit__(self, *error):
        self.pull_the_plug()

    def switch_on(self):
        self.profile.mkdir(exist_ok=True)
        port_file = self.profile / "DevToolsActivePort"
        port_file.unlink(missing_ok=True)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        flags = ["--headless", "--ignore-certificate-errors", "--remote-debugging-port=0"]
        self.process = subprocess.Popen(
            [
                self.chromium,
                *flags,
                *FLAGS,
                *QUIET,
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
        page = self.context.new_page()
        page.set_viewport_size({"width": 390, "height": 844})
        phone = Phone(page, self.origin)
        phone.report_faults_to(self.faults)
        if path:
            phone.open(path)
        return phone

    def first_visit(self):
        phone = self.tab("/")
        phone.page.get_by_label("Player 1", exact=True).wait_for()
        return phone

    def close(self):
        self.browser.new_browser_cdp_session().send("Browser.close")
        self.process.wait(30)

    def pull_the_plug(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)  # the group that `switch_on` made
            self.process.wait()

    def restart(self):
        self.pull_the_plug()
        return self.switch_on()

    def devtools(self, command, **parameters):
        session = self.context.new_cdp_session(self.context.pages[0])
        session.send("ServiceWorker.enable")
        return session.send(command, parameters)

    @property
    def worker(self):
        return self.context.service_workers[-1]

    # As the host's server does.

    def store(self, record):
        phone = self.tab()
        phone.bring_in(record)
        phone.page.close()

    def kill(self):
        self.devtools("ServiceWorker.stopAllWorkers")

    def start(self):
        """The next request does it."""


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
