"""One web server for all the tests of a process, which saves each of them the start of a new Python."""

import threading
from contextlib import contextmanager

import pytest
from werkzeug.exceptions import NotFound

from referee.web import create_app, server
from tests.helpers import store_record
from tests.under_a_sub_path import PREFIX, mounted

# A decorator that runs a test twice. It is the mark, not the parameter, that the `server` fixture reads.
at_the_root_and_under_a_sub_path = pytest.mark.parametrize(
    "server", ["root", pytest.param("sub-path", marks=pytest.mark.sub_path)], indirect=True
)


class SharedServer:
    """The app's own web server, in a thread, on 127.0.0.1.

    Tests cannot disturb one another, because `serving` gives each a new app with a folder of its own.
    It has the attributes of `tests.server.Server` that a browser needs, but cannot be killed.
    """

    def __init__(self, template_cache):
        self._template_cache = template_cache
        self._app = NotFound()
        self._lock = threading.Lock()  # keeps an app from being closed in the middle of a request
        listener = server.listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        threading.Thread(target=server.serve, args=[self._answer, listener], daemon=True).start()

    def _answer(self, environ, start_response):
        with self._lock:
            return self._app(environ, start_response)

    @contextmanager
    def serving(self, folder, sub_path=False):
        """Serve the games in this folder until the block ends."""
        app = create_app(folder, address=f"http://127.0.0.1:{self.port}")
        app.jinja_env.bytecode_cache = self._template_cache
        host = app.extensions["referee"]
        self.folder = folder
        self.prefix = PREFIX if sub_path else ""
        self.code = host.keys.code
        self.pair_path = f"/pair/{host.keys.token}"
        self._app = mounted(app) if sub_path else app
        try:
            yield self
        finally:
            with self._lock:
                self._app = NotFound()
                host.games.store.close()

    def store(self, record):
        """Put a game's record straight into the database, and return the game's id."""
        return store_record(self.folder, record)
