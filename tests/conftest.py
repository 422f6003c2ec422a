"""Settings and fixtures that more than one folder of tests needs."""

import shutil

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import sync_playwright

from referee.cli import main
from referee.web import create_app
from tests.browser.phone import chromium
from tests.helpers import do_without
from tests.phone.site import build
from tests.web.client import Client

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the slow tests, before `-m` chooses among them."""
    for item in items:
        if is_slow(item):
            item.add_marker("slow")


def is_slow(test):
    """A test is slow if it needs Pyodide, Firefox or WebKit, or needs Chromium and is no smoke test."""
    if "site" in test.fixturenames or "player" in test.fixturenames:
        return True
    return "chromium_path" in test.fixturenames and not test.get_closest_marker("smoke")


@pytest.fixture(scope="session")
def template_cache(tmp_path_factory):
    """Each test has an app of its own. With this, only the first of them compiles the templates."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def new_app(tmp_path, template_cache):
    """Makes apps that all keep their games in the test's folder. Options go to `create_app`."""
    apps = []

    def make(**options):
        apps.append(create_app(tmp_path, **options))
        apps[-1].testing = True
        apps[-1].jinja_env.bytecode_cache = template_cache
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["referee"].games.store.close()


@pytest.fixture
def app(new_app):
    return new_app()


@pytest.fixture
def client(app):
    return Client(app)


@pytest.fixture
def table(client):
    """A client that has started game 1, for Ann, Bob and Cat."""
    client.start("Ann", "Bob", "Cat")
    return client


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium_path(playwright):
    return chromium(playwright) or do_without(
        "Chromium was not found. Install it, or set CHROMIUM to its path."
    )


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The folder of the phone edition. The first process that needs it builds it for all of them."""
    if not shutil.which("npm"):
        do_without("The phone edition needs npm, to get Pyodide.")
    scratch = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        scratch = scratch.parent  # each worker's folder is inside the run's
    with FileLock(scratch / "site.lock"):
        if not (scratch / "site").exists():
            build(scratch / "unfinished-site").rename(scratch / "site")
    return scratch / "site"


@pytest.fixture
def referee(capsys):
    """Runs the command in this process, and returns its exit status, its output and its errors."""

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            code = 0
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run
