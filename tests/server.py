"""The real `referee` command, serving from its own process on 127.0.0.1."""

import re
import subprocess
import sys

from tests.helpers import store_record
from tests.under_a_sub_path import PREFIX


class Server:
    """Serves the games in `folder` on a free port, until it is killed or its `with` block ends.

    `flags` go to the command. `banner` is what it printed, and `code` and `pair_path` pair a device.
    """

    def __init__(self, folder, *flags, sub_path=False):
        self.folder = folder
        self.flags = flags
        self.port = 0
        self.module = "tests.under_a_sub_path" if sub_path else "referee"
        self.prefix = PREFIX if sub_path else ""
        self.start()

    def start(self):
        """Start the process, and wait until it listens. After `kill`, it takes the same port again."""
        command = [sys.executable, "-X", "utf8", "-m", self.module]
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", self.folder, *self.flags]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, encoding="utf-8")
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                break
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.banner)[1])
        self.code = re.search(r"code (\d{4} \d{4})", self.banner)[1]
        self.pair_path = re.search(r"/pair/\S+", self.banner)[0]

    def store(self, record):
        """Put a game's record straight into the database, and return the game's id."""
        return store_record(self.folder, record)

    def kill(self):
        """End the process at once, as a power cut would."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
