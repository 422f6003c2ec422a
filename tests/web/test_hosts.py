"""Hosts with odd clocks, registries, networks and proxies."""

import json
import mimetypes
import time
from contextlib import closing
from pathlib import PurePath
from types import SimpleNamespace

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from referee.web import create_app, server
from tests.web.client import Client

DAY = 86_400
AWAY = {"base_url": "http://table.test", "environ_base": {"REMOTE_ADDR": "192.0.2.7"}}


@pytest.mark.parametrize("jump", [-30 * DAY, 900 * DAY])
def test_a_phone_stays_paired_when_the_clock_jumps(app, monkeypatch, jump):
    phone, then = app.test_client(), time.time()
    assert phone.get("/games", **AWAY).status_code == 403
    phone.get(f"/pair/{app.extensions['referee'].keys.token}", **AWAY)
    monkeypatch.setattr(time, "time", lambda: then + jump)
    assert phone.get("/games", **AWAY).status_code == 200
    phone.set_cookie("referee", phone.get_cookie("referee", "table.test").value[:-9], domain="table.test")
    assert phone.get("/games", **AWAY).status_code == 403


@pytest.mark.parametrize(
    "saved",
    [
        *(
            {"secret": "s" * 64, "token": "t" * 22, "code": "12345678"} | one
            for one in (
                {"secret": 5},
                {"secret": ""},
                {"token": None},
                {"token": "é/?" * 9},
                {"code": 12345678},
                {"code": []},
            )
        ),
        [],
        None,
    ],
)
def test_a_secret_of_the_wrong_shape_is_renewed(tmp_path, new_app, saved):
    (tmp_path / "secret").write_text(json.dumps(saved))
    client = Client(new_app())
    client.start("Ann", "Bob")
    assert client.get("/games/1/invite").status_code == 200
    assert json.loads((tmp_path / "secret").read_text()) != saved


@pytest.mark.parametrize("name", ["xn--a", "xn--a.xn--:80", "a..b", "[", "a:b", "é" * 70])
def test_a_nonsense_host_name_is_no_fault(app, table, name):
    table.get(f"/pair/{app.extensions['referee'].keys.token}")
    cookie = {"Cookie": f"referee={table.http.get_cookie('referee').value}"}
    for path in ("/games/1/invite", "/games/1", "/games/1/", "/"):
        environ = create_environ(path, headers=cookie) | {"HTTP_HOST": name}
        assert int(run_wsgi_app(app, environ)[1][:3]) < 500


@pytest.mark.parametrize("said", [{"X-Forwarded-Proto": "https"}, {"Forwarded": 'for=x;proto="https"'}, {}])
def test_the_invitation_says_https_behind_a_proxy_that_does(app, table, said):
    table.get(f"/pair/{app.extensions['referee'].keys.token}", **AWAY)
    page = table.get("/games/1/invite", headers=said, **AWAY).text
    assert f"{'https' if said else 'http'}://table.test/pair/" in page


def test_scripts_are_javascript_whatever_the_registry_says(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    for name, kind in {"htmx.min.js": "text/javascript", "css/base.css": "text/css"}.items():
        with client.get(f"/static/{name}") as reply:
            assert reply.mimetype == kind


@pytest.mark.parametrize(
    "real",
    [("en0", "10.0.0.5"), ("wlan0", "172.20.10.2"), ("Intel(R) Wi-Fi 6", "10.1.1.9"), ("eth0", "10.0.0.9")],
)
def test_the_real_network_comes_before_virtual_ones(monkeypatch, real):
    found = [
        *[("lo", "127.0.0.1"), ("bridge100", "192.168.64.1"), ("tailscale0", "100.64.0.3")],
        *[("wg0", "192.168.2.2"), ("docker0", "172.17.0.1"), ("odd0", "100.70.0.1"), real],
    ]
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    first, *others = server.addresses("0.0.0.0", 80)
    assert first == f"http://{real[1]}:80" and len(others) == 5


@pytest.mark.parametrize("kind", [str, PurePath])
def test_the_folder_can_be_text_or_any_path(tmp_path, kind):
    app = create_app(kind(tmp_path / "games"))
    with closing(app.extensions["referee"].games.store):
        assert app.test_client().get("/ping").status_code == 200
    assert (tmp_path / "games" / "referee.db").exists()
