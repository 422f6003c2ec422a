"""A spreadsheet is read as its owner meant it, or else asks or names the cell. It is never misread."""

import io
import zipfile
from datetime import date, datetime

import pytest

from referee import RefereeError
from referee.game.past_results import game_of
from referee.records.csv_sheet import write_csv, write_csv_of_all
from referee.records.spreadsheets.reading import Choices, OpenQuestion, Spreadsheet
from referee.rules.files import preset
from tests.helpers import hand, played
from tests.records.test_wrong_files import FILES
from tests.spreadsheets import workbook

TODAY = date(2026, 6, 1)


def games_in(sheet, **chosen):
    """A sheet may be given as text, with | for each line end."""
    data = sheet.replace("|", "\n").encode() if isinstance(sheet, str) else sheet
    return Spreadsheet(data, Choices(**chosen)).games(TODAY)


def read(sheet, **chosen):
    """Each game in a line, such as "2024-01-07 Rose 640, Tom 580*", with a star for a winner."""
    lines = []
    for game in games_in(sheet, **chosen):
        result = game_of(game.result, preset("dummy"))
        totals = [f"{one.name} {one.total}{'*' * (one in result.winners)}" for one in result.players]
        lines.append(f"{game.day or 'undated'} {', '.join(totals)}")
    return lines


TWO_SUNDAYS = ["2024-01-07 Zoë 1215, Tom 580*", "2024-01-14 Zoë -15*, Tom 490"]
CLEAN = "Date,Zoë,Tom|2024-01-07,1215,580|2024-01-14,-15,490"


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("1215", "1,215"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("|", "\r\n").encode("cp1252"),
        CLEAN.replace("|", "\r").encode("utf-16"),
        f"Rummy, on Sundays|Season,2024||{CLEAN}||Kept by Zoë",
        ",,,,|,DATE:,,Zoë,Tom|,,,-,-|,2024-01-07,,1215,580|,,,,|,2024-01-14,,-15,490",
        'Date,Zoë,Tom|"Sunday, 7th January 2024","1,215",580|"Jan 14, 2024",(15),490.0',
        "sep=;|Datum;Zoë;Tom|07.01.2024;1.215;580,00|14.01.2024;−15;490",
        "When,Zoë,Tom|1/7/24 7:30 PM,1 215,+580|1/14/24 19:30,'-15,490",
        "Date,Zoë,Tom|45298,1215,580|45305.8,-15,490",
        "No.,Evening,Where,Zoë,Tom,Dealer,Total|1,07-Jan-24,Home,1215,580,2,1795|2,14-Jan-24,Pub,-15,490,1,475",
        "Game,Date,Zoë,Tom,Ida|1,2024/01/07,1215,580,away|2,2024/01/14,-15,490,-|3,2024/01/21,,,",
        f"{CLEAN}|,1200,1070",
        "Date,Zoë,Tom,,Player,Wins|2024-01-07,1215,580,,Zoë,1|2024-01-14,-15,490,,Tom,1",
        f"{CLEAN}|Total,1200,1070|Average,600,535.5",
        workbook(
            About=[["Our scores"]],
            Scores=[
                ["Rummy"],
                [],
                [None, "Date", "Zoë", "Tom"],
                [None, date(2024, 1, 7), 1215, 580.0],
                [None, datetime(2024, 1, 14, 19, 30), "-15", 490],
            ],
        ),
    ],
    ids=lambda sheet: str(sheet)[:30],
)
def test_a_sheet_as_people_save_it_gives_the_same_games(sheet):
    assert read(sheet) == TWO_SUNDAYS


