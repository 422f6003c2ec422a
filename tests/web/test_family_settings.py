"""An extra that always applies, one cost for any wild, and buys for the whole game, on the screens."""

import json
import re

from tests.game.test_family_settings import CHANGING_WILDS, CHIPS, OUT, buy
from tests.helpers import hand, record, store_record
from tests.web.client import fields_on, words


def test_an_always_extra_takes_no_tap_and_follows_a_correction(client, tmp_path):
    store_record(tmp_path, record(rules={"extras": [OUT]}))
    client.count_all()
    page = client.get("/games/1/hand")
    assert "Ann has “Out”: −25." in words(page) and 'name="give"' not in page.text
    client.post("/games/1/hand")
    assert client.totals[0] == -25

    form = fields_on(client, "/games/1/sheet/1")
    assert not [name for name in form if name.startswith("extra-")]
    moved = {"out": "1", "p0-mode": "total", "p0-total": "5", "p0-made": "yes"}
    client.post("/games/1/sheet/1", form | moved, confirm="")
    assert client.totals[:2] == [5, -25]
    assert "“Out” is worth −25, whenever someone goes out" in client.read("/games/1/summary")


def keypad_values(client, path):
    return json.loads(re.search(r"data-figures='(.*?)'", client.get(path).text)[1])["values"]


def test_each_hand_is_priced_by_its_own_wild_everywhere(client, tmp_path):
    events = [hand("Ann", Bob="3 4 4", Cat="3"), hand("Ann", Bob="3 4 4", Cat="3")]
    store_record(tmp_path, record(*events, rules=CHANGING_WILDS))
    log = client.read("/games/1/log")
    assert "Hand 1: Ann went out, Bob had 30 (3 4 4)" in log and "Hand 2: Ann went out, Bob had 45" in log

    client.post("/games/1/out", out=0)
    now, then = keypad_values(client, "/games/1/hand"), keypad_values(client, "/games/1/sheet/1")
    assert (now["3"], now["5"]) == (5, 20) and (then["3"], then["5"]) == (20, 5)


def test_buys_for_the_game_run_out(client, tmp_path):
    store_record(tmp_path, record(*[buy("Ann")] * 3, hand("Cat", Ann=-120, Bob=-80), rules=CHIPS))
    assert "Ann cannot buy again in this game." in words(client.post("/games/1/buy", player=0))
    assert "3 buys for the whole game" in client.read("/games/1/contracts")
    assert "3 buys for the whole game" in client.read("/games/1/rulings?q=how many buys do we get")
