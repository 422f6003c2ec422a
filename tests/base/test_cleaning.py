import unicodedata
from contextlib import suppress

import pytest

from referee import RefereeError, ask, load_rules, parse_cards, parse_contract
from referee.base.cleaning import one_line
from referee.base.limits import MAX_CHARACTERS
from referee.records.everything import read_any
from referee.rules.counting import parse_total
from tests.helpers import calls_to, hand, record

ACCENTS = "a" + "\u0301\u0323" * 20_000


def test_a_name_is_measured_once_its_accents_are_composed():
    assert one_line(unicodedata.normalize("NFD", "ᾂ" * 40), "A name", 40) == "ᾂ" * 40
    with pytest.raises(RefereeError, match="40 characters at most"):
        one_line(unicodedata.normalize("NFD", "ᾂ" * 41), "A name", 40)


@pytest.mark.parametrize(
    "keys",
    [
        {"players": [ACCENTS, "Bob"]},
        {"note": ACCENTS},
        {"undone": ACCENTS},
        {"dealer": ACCENTS},
        {"rules": ACCENTS},
        {"events": [{"type": ACCENTS}]},
        {"events": [{"type": "ruling", "reason": ACCENTS}]},
        {"events": [hand("Ann", Bob=ACCENTS, Cat=5)]},
        *({"rules": {key: ACCENTS}} for key in (ACCENTS, "name", "ace", "buys", "suited_runs", "based_on")),
        *({"rules": {key: [ACCENTS]}} for key in ("wild", "contracts")),
        {"rules": {"notes": [{"title": "A", "text": "B", "topic": ACCENTS}]}},
    ],
    ids=lambda keys: ascii(keys)[:30],
)
def test_no_long_run_of_accents_in_a_record_is_normalised(monkeypatch, keys):
    calls = calls_to(monkeypatch, unicodedata, "normalize")
    with suppress(RefereeError):
        read_any(record(**keys))
    assert max(len(text) for _, text in calls) <= MAX_CHARACTERS


def test_nor_one_that_is_typed(monkeypatch):
    calls = calls_to(monkeypatch, unicodedata, "normalize")
    for parse in (parse_cards, parse_contract, parse_total):
        with pytest.raises(RefereeError):
            parse(ACCENTS)
    assert ask(ACCENTS, load_rules()) == []
    assert max(len(text) for _, text in calls) <= MAX_CHARACTERS
