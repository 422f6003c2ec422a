"""A correction follows through."""

import pytest

from referee.game.fold import as_played, ends_sooner
from referee.game.reports.sheet import sheet_lines
from referee.records.csv_sheet import write_csv
from referee.wording.of_events import remarks
from referee.wording.of_revisions import changes
from tests.game.test_game import event, table
from tests.helpers import hand, played

ONE_CONTRACT = {"contracts": ["S3"]}
NOBODY = hand(None, Ann=-10, Bob=-20, Cat=-30)
LATER = [
    event("adjust", "Ann", points=50),
    event("join", "Dee", points=0),
    event("leave", "Ann"),
    event("rename", "Dee", name="Dora"),
    hand("Dora", Bob=-5, Cat=-5),
]
SOONER = {**hand(None, Ann=10, Bob=20, Cat=-30), "type": "correct", "hand": 1}
MARKED = SOONER | {"sets_aside": True}


def game_of(*events):
    return played(*events, rules=ONE_CONTRACT)


def test_what_came_after_the_corrected_finish_is_kept_but_not_counted():
    game = game_of(NOBODY, *LATER, MARKED)
    assert table(game) == {"Ann": (1, 10, 1), "Bob": (1, 20, 2), "Cat": (0, 30, 3), "Dora": (0, 0, None)}
    assert [line.counted for line in sheet_lines(game)] == [True, False, False, False]
    assert sum("not counted" in remark.text for remark in remarks(game)) == 3
    assert b'"Penalty, not counted"' in write_csv(game) and b"Joined after the finish" in write_csv(game)


def test_a_correction_without_the_mark_means_what_it_always_did():
    game = game_of(NOBODY, *LATER, SOONER)
    assert table(game) == {"Ann": (1, 60, None), "Bob": (1, 20, 1), "Cat": (0, 30, 3), "Dora": (0, 0, 2)}


def test_a_penalty_after_the_correction_counts():
    assert table(game_of(NOBODY, MARKED, event("adjust", "Ann", points=50)))["Ann"] == (1, 60, 2)


def test_correcting_it_back_counts_everything_again():
    back = {**NOBODY, "type": "correct", "hand": 1}
    assert table(game_of(NOBODY, *LATER, MARKED, back)) == table(game_of(NOBODY, *LATER))


def test_the_preview_names_what_is_set_aside():
    said = changes(game_of(NOBODY, *LATER), game_of(NOBODY, *LATER, MARKED))
    assert said[-4:] == [
        "Ann’s penalty (+50) came after that finish, and will not count.",
        "Dee’s arrival came after that finish, and will not count.",
        "Ann’s leaving came after that finish, and will not count.",
        "Ann wins. Before: Dora wins.",
    ]


@pytest.mark.parametrize(
    ("before", "correction", "sooner"),
    [
        ([NOBODY], SOONER, True),
        ([NOBODY, *LATER], SOONER, True),
        ([hand("Ann", Bob=5, Cat=5), event("adjust", "Ann", points=5)], SOONER, False),
        ([NOBODY], {**NOBODY, "type": "correct", "hand": 1}, False),
    ],
)
def test_only_a_finish_that_moves_earlier_is_marked(before, correction, sooner):
    assert ends_sooner(game_of(*before), game_of(*before, correction).events[-1]) == sooner


def test_a_correction_says_when_a_contract_set_by_hand_holds():
    before = [NOBODY, event("contract", "Ann", contract=5)]
    said = changes(played(*before), played(*before, SOONER))
    assert "Bob: on contract 2 (was on contract 1)." in said
    assert any(
        line.startswith("Ann stays on contract 5, because their contract was set by hand") for line in said
    )


def test_a_starting_total_can_be_corrected():
    events = [
        NOBODY,
        event("join", "Dee"),
        event("carry", "Bob", points=210),
        event("carry", "Dee", points=7),
    ]
    game = played(*events, start={"Bob": {"points": 120}})
    assert [player.total for player in game.players] == [10, 230, 30, 7]
    carried, row, joined = sheet_lines(game)
    assert (carried.points, row.cells[1].total, joined.points) == ({0: 0, 1: 210, 2: 0}, 230, {3: 7})


def test_a_hand_is_looked_at_as_it_was_played():
    game = played(event("buy", "Bob"), NOBODY, NOBODY, rules="shanghai")
    assert [as_played(game, number).player(1).buys for number in (1, 2)] == [1, 0]


def test_a_mark_lapses_when_the_finish_moves_back():
    finished = [NOBODY, hand("Ann", Bob=5, Cat=5), event("adjust", "Ann", points=50)]
    assert table(game_of(*finished, MARKED))["Ann"] == (1, 10, 1)
    assert table(game_of(*finished, MARKED, {**NOBODY, "type": "correct", "hand": 1})) == table(
        game_of(*finished)
    )


def test_finishing_in_the_hand_after_which_the_game_was_ended_is_no_sooner():
    before = [NOBODY, {"type": "end"}, event("adjust", "Ann", points=50)]
    assert not ends_sooner(game_of(*before), game_of(*before, SOONER).events[-1])


def test_a_finisher_whose_leaving_is_set_aside_still_ends_the_game():
    only_ann = {**hand(None, Ann=10, Bob=-20, Cat=-30), "type": "correct", "hand": 1, "sets_aside": True}
    game = game_of(NOBODY, event("leave", "Ann"), event("contract", "Bob", contract=1), only_ann)
    assert [player.name for player in game.winners] == ["Ann"]
