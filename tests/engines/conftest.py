import pytest

from tests.engines.browsers import Firefox, WebKit
from tests.engines.network import network
from tests.engines.player import Player
from tests.phone.site import StaticHost
from tests.server import Server


@pytest.fixture(params=["host", "phone"])
def edition(request, tmp_path):
    """Serves one edition, and gives its port and the address that a newcomer opens."""
    if request.param == "host":
        with Server(tmp_path / "games") as server:
            yield server.port, f"http://table.test:{server.port}{server.pair_path}"
    else:
        host = StaticHost(request.getfixturevalue("site"))
        yield host.port, f"{host.origin}/"
        host.switch_off()


@pytest.fixture(params=[Firefox, WebKit])
def player(request, edition, tmp_path_factory):
    """A player in Firefox or WebKit, who has just opened the edition's address."""
    port, address = edition
    with network(port) as proxy, request.param(tmp_path_factory.mktemp("browser"), proxy) as browser:
        browser.start()
        browser.open(address)
        yield Player(browser)
