import json
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from textwrap import dedent

import pytest

from referee.base.text_files import decode
from referee.phone import libraries
from referee.records.everything import write_everything
from tests.helpers import hand, read_record, record

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WESTERN_NAMES = ["Ann", "Zoë", "José", "Åsa", "Øyvind", "Iñaki", "Šárka", "O’Neil", "Mémé–Pépé"]
OTHER_NAMES = ["Łukasz", "Nguyễn", "美咲", "Юля", "محمد", "🂡"]


def short_files(name):
    game = {"format": 1, "players": [name, "Bob"], "events": []}
    return [f'name = "{name}"', f"# {name}\ndeal = 9\n", json.dumps(game, ensure_ascii=False)]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_a_short_file_with_one_name_is_read_rightly(encoding):
    names = WESTERN_NAMES if encoding == "cp1252" else WESTERN_NAMES + OTHER_NAMES
    for name in names:
        for text in short_files(name):
            # Only an even number of bytes could be taken for UTF-16, so try both.
            assert decode(text.encode(encoding)) == text
            assert decode(f"{text} ".encode(encoding)) == f"{text} "


@pytest.mark.parametrize("name", ["★Ann★", "€5", "ÀÉÎÕÜ", "♠♥♦♣", "Ã©"])
def test_a_name_that_looks_garbled_is_read_rightly_in_utf_8(name):
    for text in short_files(name):
        assert decode(text.encode()) == text
    hands = [hand(None, **{name: -5}, Bob=-5)] * 30
    text = write_everything([read_record(record(*hands, players=[name, "Bob"]))], [])
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file(encoding):
    text = "deal = 9\n" * 10_000 + 'name = "Zoë"'
    assert decode(text.encode(encoding)) == text


def test_marks_at_either_end_are_dropped():
    assert decode("\ufeffdeal = 9\n\x1a".encode("utf-8-sig")) == "deal = 9\n"


@pytest.mark.parametrize(
    ("ends", "lines"), [("\r\n", 1), ("\r\r\n", 1), ("\r", 1), ("\r" * 10**6, 10**6)], ids=range(4)
)
def test_line_ends(ends, lines):
    assert decode(f"a{ends}b".encode()) == "a" + "\n" * lines + "b"


def test_the_decoder_works_from_the_files_that_a_phone_gets(tmp_path):
    library = distribution("charset-normalizer")
    with zipfile.ZipFile(tmp_path / "libraries.zip", "w") as archive:
        for name, source in libraries.sources(library).items():
            archive.writestr(name, source)
    script = dedent("""
        import sys
        sys.path.insert(0, "libraries.zip")
        from charset_normalizer import from_bytes
        assert str(from_bytes("Ann".encode("utf-16")).best()) == "Ann"
    """)
    # With these options, Python cannot see the installed copy and its compiled parts.
    subprocess.run([sys.executable, "-I", "-S", "-c", script], cwd=tmp_path, check=True)
    assert "MIT License" in libraries.notice(library)
