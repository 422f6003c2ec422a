"""An import changes only what it said, and a backup says what it leaves out."""

import io
import json
import re

import pytest

from referee.store import exports
from referee.store.database import StoreError
from tests.helpers import hand, record, store_record
from tests.web.client import words


def game(id_, *totals, note=""):
    return record(*(hand("Ann", Bob=total, Cat=5) for total in totals), id=id_, note=note)


def backup(*games):
    return json.dumps({"format": 1, "games": [json.loads(one) for one in games]}).encode()


FILE = backup(game("a", 11), game("b", 21), game("c", 30, 35, note="Theirs"))


@pytest.fixture
def here(client, tmp_path):
    for one in (game("a", 10), game("b", 20), game("c", 30, note="Ours")):
        store_record(tmp_path, one)
    return client


def state(client):
    logs = map(client.app.extensions["referee"].games.load, (1, 2, 3))
    return [(log.game.players[1].total, log.caption) for log in logs]


def send(client, data, **answers):
    return client.post("/import", client.guard("/new"), file=(io.BytesIO(data), "file"), **answers)


def questions_on(reply):
    return list(dict.fromkeys(re.findall(r'name="(keep-\w+)"', reply.text)))


def test_each_game_and_each_note_gets_its_own_choice(here):
    asked = send(here, FILE)
    assert "Keep the note that is here Ours Take the file’s note Theirs" in words(asked)
    first, second, note = questions_on(asked)
    before = here.stored()
    again = send(here, FILE, **{first: "file"})
    assert questions_on(again) == [first, second, note] and here.stored() == before
    assert f'name="{first}" value="file" checked' in again.text
    send(here, FILE, **{first: "file", second: "here", note: "here"})
    assert state(here) == [(11, ""), (20, ""), (65, "Ours")]


def test_answers_are_not_applied_to_another_file_or_to_a_game_that_has_moved_on(here):
    answers = dict.fromkeys(questions_on(send(here, FILE)), "file")
    before = here.stored()
    assert questions_on(send(here, backup(game("a", 12)), **answers)) and here.stored() == before
    here.post("/games/1/out", out=0)
    assert questions_on(send(here, FILE, **answers)) and state(here)[0] == (10, "")


def test_the_command_names_every_game_and_takes_a_choice_for_each(here, referee, tmp_path):
    (tmp_path / "file.json").write_bytes(FILE)
    command = ["import", tmp_path / "file.json", "--data", tmp_path]
    code, _, said = referee(*command)
    assert code == 2 and "Game 2 has moved on" in said and "note of game 3 is “Ours” here" in said
    assert "Game 1" not in referee(*command, "--keep", "1=file")[2]
    code, _, said = referee(*command, "--keep", "1=file", "--keep", "here")
    assert code == 0 and "Game 3 keeps the note that it has here" in said and "“Theirs”" in said
    assert state(here) == [(11, ""), (20, ""), (65, "Ours")]
    referee(*command, "--keep", "2=here", "--keep", "3=FILE")
    assert state(here)[2] == (65, "Theirs")
    assert "not “mine”" in referee(*command, "--keep", "mine")[2]


def test_a_backup_says_that_it_leaves_out_a_hand_being_counted(table, referee, tmp_path):
    assert "being counted" not in table.read("/everything")
    table.post("/games/1/out", out=0)
    warning = "Hand 1 of the game with Ann, Bob and Cat is still being counted"
    warning += ", so the backup leaves that hand out."
    assert warning in table.read("/everything")
    code, _, said = referee("export", "--all", "--data", tmp_path)
    assert code == 0 and warning in said


def test_a_backup_that_cannot_be_noted_is_not_reported_as_failed(table, monkeypatch):
    def full():
        raise StoreError("The disk is full, so nothing was saved.")

    monkeypatch.setattr(exports, "now", full)
    reply = table.post("/everything")
    assert reply.status_code == 200 and "The backup has been made" in words(reply)
