"""Importing a spreadsheet, through its preview and at the command line."""

import html
import io
import json
import re
from datetime import date

import pytest

from referee.base.dates import local_day
from tests.helpers import record, store_record
from tests.spreadsheets import workbook
from tests.web.client import fields_in, words

SUNDAYS = "Date,Gran,Tom\n2024-01-07,640,580\n2024-01-14,515,690\n"
RISING = "Hand,Ida,Max\n1,0,35\n2,45,35\n3,65,35\n"


def send(client, path, fields):
    return client.http.post(path, data=fields, content_type="multipart/form-data", follow_redirects=True)


def paste(client, text):
    return send(client, "/import", client.guard() | {"pasted": text})


def change(client, preview, **fields):
    return send(client, "/import/sheet", fields_in(preview.text) | fields)


def confirm(client, preview, **fields):
    return change(client, preview, store=re.search(r'name="store" value="(\w+)"', preview.text)[1], **fields)


def test_nothing_is_stored_until_the_preview_is_confirmed(client):
    before = client.stored()
    preview = paste(client, SUNDAYS)
    assert "2 new games of Dummy Rummy Tom wins · 7 January 2024 Gran 640, Tom 580" in words(preview)
    assert "2 new games of Liverpool Rummy" in words(change(client, preview, rules="liverpool"))
    assert client.stored() == before
    assert "2 games added" in words(confirm(client, preview, rules="liverpool"))
    assert client.game.rules.name == "Liverpool Rummy" and client.totals == [640, 580]


def test_a_new_name_can_be_joined_to_a_known_player(client):
    client.start("Grandma Rose", "TOM")
    preview = paste(client, SUNDAYS)
    assert "Gran is new." in words(preview)
    preview = change(client, preview, **{"column-1": "as-Grandma Rose"})
    assert "is new" not in words(preview)
    standings = words(confirm(client, preview))
    assert "Grandma Rose and TOM share the lead" in standings
    assert "No new games 2 games in the sheet are here already." in words(paste(client, SUNDAYS))


def test_a_sheet_that_has_grown_keeps_the_names_that_its_players_were_given(client, bring_in):
    confirm(client, change(client, paste(client, SUNDAYS), **{"column-1": "as-Rose"}))
    grown = SUNDAYS + "2024-01-21,500,600\n"
    preview = paste(client, grown)
    assert "1 new game" in words(preview) and "Rose 500" in words(preview)
    assert "Gran 500" in words(change(client, preview, **{"column-1": "as-Gran"}))
    bring_in(grown)
    assert "Gran" not in client.read("/standings") and "3 games in all" in client.read("/standings")


def test_a_name_that_was_joined_or_changed_is_known_in_another_sheet(client):
    confirm(client, change(client, paste(client, SUNDAYS), **{"column-1": "as-Rose"}))
    renaming = client.post("/standings/rename?name=Tom", player="Thomas")
    client.http.post("/standings/rename?name=Tom", data=fields_in(renaming.text))
    assert "Rose 5, Thomas 6" in words(paste(client, "Date,GRAN,Tom\n2025-01-05,5,6"))


def test_a_row_that_has_changed_is_pointed_out(client, bring_in):
    bring_in(SUNDAYS)
    changed = SUNDAYS.replace("515", "510")
    warning = "These players already have a game on 14 January 2024, with other totals."
    assert warning in words(paste(client, changed)) and warning in bring_in(changed)[2]


def test_a_choice_that_was_not_previewed_is_shown_before_it_is_stored(client):
    reply = confirm(client, paste(client, SUNDAYS), **{"column-1": "as-Rose"})
    assert "Look them over" in words(reply) and "Rose 640" in words(reply)
    assert "no games here" in client.read("/games")


def test_an_open_question_is_asked_and_an_undated_sheet_takes_one_date(client):
    preview = paste(client, RISING)
    assert "What is each row?" in words(preview) and 'name="store"' not in preview.text
    preview = change(client, preview, rows="running")
    assert fields_in(preview.text)["day"] == [str(date.today())]
    confirm(client, preview, day="2023-05-06")
    assert client.totals == [65, 35] and "6 May 2023" in client.read()


def test_each_tab_is_guessed_afresh(client):
    book = workbook(Old=[["Ida", "Max"], [1, 2]], New=[["Game", "Una", "Tom"], [1, 4, 3]])
    preview = send(client, "/import", client.guard() | {"file": (io.BytesIO(book), "scores.xlsx")})
    assert "Which tab?" in words(preview) and 'name="store"' not in preview.text
    preview = change(client, change(client, preview, tab="Old"), tab="New")
    assert "Tom wins Una 4, Tom 3" in words(preview)


