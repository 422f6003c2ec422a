"""Firefox and WebKit, as a system installs them. Playwright drives only its own builds of these."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, suppress

from websockets.sync.client import connect

from tests.browser.waiting import PATIENCE, until
from tests.helpers import do_without

WIDTH, HEIGHT = 390, 844


class Refused(Exception):
    """The browser could not do it, perhaps because the page was changing."""


class Browser(ExitStack):
    """A browser that keeps its files in `folder`, and has no network but the proxy at port `proxy`.

    Each kind can `start`, `open` a URL, `run` an expression, and `act` out WebDriver's clicks and keys.
    The end of its `with` block stops it.
    """

    def __init__(self, folder, proxy):
        super().__init__()
        self.folder, self.proxy = folder, proxy

    def launch(self, *command):
        """Run this command with a home of its own, behind the proxy."""
        proxies = dict.fromkeys(["http_proxy", "https_proxy"], f"http://127.0.0.1:{self.proxy}")
        proxies["no_proxy"] = "127.0.0.1"  # where a driver meets its browser
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(self.folder), "TMPDIR": str(self.folder), **proxies},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGTERM)  # the group made just above


class Firefox(Browser):
    """Through WebDriver BiDi."""

    def start(self):
        program = shutil.which("firefox-esr") or shutil.which("firefox") or do_without("Firefox is missing.")
        settings = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.proxy,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.proxy,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
        }
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        (self.folder / "user.js").write_text("".join(lines))
        self.launch(program, "--headless", "--profile", self.folder, "--remote-debugging-port", "0")
        note = self.folder / "WebDriverBiDiServer.json"
        until(lambda: note.exists() and "}" in note.read_text())
        address = f"ws://127.0.0.1:{json.loads(note.read_text())['ws_port']}/session"
        self.socket = self.enter_context(
            connect(address, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None)
        )
        self.ask("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.tab, viewport={"width": WIDTH, "height": HEIGHT})

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        if reply["type"] == "error" or "exceptionDetails" in reply["result"]:
            raise Refused(reply)
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="none")

    def run(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        return json.loads(
            self.ask("script.evaluate", target={"context": self.tab}, **script)["result"]["value"]
        )

    def act(self, source):
        self.ask("input.performActions", context=self.tab, actions=[source])


class WebKit(Browser):
    """Through WebDriver, in WebKitGTK's MiniBrowser on a virtual screen."""

    def start(self):
        for program in ("WebKitWebDriver", "xvfb-run", "xauth", "dbus-run-session"):
            if not shutil.which(program):
                do_without(f"WebKit needs {program}.")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.launch("xvfb-run", "-a", "dbus-run-session", "--", "WebKitWebDriver", f"--port={self.port}")
        self.session = ""
        until(self.is_listening)
        wanted = {"acceptInsecureCerts": True, "pageLoadStrategy": "none"}
        self.session = "/" + self.ask("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.ask("/window/rect", width=WIDTH, height=HEIGHT)

    def is_listening(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def ask(self, path, **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST", f"/session{self.session}{path}", json.dumps(body).encode())
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200:
            raise Refused(value)
        return value

    def open(self, url):
        self.ask("/url", url=url)

    def run(self, expression):
        return self.ask("/execute/sync", script=f"return ({expression})", args=[])

    def act(self, source):
        self.ask("/actions", actions=[source])