@pytest.mark.parametrize(
    ("sheet", "games"),
    [
        ("Round,ida,max|1,0,35|2,45,0|3,20,-25|Total,65,10", ["undated ida 65, max 10*"]),
        ("Hand,Ida,Max|1,,35|2,45,", ["undated Ida 45, Max 35*"]),
        ("Hand,Ida,Max|1,10,35|2,45,0|,55,35", ["undated Ida 55, Max 35*"]),
        (",Ida,Max|,0,5|,5,10|,10,15|Total,15,30", ["undated Ida 15*, Max 30"]),
        ("Hand,Ida,Max|1,0,5|2,5,10|3,10,15|Final,10,15", ["undated Ida 10*, Max 15"]),
        ("Contract,Ida,Max|2 sets of 3,0,35|1 set and 1 run,45,0", ["undated Ida 45, Max 35*"]),
        ("Hand,Ida,Max,Winner|1,0,35,Ida|2,45,0,Max|3,0,5,Ida", ["undated Ida 45, Max 40*"]),
        ("Hand,Ida,Max,Winner|1,0,35,|2,45,0,Ida", ["undated Ida 45*, Max 35"]),
        ("Hand,Ida,Ida total,Max|1,5,5,35|2,0,5,0", ["undated Ida 5*, Max 35"]),
        (
            "Contract,Ida,Max|Sets,0,35|Runs,45,0|Sets,5,0|Runs,0,20",
            ["undated Ida 45, Max 35*", "undated Ida 5*, Max 20"],
        ),
        ("May,June|500,610", ["undated May 500*, June 610"]),
        ("Game,Ida,Max|1,500,610|2,720,455", ["undated Ida 500*, Max 610", "undated Ida 720, Max 455*"]),
        (
            "Hand,Ida,Max|1,0,35|2,45,0|Hand,Ida,Max|1,5,0|2,0,20",
            ["undated Ida 45, Max 35*", "undated Ida 5*, Max 20"],
        ),
        (
            "Id,Date,Session,Dealer,Ida,Max,Una|1,23/4/20,1,I,80,0,|2,,,M,0,45,"
            "|3,2/5/20,2,U,25,75,0|4,2/5/20,2,I,0,15,90|Total,,,,105,135,90",
            ["2020-04-23 Ida 80, Max 45*", "2020-05-02 Ida 25*, Max 90, Una 90"],
        ),
        ("Date,Hand,Ida,Max|2024-01-07,1,0,35|2024-01-08,2,45,0", ["2024-01-08 Ida 45, Max 35*"]),
        (
            "Date,Game,Ida,Max|2024-01-07,1,500,610|,2,720,455|2024-01-14,1,5,5",
            ["2024-01-07 Ida 500*, Max 610", "2024-01-07 Ida 720, Max 455*", "2024-01-14 Ida 5*, Max 5*"],
        ),
        (
            "Date,Ida,Max,Una,Winner|2024-01-07,9,5,7,IDA|2024-01-07,9,5,7,I & Una|2024-01-07,5,5,7,tie",
            [
                "2024-01-07 Ida 9*, Max 5, Una 7",
                "2024-01-07 Ida 9*, Max 5, Una 7*",
                "2024-01-07 Ida 5*, Max 5*, Una 7",
            ],
        ),
    ],
)
def test_each_shape_of_sheet(sheet, games):
    assert read(sheet) == games


RISING = "Hand,Ida,Max|1,0,35|2,45,35|3,65,35"
TWO_WAYS = "Date,Ida,Max|3/4/24,500,610"
TWO_TABS = workbook(Winter=[["Ida", "Max"], [1, 2]], Summer=[["Ida", "Max"], [4, 3]])