def test_a_bad_cell_is_named_and_its_column_can_be_left_out(client):
    preview = paste(client, "Date,Ida,Max,Room\n2024-03-10,720,455,12b")
    assert preview.status_code == 422 and "Row 2, Room (column D): “12b” is not a score." in words(preview)
    assert "Max wins" in words(change(client, preview, **{"column-3": "other"}))


def test_what_was_pasted_is_kept_if_it_is_no_sheet(client):
    reply = paste(client, "Ida won again")
    assert "There are no games in this" in words(reply) and "Ida won again</textarea>" in reply.text


def test_text_from_a_sheet_stays_text(client):
    preview = paste(client, "Date\t<b>Ida</b>\t=1+1\tNotes\n2024-01-07\t5\t6\t<script>x</script>")
    for reply in (
        preview,
        confirm(client, preview),
        client.get("/games/1"),
        client.get("/standings/picture.svg"),
    ):
        assert "<b>Ida" not in reply.text and "<script>x" not in reply.text
        assert "<b>Ida</b>" in html.unescape(reply.text)
    assert ",'=1+1," in client.get("/everything.csv").text


@pytest.fixture
def bring_in(referee, tmp_path):
    def run(text, *flags):
        (tmp_path / "sheet.csv").write_text(text)
        return referee("import", tmp_path / "sheet.csv", "--data", tmp_path, *flags)

    return run


def test_the_command_prints_each_games_path_and_how_it_read_the_sheet(bring_in):
    said = "2 games added. The players are “Gran” and “Tom”. Each row is a whole game.\n"
    assert bring_in(SUNDAYS) == (0, "/games/1\n/games/2\n", said)


@pytest.mark.parametrize(
    ("sheet", "flag"),
    [(RISING, "--rows"), ("Date,Ida,Max\n3/4/24,500,610", "--dates"), (SUNDAYS + "x,1,2", "Row 4")],
)
def test_the_command_refuses_in_one_line_and_stores_nothing(bring_in, tmp_path, sheet, flag):
    code, printed, said = bring_in(sheet)
    assert (code, printed, said.count("\n")) == (2, "", 1) and flag in said
    assert not (tmp_path / "referee.db").exists()


@pytest.mark.parametrize("tabs", [["Sundays"], ["Sundays", "Mondays"]])
def test_the_command_takes_the_tab_that_is_named_and_no_other(referee, tmp_path, tabs):
    rows = [["Date", "Ida", "Max"], ["2024-01-07", 500, 610]]
    file = tmp_path / "scores.xlsx"
    file.write_bytes(workbook(**dict.fromkeys(tabs, rows)))
    code, printed, said = referee("import", file, "--tab", "Fridays", "--data", tmp_path)
    assert (code, printed) == (2, "") and "No tab that has scores is called “Fridays”." in said
    assert referee("import", file, "--tab", "sundays", "--data", tmp_path)[:2] == (0, "/games/1\n")


def test_the_commands_flags(bring_in, referee, tmp_path):
    bring_in(RISING, "--rows", "running", "--rules", "kalooki", "--played", "2023-05-06")
    stored = json.loads(referee("export", 1, "--data", tmp_path)[1])
    assert (stored["rules"]["name"], local_day(stored["played"])) == ("Kalooki", date(2023, 5, 6))
    assert stored["events"] == [{"type": "result", "totals": {"Ida": 65, "Max": 35}}]
    assert "1 game already here" in bring_in(RISING, "--rows", "running")[2]


def test_importing_again_adds_only_new_games_whatever_became_of_the_old(bring_in, client):
    bring_in(SUNDAYS)
    client.post("/games/1/delete")
    fields = fields_in(client.get("/games/2/result").text) | {"seats-0-total": "510"}
    client.post("/games/2/result", fields)
    code, printed, said = bring_in(SUNDAYS.upper() + "2024-01-14,515,690\n")
    assert (code, printed) == (0, "/games/2\n/games/3\n")
    assert said.startswith("1 game added; 1 game already here; 1 game deleted here, and left so.")


def test_a_game_that_was_scored_here_too_is_not_added_again(bring_in, tmp_path):
    start = {"Tom": {"points": 580}, "Gran": {"points": 640}}
    store_record(tmp_path, record({"type": "end"}, players=["Tom", "Gran"], start=start, played="2024-01-07"))
    assert bring_in(SUNDAYS)[2].startswith("1 game added; 1 game already here.")
