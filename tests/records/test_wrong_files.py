"""A file that is not ours is told what can be read. One that is nearly ours gets its line and cause."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from referee import RefereeError, load_rules
from referee.records.csv_sheet import write_csv
from referee.records.everything import read_any, write_everything
from referee.rules.files import parse_rules, rules_file
from tests.helpers import ROOT, hand, played, record

NOT_A_RECORD = "^This is not a game record.*“Download the game record”.$"
WHAT_LOADS = "^Only a rules file in plain text can be loaded.*“House rules”"


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "")
    return data.getvalue()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("create table games (id)")
        return connection.serialize()


FILES = {
    "our csv": write_csv(played(hand("Ann", Bob=5, Cat=5))),
    "csv": b"Rummy night\r\n\r\nHand,Mum,Dad\r\n1,0,45\r\n",
    "quoted csv": b'"Mum";"Zo\xeb"\n0;45\n',
    "tabs": "Mum\tDad\n0\t45\n".encode("utf-16"),
    "xlsx": zipped("xl/workbook.xml"),
    "pdf": b"%PDF-1.7\n%\xe2\xe3",
    "png": (ROOT / "static/icons/icon-192.png").read_bytes(),
    "jpeg": b"\xff\xd8\xff\xe0\0\x10JFIF",
    "svg": (ROOT / "static/icons/icon.svg").read_bytes(),
    "html": b"<!DOCTYPE html>\n<title>Rummy</title><svg>",
    "rich text": b"{\\rtf1\\ansi",
    "database": database(),
    "sql": b"insert into scores values (1, 45);\ninsert into scores values (2, 0);\n",
    "xml": b'<?xml version="1.0"?><scores/>',
    "json": b'{"players": [{"name": "Ann"}], "rounds": [[0, 45]]}',
    "json with games": b'{"version": 3, "games": [{"scores": []}]}',
    "json list": b'[{"player": "Ann", "score": 5}]',
    "zeros": b"\0" * 4096,
    "no text at all": b"\x81\x8d\x8f",
}


@pytest.mark.parametrize("name", FILES)
def test_a_wrong_file_is_told_what_can_be_read(name):
    with pytest.raises(RefereeError, match=NOT_A_RECORD):
        read_any(FILES[name])
    with pytest.raises(RefereeError, match=WHAT_LOADS):
        parse_rules(FILES[name])


@pytest.mark.parametrize(
    "data",
    [rules_file(load_rules()).encode(), b"# Ours\n[points]\n2 = 20", b'{"contracts": ["S3"]}'],
    ids=len,
)
def test_rules_given_as_a_record(data):
    with pytest.raises(RefereeError, match=NOT_A_RECORD):
        read_any(data)


@pytest.mark.parametrize("data", [record(), write_everything([], []).encode()], ids=len)
def test_a_record_given_as_rules(data):
    with pytest.raises(RefereeError, match=WHAT_LOADS):
        parse_rules(data)


@pytest.mark.parametrize("read", [read_any, parse_rules])
@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_called_empty(read, data):
    with pytest.raises(RefereeError, match="This file is empty"):
        read(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"players": ["Ann", "Bob"], "events": []}', 'it has no "format"'),
        (b'{"format": "scorepad", "events": []}', "has format “scorepad”"),
        (b"{format: 1}", "not valid JSON.*line 1, column 2"),
        (b"Our game\n" + record(), "not valid JSON.*line 1, column 1"),
        (record()[:-1], "not valid JSON.*line 1"),
    ],
)
def test_a_slip_in_a_record_gets_its_cause(data, cause):
    with pytest.raises(RefereeError, match=cause):
        read_any(data)


@pytest.mark.parametrize(
    ("toml", "line"),
    [
        ("# Ann, Bob\n# Cat, Dee\ndeal 9", 3),
        ("name = Ours\nwild = 2, joker", 1),
        ("[points]\n2 = twenty", 2),
        ("Sunday rules\ndeal = 9", 1),
        ("deal: 9", 1),
    ],
)
def test_a_slip_in_a_rules_file_gets_its_line(toml, line):
    with pytest.raises(RefereeError, match=f"not valid TOML.*line {line}"):
        parse_rules(toml.encode())