@pytest.mark.parametrize(
    ("sheet", "about", "answer", "games"),
    [
        (RISING, "rows", {"layout": "running"}, ["undated Ida 65, Max 35*"]),
        (RISING, "rows", {"layout": "hands"}, ["undated Ida 110, Max 105*"]),
        ("Ida,Max|5,9|8,2", "rows", {"layout": "games"}, ["undated Ida 5*, Max 9", "undated Ida 8, Max 2*"]),
        ("Runde,Ida,Max|1,5,9|2,8,2|3,0,1", "rows", {"layout": "hands"}, ["undated Ida 13, Max 12*"]),
        (TWO_WAYS, "dates", {"order": "dmy"}, ["2024-04-03 Ida 500*, Max 610"]),
        (TWO_WAYS, "dates", {"order": "mdy"}, ["2024-03-04 Ida 500*, Max 610"]),
        (TWO_TABS, "tab", {"tab": "summer"}, ["undated Ida 4, Max 3*"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_open_is_asked(sheet, about, answer, games):
    with pytest.raises(OpenQuestion) as asked:
        read(sheet)
    assert asked.value.about == about
    assert read(sheet, **answer) == games


@pytest.mark.parametrize(
    ("sheet", "doubt"),
    [
        ("Date,Ida,Max,Una|2024-01-07,515,0,490", "In row 2, “Max” has 0."),
        ("Date,Ida,Max,Pot|2024-01-07,640,580,5", "The numbers under “Pot” are far lower"),
        ("Date,Ida,Max|2024-01-07,1,0|2024-01-14,0,1", "Every row has a 0"),
        ("Round,Ida,Max|1,20,40|2,60,40|3,50,75", "Nobody scores 0 in any hand"),
        ("Hand,Ida,Max,Una|1,0,40,20|2,0,25,|3,30,0,", "“Una” has no score in row 3"),
        ("Hand,Ida,Max|1,,40|2,25,", None),
        ("Date,Ida,Max|2024-01-07,515,490", None),
    ],
)
def test_what_looks_wrong_is_doubted(sheet, doubt):
    doubts = Spreadsheet(sheet.replace("|", "\n").encode(), Choices()).doubts
    assert [said[: len(doubt or "")] for said in doubts] == ([doubt] if doubt else [])


def test_a_date_with_its_year_first_is_never_turned_round():
    assert read("Date,Ida,Max|2024-01-07,5,6|13/1/24,5,6")[0].startswith("2024-01-07")


def test_a_guess_about_a_column_can_be_overruled():
    sheet = "Date,Gran,Day,Guests|2024-01-07,500,610,3"
    chosen = {"roles": {2: "player", 3: "other"}, "players": {1: "Grandma Rose"}}
    assert read(sheet, **chosen) == ["2024-01-07 Grandma Rose 500*, Day 610"]
    assert games_in(sheet, **chosen)[0].id == games_in(sheet, roles=chosen["roles"])[0].id


def test_a_note_becomes_the_games_caption():
    assert games_in("Date,Ida,Max,Notes|2024-01-07,5,6,Tom  away")[0].caption == "Tom away"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (
            "Date,Ida,Max|2024-03-03,500,610||2024-03-10,72O,455",
            "Row 4, Ida (column B): “72O” is not a score.",
        ),
        ("Date,Ida,Max|2024-03-10,72O,455", "Row 2, Ida (column B): “72O” is not a score."),
        ("Date,Ida,Max,Una|2024-03-10,7.2E+02,455,5", "“7.2E+02” is not a score."),
        ("Date,Ida,Max,Una|2024-03-10,#REF!,455,5", "“#REF!” is not a score."),
        ("Date,Ida,Max|2024-03-10,72.5,455", "“72.5” is not a whole number"),
        (workbook(Scores=[["Ida", "Max"], [1.215, 5]]), "“1.2150” is not a whole number"),
        ("Date,Ida,Max|2024-03-10,1,215,455", "Row 2, column D: “455” has no name above it."),
        ("Date,Ida,Max|2024-03-10,720,|2024-03-11,5,6", "Row 2: A game needs 2 to 8 players, not 1."),
        ("Date,Ida,IDA,Max|2024-03-10,7,8,9", "“IDA” has two columns of scores in this game."),
        ("Date,Ida,Max|2024-03-10,7,8|,7,8", "Row 3, Date (column A): this game has no date."),
        ("Date,Ida,Max|7 January,7,8", "“7 January” is not a date with a day, a month and a year."),
        ("Date,Ida,Max|2024-02-30,7,8", "“2024-02-30” is not a date"),
        ("Date,Ida,Max|13/4/24,7,8|4/13/24,7,8", "Row 3, Date (column A): “4/13/24” is not a date"),
        ("Date,Ida,Max|2042-03-10,7,8", "10 March 2042 has not come yet."),
        ("Date,Ida,Max,Winner|2024-03-10,7,8,Bob", "“Bob” is not one of this game’s players."),
        ("Hand,Ida,Max|1,5,0|2,0,9|Total,6,9", "the total is 6, but the rows above come to 5."),
        ('Date,Ida,Max,Notes|2024-03-10,7,8,|2024-03-11,7,8,"fun|2024-03-12,7,8,', "mark after row 2"),
        ("Date,Player,Score|2024-03-10,Ida,7|2024-03-10,Max,8", "It needs them across the top"),
        ("Date,Ida,Max,Una|2024-03-10,7,8*,9", "“8*” is not a score."),
        ("Date,Ida,Max|2024-03-10,7,8|Date,Max,Ida|2024-03-11,7,8", "the names change places here"),
        ("Hand,Ida,Max,,Hand,Una,Bob|1,0,5,,1,5,0", "a second table begins here"),
        ("Hand,Ida,Max|1,0,5|14 Jan 2024|1,5,0", "Row 3 has a date by itself"),
        ("Name,First,Second|Ida,7,8|Max,8,9", "It needs them across the top"),
        (f"Date,{'a' * 41},Max|2024-03-10,7,8", "A name can have 40 characters at most"),
        (write_csv(played(hand("Ann", Bob=5, Cat=5))), "the app’s own CSV"),
        (write_csv_of_all([(1, "2024-01-07", played(hand("Ann", Bob=5, Cat=5)))]), "import the backup"),
        (FILES["xlsx"], "This workbook is damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named(sheet, message):
    with pytest.raises(RefereeError) as refusal:
        read(sheet)
    assert message in str(refusal.value)


@pytest.mark.parametrize("name", ["pdf", "png", "jpeg", "html", "rich text", "sql", "xml", "zeros"])
def test_another_kind_of_file_is_told_what_can_be_imported(name):
    with pytest.raises(RefereeError, match="A backup, a game record or a score sheet can be imported"):
        read(FILES[name])


def swollen_workbook():
    data = io.BytesIO(TWO_TABS)
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(31 * 2**20))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "Ida,Max" + "|5,6" * 20_000, "20,000 rows at most"),
        (lambda: "Ida,Max|5" + ",6" * 100, "100 columns at most"),
        (lambda: bytes(5 * 2**20 + 1), "5 MB at most"),
        (swollen_workbook, "unpacks to more than 30 MB"),
    ],
)
def test_a_sheet_past_a_limit_is_refused(make, message):
    with pytest.raises(RefereeError, match=message):
        read(make())
