"""Tests of the host edition in Chromium. They share a browser and a server, but no games or cookies."""

import pytest

from tests.browser.phone import FLAGS, LEAN_FLAGS, Phone
from tests.browser.shared_server import SharedServer
from tests.server import Server


@pytest.fixture(scope="session")
def browser(playwright, chromium_path):
    return playwright.chromium.launch(executable_path=chromium_path, args=[*FLAGS, *LEAN_FLAGS])


@pytest.fixture(scope="session")
def shared_server(template_cache):
    return SharedServer(template_cache)


@pytest.fixture
def server(tmp_path, request):
    """A host with no games. The marks `own_process` and `sub_path` change how it is served."""
    sub_path = request.node.get_closest_marker("sub_path") is not None
    if request.node.get_closest_marker("own_process"):
        host = Server(tmp_path, sub_path=sub_path)
    else:
        host = request.getfixturevalue("shared_server").serving(tmp_path, sub_path)
    with host as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    """Makes phones, each with cookies and storage of its own. A fault in any of them fails the test."""
    contexts = []
    faults = []

    def make(paired=True, width=390, height=844, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        phone = Phone(context.new_page(), f"http://table.test:{server.port}{server.prefix}")
        phone.report_faults_to(faults)
        if paired:
            phone.open(server.pair_path)
        return phone

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(new_phone):
    """A paired phone, showing the form for a new game."""
    return new_phone()
