import unicodedata
from contextlib import suppress

import pytest

from referee import RefereeError, ask, load_rules, parse_cards, parse_contract
from referee.base.cleaning import clean_name, one_line
from referee.base.limits import MAX_CHARACTERS
from referee.records.everything import read_any
from referee.rules.counting import parse_total
from tests.helpers import hand, record

ACCENTS = "a" + "\u0301\u0323" * 20_000


@pytest.mark.parametrize(
    ("typed", "name"), [(" Mary\t\u202eAnn\n", "Mary Ann"), ("Zoe\u0308", "Zoë"), ("🂡", "🂡"), (" \u200b", "")]
)
def test_a_name_is_tidied(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["\u3164", "\u2800 \u2800", "\u0301\u0323", "\uffa0\u200d"], ids=ascii)
def test_a_name_that_cannot_be_seen_is_refused(typed):
    with pytest.raises(RefereeError, match="can be seen"):
        clean_name(typed)


def test_a_name_is_measured_once_its_accents_are_composed():
    assert one_line(unicodedata.normalize("NFD", "ᾂ" * 40), "A name", 40) == "ᾂ" * 40
    with pytest.raises(RefereeError, match="40 characters at most"):
        one_line(unicodedata.normalize("NFD", "ᾂ" * 41), "A name", 40)


@pytest.fixture
def no_long_normalising(monkeypatch):
    """Fail where Python would stall: normalising a run of accents takes the square of its length."""
    normalize = unicodedata.normalize

    def guarded(form, text):
        assert len(text) <= MAX_CHARACTERS
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", guarded)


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
def test_a_long_run_of_accents_in_a_record_stalls_nothing(no_long_normalising, keys):
    with suppress(RefereeError):
        read_any(record(**keys))


def test_a_long_run_of_typed_accents_stalls_nothing(no_long_normalising):
    for parse in (parse_cards, parse_contract, parse_total):
        with pytest.raises(RefereeError):
            parse(ACCENTS)
    assert ask(ACCENTS, load_rules()) == []
