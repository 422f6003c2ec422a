"""The phone edition on a static HTTPS host, at 127.0.0.1 under a host name and a sub-path."""

import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from urllib.parse import urlsplit

import trustme

from tests.helpers import ROOT


def build(folder, source=ROOT):
    """Write the site into `folder` with the `referee site` of this source tree, and return the folder."""
    subprocess.run(
        [sys.executable, "-m", "referee", "site", folder], cwd=source, check=True, capture_output=True
    )
    return folder


class StaticHost:
    """Serves `folder` under `prefix`, with no compression and nothing that a browser could cache.

    `asked` lists the paths that it was asked for, and `sent` counts the bytes of its answers. Like GitHub
    Pages, it answers with 404.html for a file that it does not have. It keeps its port when it is switched
    off and on, since an installed app belongs to its address.
    """

    def __init__(self, folder, prefix="/rummy"):
        self.folder, self.prefix, self.port, self.asked = folder, prefix, 0, []
        self.sizes = []
        self.stalled = ""  # a path with this ending gets half of its file, and then silence
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("table.test").configure_cert(self.tls)
        self.server = None
        self.switch_on()

    @property
    def origin(self):
        return f"https://table.test:{self.port}{self.prefix}"

    @property
    def sent(self):
        return sum(self.sizes)

    def switch_on(self):
        if not self.server:
            self.server = _Server(("127.0.0.1", self.port), _Handler)
            self.server.host, self.port = self, self.server.server_address[1]
            self.server.socket = self.tls.wrap_socket(
                self.server.socket, server_side=True, do_handshake_on_connect=False
            )
            threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def switch_off(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
            self.server = None


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, address):
        """Browsers open connections that they never use."""


class _Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self):
        host, path = self.server.host, urlsplit(self.path).path
        host.asked.append(path)
        file = host.folder / (path.removeprefix(f"{host.prefix}/") or "index.html").lstrip("/")
        found = path.startswith(f"{host.prefix}/") and file.is_file()
        file = file if found else host.folder / "404.html"
        body = file.read_bytes()
        host.sizes.append(len(body))
        self.send_response(200 if found else 404)
        self.send_header("Content-Type", guess_type(file.name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if host.stalled and path.endswith(host.stalled):
            self.wfile.write(body[: len(body) // 2])
            self.connection.settimeout(None)
            self.rfile.read()  # until the browser hangs up
        else:
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass
