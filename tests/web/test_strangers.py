import io
import os
import re

import pytest

from referee.web.access import pairing
from tests.web.client import Client, guard_in, words

PHONE = {"base_url": "http://table.test", "environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
SAMPLES = {
    "game_id": 1,
    "player_id": 1,
    "number": 1,
    "saved_id": 1,
    "slug": "misdeal",
    "paper": "sheet",
    "topic": "ace",
    "kind": "csv",
}
FIELDS = re.findall(
    r"\S+",
    """player out event cards total mode made missing a headline do contract seat points sign reason rules use
    shown dealer row was code next page q meld read cut laid seats-0-player seats-1-total points-A title
    contracts-0-melds contracts-999-deal contracts-0-wild contracts-0-ace extras-0-points extras-0-times
    notes-0-words notes-0-topic cut_bonus wild deal buys p1-total p1-mode p1-made file seen""",
)
JUNK = ["", "-1", "1", "9" * 5000, "\x00<'\"%s{0}", "٣", "²", "/", "saved-99", "game-99"]


def routes(app, method):
    rules = [rule for rule in app.url_map.iter_rules() if method in rule.methods]
    return [
        re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(SAMPLES[part[1]]), rule.rule)
        for rule in rules
        if rule.endpoint not in ("static", "pairing.by_link")
    ]


def keys(app):
    return app.extensions["referee"].keys


def type_code(app, code, address="192.0.2.7"):
    http, where = app.test_client(), PHONE | {"environ_base": {"REMOTE_ADDR": address}}
    form = guard_in(http.get("/", **where).text) | {"code": code, "next": "/games/1"}
    return http.post("/pair", data=form, **where)


def test_every_route_refuses_an_unpaired_device(app, table):
    stranger, before = app.test_client(), table.stored()
    guard = guard_in(stranger.get("/", **PHONE).text)
    for method in ("GET", "POST"):
        for path in {*routes(app, method), "/games/99", "/nowhere"} - {"/pair"}:
            response = stranger.open(path, method=method, data=guard, **PHONE)
            assert (response.status_code, "Ann" in response.text) == (403, False), path
    assert table.stored() == before


def test_every_write_needs_its_csrf_token(app, table):
    before, guard = table.stored(), table.guard()
    for path in routes(app, "POST"):
        for token in ({}, {"csrf_token": "forged"}):
            form = {"token": guard["token"], "seen": guard["seen"], **token}
            assert table.http.post(path, data=form).status_code == 400, path
    assert table.stored() == before


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: ascii(junk[:8]))
def test_junk_fields_never_give_a_500_and_a_get_changes_nothing(app, table, junk):
    table.count_all()
    table.post("/games/1/hand")
    table.count_all()
    before, fields = table.stored(), dict.fromkeys(FIELDS, junk)
    for path in routes(app, "GET"):
        for sound in ({}, {"player": 1, "contract": 1, "rules": "dummy", "meld": "4 5 JK"}):
            with table.get(path, query_string=fields | sound) as response:
                assert response.status_code < 500, path
    assert table.stored() == before
    game = table.game
    # These take no field that could be junk.
    for path in set(routes(app, "POST")) - {f"/games/1/{name}" for name in ("end", "delete", "hand")}:
        assert table.post(path, fields | table.guard()).status_code < 500, path
    assert junk in ("1", "٣") or table.game == game


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ({"base_url": "http://localhost:8108"}, True),
        ({"base_url": "http://127.0.0.1:8108"}, True),
        ({"base_url": "http://[::1]:8108", "environ_base": {"REMOTE_ADDR": "::1"}}, True),
        ({"base_url": "http://table.test"}, False),
        ({"base_url": "http://localhost.table.test"}, False),
        ({"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}, False),
        *[
            ({"headers": {name: "127.0.0.1"}}, False)
            for name in (
                "Forwarded",
                "X-Forwarded-For",
                "X-Forwarded-Proto",
                "X-Real-IP",
                "Via",
                "CF-Connecting-IP",
            )
        ],
    ],
)
def test_only_the_host_itself_gets_straight_in(app, options, admitted):
    assert (app.test_client().get("/", **options).status_code == 200) == admitted


def test_always_pair(new_app):
    assert new_app(always_pair=True).test_client().get("/").status_code == 403


def test_pairing_by_link_sets_a_lasting_cookie_until_the_code_is_renewed(app, table):
    phone, old = app.test_client(), keys(app)
    response = phone.get(f"/pair/{old.token}?next=/games/1", **PHONE)
    assert response.location == "/games/1" and len(old.token) == 22
    assert all(part in response.headers["Set-Cookie"] for part in ("Expires=", "HttpOnly", "SameSite=Lax"))
    assert "Ann" in phone.get("/games/1", **PHONE).text
    table.post("/games/1/invite", code=old.code)
    assert phone.get("/games/1", **PHONE).status_code == 403
    assert phone.get(f"/pair/{old.token}", **PHONE).status_code == 403


@pytest.mark.parametrize(
    "target", ["//other.test", "http://other.test", "/\\other.test", "/\t/other.test", "/a\n", ""]
)
def test_pairing_redirects_only_to_a_local_path(app, target):
    response = app.test_client().get(f"/pair/{keys(app).token}", query_string={"next": target}, **PHONE)
    assert response.location == "/"


def test_wrong_codes_are_limited_without_blocking_links(app):
    code = keys(app).code
    assert [type_code(app, "wrong").status_code for _ in range(6)] == [403] * 5 + [429]
    assert type_code(app, code).status_code == 429
    assert type_code(app, f"{code[:4]} {code[4:]}", "192.0.2.8").location == "/games/1"
    for number in range(pairing.OVERALL):
        type_code(app, "wrong", f"192.0.2.{100 + number}")
    assert type_code(app, code, "192.0.2.9").status_code == 429
    phone = app.test_client()
    assert phone.get(f"/pair/{keys(app).token}", follow_redirects=True, **PHONE).status_code == 200


def test_headers_and_the_secret(app, table, tmp_path):
    for path in ("/games/1", "/nowhere"):
        headers = table.get(path).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
    assert os.name == "nt" or (tmp_path / "secret").stat().st_mode & 0o777 == 0o600


def test_error_pages_lead_back(app, table):
    too_large = Client(app).http.post(
        "/import", input_stream=io.BytesIO(b"x" * 2_100_000), content_type="application/x-www-form-urlencoded"
    )
    assert too_large.status_code == 413 and "2 MB" in words(too_large)
    assert 'href="/games/1">Back to the game' in table.get("/games/1/sheet/9").text
    assert [table.get(f"/games/{id_}").status_code for id_ in (2, "9" * 5000)] == [404, 404]


def test_a_host_header_that_is_no_name_gets_a_plain_400(app):
    assert app.test_client().get("/", headers={"Host": "a..b"}).status_code == 400
