"""Hand the browser's requests to the Flask app, in place of a web server.

This runs in Pyodide, where the scripts in worker/ call it. Only text and bytes pass between the two.
"""

import gc
import json
import random
import shutil
import sqlite3
from collections.abc import Iterator, Set
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database
from werkzeug.test import EnvironBuilder, run_wsgi_app

from referee.store.database import DatabaseLost, DatabaseTooNew, Store, StoreError
from referee.store.games import Games
from referee.store.keys import Keys
from referee.web import attach, build_app
from referee.web.context import Host

# Between them, these run most of the code that the first taps need.
_WARM_UP_PATHS = ("", "rulings", "rules", "check?contract=1&cards=7+7")


class _PhoneStore(Store):
    """A store whose file is in memory. The worker copies its changes to the browser's storage."""

    refusal = ""  # when the worker cannot do that, every write is refused with this message
    is_damaged = False  # noted here, because a view may catch the error

    def back_up_if_due(self, db: Database) -> None:
        """Do nothing: a copy beside the file would be lost with it. "Back up" is the backup here."""

    def how_to_mend(self, game_ids: Set[int]) -> str:
        return "Importing a backup mends a damaged game."

    def _damaged_error(self) -> StoreError:
        self.is_damaged = True
        return DatabaseLost("The games on this phone are damaged.")

    def _explain(self, error: sqlite3.DatabaseError) -> StoreError:
        """A host's messages speak of files and disks, which nobody can get at here."""
        explained = super()._explain(error)
        if isinstance(explained, DatabaseLost):
            return explained
        return StoreError("The games cannot be used just now, so nothing was saved. Try again.")

    @contextmanager
    def writing(self) -> Iterator[Database]:
        if self.refusal:
            raise StoreError(self.refusal)
        with super().writing() as db:
            yield db


class Bridge:
    """The app, which is built once and then given each database that the worker opens."""

    def __init__(self) -> None:
        self.app = build_app(alone=True)
        self.store: _PhoneStore | None = None

    def warm_up(self, scratch: str) -> Iterator[float]:
        """Do the slow first-time work, so that a snapshot holds it. This also shows that the app runs.

        `scratch` is a folder for a database that is thrown away afterwards. The search loads its model at
        the first question, because in the snapshot it would take memory at every start.

        It yields the share that is done after each stage, so that the worker can pause there.
        """
        templates = self.app.jinja_env.list_templates()
        for count, name in enumerate(templates, 1):
            self.app.jinja_env.get_template(name)
            if count % 10 == 0:
                yield count / len(templates)
        self.open(scratch, "scratch")
        for path in _WARM_UP_PATHS:
            request = {"root": "https://phone.invalid/", "path": path, "method": "GET", "headers": {}}
            head, _ = self.answer(json.dumps(request), b"")
            status = json.loads(head)["status"]
            if status != 200:
                raise RuntimeError(f"/{path} gave {status}.")
            yield 1
        self.close()
        shutil.rmtree(scratch)
        # What is left now lives as long as the app, so later collections need not look at it.
        gc.collect()
        gc.freeze()

    def open(self, folder: str, secret: str) -> str:
        """Take up the database in this folder, migrating it if need be.

        Return "damaged" or "newer" if it cannot be used for that reason, and otherwise nothing.
        """
        self.close()
        random.seed()  # a snapshot would start from the same state every time
        try:
            self.store = _PhoneStore(Path(folder))
        except DatabaseLost:
            return "damaged"
        except DatabaseTooNew:
            return "newer"
        attach(self.app, Host(Games(self.store), Keys(secret, token="", code="")))
        return ""

    def close(self) -> None:
        if self.store:
            self.store.close()
        self.store = None

    def answer(self, request: str, body: bytes, refusal: str = "") -> tuple[str, bytes]:
        """Run one request, and return the reply's status, headers and cookie as JSON, and then its body.

        `request` is JSON with the app's root URL, and the path, method and headers. With a `refusal`, any
        attempt to save gets that message. The JSON also says whether SQLite has found damage.
        """
        assert self.store
        self.store.refusal = refusal
        asked = json.loads(request)
        path, _, query = asked["path"].partition("?")
        builder = EnvironBuilder(
            path=f"/{path}",
            base_url=asked["root"],
            query_string=query,
            method=asked["method"],
            headers=asked["headers"],
            data=bytes(body),
        )
        try:
            chunks, status, headers = run_wsgi_app(self.app, builder.get_environ(), buffered=True)
        finally:
            builder.close()
        # A worker's reply may not set a cookie, so the worker keeps the name and value by itself.
        cookie = headers.pop("Set-Cookie", None)
        if cookie:
            cookie = cookie.split(";")[0]
        head = {"status": int(status[:3]), "headers": list(headers), "cookie": cookie}
        return json.dumps({**head, "isDamaged": self.store.is_damaged}), b"".join(chunks)
