from dataclasses import replace

import pytest

from referee import RefereeError
from referee.game import events as ev
from referee.game.deciding.rulings import event_for, facts_of
from referee.game.draft import Draft
from referee.game.fold import fold_more
from referee.game.verify import verify
from referee.laws.book import SITUATIONS
from referee.laws.walk import walk
from referee.wording.of_games import banners
from tests.helpers import hand, played

ANN, BOB, CAT = range(3)
BOB_DOWN = {"type": "down", "player": "Bob"}
GAME = played(hand("Ann", Bob=5, Cat=-70), BOB_DOWN)


def apply(game, event):
    verify(game.roster, event)
    return fold_more(game, [event])


def rule(path, game=GAME, ended=False, out=None):
    """Walk "slug answer answer…" and apply the ruling: its clauses, its words, and the game afterwards."""
    slug, *given = path.split()
    ruling = walk(SITUATIONS[slug], given, facts_of(game, Draft(out) if ended else None))
    after = apply(game, event_for(SITUATIONS[slug], ruling))
    assert [player.total for player in after.players] == [player.total for player in game.players]
    return (
        " ".join(clause.number for clause in ruling.clauses),
        " ".join([ruling.headline, *ruling.steps]),
        after,
    )


SHORT = "Cat is 1 short: draw without discarding; no laying down"
OVER = "Cat has 2 too many: discard without drawing; no laying down"
ONE_UP = "A card is face up on the stock: Bob takes it, or has it buried"
SEVERAL_UP = (
    "Cards are face up on the stock: draw the top face-up card, the top face-down card "
    "or, if you are not down, the last discard"
)
OUTCOMES = {
    "1.1": (
        "out-of-turn 2 no 1 seen",
        "1.1 1.2 1.6",
        "Cat: put the card you should not have seen face up",
        ONE_UP,
    ),
    "1.2": ("too-many-drawn 0 one", "1.1 1.2", "Bob, it is your choice: take it, or have it buried", ONE_UP),
    "1.3": ("too-many-drawn 0 several", "1.1 1.3 1.9", "None is buried", SEVERAL_UP),
    "1.4": ("too-many-drawn 2 discarded 0 15", "1.4 3.1 3.4 3.5", "too late to put the draw right", OVER),
    "1.5": ("out-of-turn 2 yes", "1.4 1.5", "Play goes on from Cat, so Ann is next", None),
    "1.6": (
        "out-of-turn 2 no 1 discard",
        "1.6",
        "Cat: put the card back on the discard pile. Bob: take",
        None,
    ),
    "1.6 mixed": ("out-of-turn 2 no 1 mixed 2", "1.6 3.1 3.4 3.5", "keep what you mixed in", OVER),
    "1.7": ("too-many-drawn 0 unseen", "1.7", "back face down", None),
    "1.7 out of turn": ("out-of-turn 2 no 1 unseen", "1.6 1.7", "back face down", None),
    "2.5": ("forgot-to-discard 2 no", "2.5", "Cat: discard one card now", None),
    "5.6": ("early-lay-off 2 no", "5.6", "Cat: take what you added back", None),
    "8.1": ("take-back 2 played no", "8.1", "Cat may take it back", None),
    "8.1 seen": ("take-back 2 seen", "8.1", "The draw stands", None),
    "8.2": ("whose-turn no 2", "8.2", "Ann plays now", None),
    "8.2 drawn": ("whose-turn yes 2", "8.2", "It is Cat’s turn. Cat: you have drawn", None),
    "8.4": ("stray-card unknown no", "8.4", "Bury the card", None),
    "8.5": ("cards-seen seen 2", "8.5", "Cat keeps the cards", None),
    "2.1": ("forgot-to-draw 2 no", "2.1", "Cat: draw one card from the stock", None),
    "2.2": ("forgot-to-draw 2 yes 0 12", "2.2 3.2 3.4 3.6", "too late for Cat", SHORT),
    "2.3": ("two-discards 2 nothing", "2.3", "Cat, it is your choice: take back either", None),
    "2.4": ("two-discards 2 finished 0 12", "2.4 3.2 3.4 3.6", "too late for Cat", SHORT),
    "2.4 drawn": ("two-discards 2 took", "2.3 2.4", "Ann: keep the card you took", None),
    "3.1": ("wrong-hand 2 6 9", "3.1 3.4 3.5", "next 2 turns, discard one card without drawing", OVER),
    "3.2": ("wrong-hand 2 0 12", "3.2 3.4 3.6", "next turn, draw one card without discarding", SHORT),
    "3.3": ("too-many-drawn 2 mixed 2", "3.1 3.3 3.4 3.5", "Cat: keep the cards", OVER),
    "3.4": ("wrong-hand 2 0 12", "3.2 3.4 3.6", "Lay nothing down until the turn after that", SHORT),
    "4.4": ("misdeal number 2 yes 0 12", "3.2 3.4 3.6 4.4", "too late for Cat to ask for a new deal", SHORT),
    "4.3 declined": ("misdeal number 2 no on 15", "3.1 3.4 3.5 4.3", "Cat has 2 cards too many", OVER),
    "4.6": ("exposed-in-deal one", "4.6", "The deal stands", None),
    "5.1": ("bad-meld 1 no yes no", "5.1", "Bob: take the cards that do not belong back", None),
    "5.2": ("bad-meld 1 no yes yes", "5.1 5.2", "even if there is now a gap", None),
    "5.5 scored": ("wrong-contract 1 yes", "5.5", "The hand stands", None),
    "6.1": ("miscount 1 no", "6.1", "count them again", None),
    "6.1 mixed": ("miscount 1 yes", "6.1", "no recount", None),
    "6.2": ("wrong-score no", "6.2", "if the players agree", None),
    "7.1": ("stock-ran-out empty yes", "7.1", "Leave the top discard", None),
    "7.2": ("stock-ran-out empty no", "7.2", "nobody out", None),
    "1.9": ("too-many-drawn 0 several", "1.1 1.3 1.9", "not choose the discard. Bob is marked", SEVERAL_UP),
    "4.7 poor hand": ("misdeal poor", "4.7", "The deal stands", None),
    "4.7 packets": ("misdeal manner", "4.7", "The deal stands", None),
    "4.7 no upcard": ("misdeal upcard", "4.7", "The first discard starts the pile", None),
    "4.8": ("misdeal swapped no 0 no 2", "4.8", "Ann keeps that hand. Cat: take the hand", None),
    "7.6": ("stock-ran-out mixed yes", "7.6", "Put that card back", None),
    "7.6 disputed": ("stock-ran-out mixed no", "7.6", "No discard is put back", None),
    "7.6 bottom card": ("stock-ran-out bottom", "7.6", "Bury the card", None),
    "8.8": ("cards-seen cheated", "8.8", "The hand stands", None),
    "9.1": ("wrong-draw 1 down no", "9.1", "Bob: draw one card from the stock", None),
    "9.1 late": ("wrong-draw 1 down yes", "9.1", "The draw stands", None),
    "9.1 several": ("wrong-draw 2 buried several 0 15", "3.1 3.4 3.5 9.1", "The draw stands", OVER),
    "9.2": ("wrong-discard 2 stock no", "9.2", "Cat: move it from the stock", None),
    "9.2 drawn": ("wrong-discard 2 stock yes", "9.2", "That was Ann’s draw", None),
    "9.4": ("wrong-swap 1 run no", "9.4", "Bob: put the wild back", None),
    "9.4 late": ("wrong-swap 1 run yes", "9.4", "The play stands", None),
    "9.5": ("late-lay-down 1 discarded no no", "9.5", "Bob: take those cards back", None),
    "9.5 late": ("late-lay-down 1 other 0 yes", "9.5", "The cards stay on the table", None),
    "9.6": ("false-out 1 agreed", "9.6", "Bob is not out. Everyone: take back the cards", None),
}


@pytest.mark.parametrize("clause", OUTCOMES)
def test_law(clause):
    path, clauses, words, banner = OUTCOMES[clause]
    cited, said, after = rule(path)
    assert (cited, [text for _, text in banners(after)]) == (clauses, [banner] if banner else [])
    assert words in said
    assert after.player(BOB).down


def test_law_3_5_and_3_6_once_the_hand_has_ended():
    assert rule("wrong-hand 2 0 14", ended=True, out=BOB)[0] == "3.5"
    cited, said, after = rule("wrong-hand 2 0 11", ended=True, out=BOB)
    assert (cited, after.player(CAT).off) == ("3.6", -2)
    assert "The app adds 10 points for each" in said


@pytest.mark.parametrize(("same_turn", "still_down"), [("yes", False), ("no", True)])
def test_law_3_7(same_turn, still_down):
    cited, said, after = rule(f"out-short 1 yes 12 {same_turn}", ended=True, out=BOB)
    assert "3.7" in cited and "Bob is not out" in said
    assert (after.events[-1].reopen, after.player(BOB).down, after.player(BOB).off) == (True, still_down, -1)


@pytest.mark.parametrize(
    ("path", "ended"),
    [
        ("two-discards 1 finished yes 12 no", True),
        ("wrong-hand 1 yes 12 no", True),
        ("wrong-hand 1 12 0 yes no", False),
    ],
)
def test_law_3_7_is_reached_from_any_walk_that_finds_an_empty_hand_short(path, ended):
    cited, _, after = rule(path, ended=ended, out=BOB if ended else None)
    assert "3.7" in cited and after.events[-1].reopen


@pytest.mark.parametrize(
    "path", ["forgot-to-draw 1 no", "two-discards 1 nothing", "out-of-turn 1 no 0 discard"]
)
def test_a_player_who_gets_a_card_back_is_not_out(path):
    assert rule(path, ended=True, out=BOB)[2].events[-1].reopen
    assert not rule(path)[2].events[-1].reopen


def test_law_1_6_takes_back_a_contract_laid_out_of_turn():
    assert not rule("out-of-turn 1 laid 0 discard")[2].player(BOB).down


def test_law_3_counts_cards_gained_by_buying():
    game = played({"type": "buy", "player": "Cat"}, rules="shanghai")
    assert "Cat should hold 14 cards" in rule("wrong-hand 2 0 13", game)[1]


@pytest.mark.parametrize(
    ("clause", "path"),
    [
        ("4.1", "exposed-in-deal more"),
        ("4.2", "face-up-in-pack more"),
        ("4.3", "misdeal number 2 no again"),
        ("4.5", "faulty-pack"),
        ("4.8", "misdeal swapped no 2 yes"),
        ("9.6", "false-out 2 lost"),
    ],
)
def test_law_4_deals_again(clause, path):
    cited, said, after = rule(path, apply(GAME, ev.Ruling("short", player=CAT, off=-1)))
    assert (cited, type(after.events[-1]), after.dealer, after.hand_number) == (clause, ev.Redeal, BOB, 2)
    assert "Bob: gather all the cards" in said
    assert not after.player(BOB).down and not banners(after)


@pytest.mark.parametrize(
    ("path", "out", "clauses", "down"),
    [
        ("bad-meld 1 no", ANN, "5.1 5.3", False),
        ("bad-meld 1 no yes no", BOB, "5.1 5.4", True),
        ("bad-meld 1 no no", BOB, "5.1 5.3 5.4", False),
        ("wrong-contract 1 no no", BOB, "5.3 5.4 5.5", False),
    ],
    ids=["5.3", "5.4", "5.3 and 5.4", "5.5"],
)
def test_law_5(path, out, clauses, down):
    cited, _, after = rule(path, ended=True, out=out)
    assert (cited, after.player(BOB).down, after.events[-1].reopen) == (clauses, down, out == BOB)


CAT_DOWN, CAT_BUYS = {"type": "down", "player": "Cat"}, {"type": "buy", "player": "Cat"}


@pytest.mark.parametrize(
    ("events", "answers", "headline", "words"),
    [
        ([], "1 3 2", "Cat gets", "Bob has an earlier call"),
        ([], "1 2 3", "Cat gets", "tap Buy"),
        ([], "3 2 0", "Ann gets", "from Dee in playing order"),
        ([], "1 0 3", "Dee gets", "Bob and Cat have earlier calls"),
        ([], "1 2 1", "Bob gets", "not as a buy"),
        ([BOB_DOWN], "1 1 3", "Dee gets", "Bob is down"),
        ([CAT_BUYS] * 3, "1 2 3", "Dee gets", "Cat has no buys left"),
        ([CAT_BUYS] * 3, "2 2 3", "Cat gets", "first call"),
        ([CAT_DOWN], "1 2 0 yes", "Neither gets", "Ann may not buy back their own discard"),
        ([CAT_DOWN], "1 2 0 no", "Ann gets", "Bob and Dee have earlier calls"),
        ([BOB_DOWN, CAT_DOWN], "1 1 2", "Neither gets", "Cat is down"),
    ],
)
def test_law_7_3_gives_the_card_by_the_seats(events, answers, headline, words):
    """The answers are whose turn it is, and then the two who want the card."""
    game = played(*events, players=["Ann", "Bob", "Cat", "Dee"], rules="shanghai")
    said = rule(f"discard-wanted both {answers}", game)[1]
    assert said.startswith(headline) and words in said


def test_law_7_3_with_two_players_or_no_buying():
    two = played(players=["Ann", "Bob"], rules="may-i")
    assert "Bob gets the card" in rule("discard-wanted both 1", two)[1]
    assert "Only Cat may take it. These rules have no buying" in rule("discard-wanted 2")[1]
    assert "Nobody may take it" in rule("discard-wanted 1")[1]


def test_what_the_game_knows_is_not_asked():
    assert "put on the table" in walk(SITUATIONS["misdeal"], ["number", "1"], facts_of(GAME)).text
    assert "0" not in walk(SITUATIONS["wrong-hand"], ["1"], facts_of(GAME)).answers
    two = facts_of(played(players=["Ann", "Bob"], rules="liverpool"))
    assert "What did Ann take" in walk(SITUATIONS["out-of-turn"], ["0", "no"], two).text


def test_an_overruled_ruling_changes_nothing():
    situation = SITUATIONS["exposed-in-deal"]
    ruling = walk(situation, ["more"], facts_of(GAME))
    assert replace(apply(GAME, event_for(situation, ruling, overruled=True)), events=GAME.events) == GAME


def test_the_log_has_the_title_and_the_headline():
    assert rule("wrong-hand 2 0 12")[2].events[-1].reason == "Too many or too few cards. Cat is 1 card short."


@pytest.mark.parametrize(
    ("path", "words", "off"),
    [
        ("yes 13", "Bob is out", 0),
        ("no 14", "Bob is out", 0),
        ("no 13 no", "end this turn without discarding", 0),
        ("no 12 no", "Bob is 1 card short", -1),
        ("yes 14 no", "Bob has 1 card too many", 1),
        ("no 15 no", "end this turn with one discard", 1),
    ],
)
def test_going_out_takes_one_more_card_with_no_discard(path, words, off):
    cited, said, after = rule(f"out-short 1 {path}", ended=True, out=BOB)
    assert words in said and after.player(BOB).off == off
    assert (after.events[-1].reopen, "3.8" in cited) == (words != "Bob is out", off > 0)


def test_the_rules_may_settle_the_final_discard():
    assert "with a discard, Bob should have put 10" in rule("out-short 1 yes 10", played(rules="contract"))[1]
    last = played({"type": "contract", "player": "Ann", "contract": 7}, rules="contract")
    assert "with no discard, Bob should have put 13" in rule("out-short 1 13", last)[1]


@pytest.mark.parametrize(
    ("before", "path", "words", "after"),
    [
        (2, "forgot-to-draw 2 2", "Cat was right not to draw", 1),
        (-1, "forgot-to-discard 2 1", "Cat was right not to discard", 0),
        (-1, "too-many-drawn 2 1 mixed 1", "the right size", 0),
        (-3, "too-many-drawn 2 3 mixed 1", "without discarding", -1),
        (1, "too-many-drawn 2 1 mixed 2", "2 cards too many", 2),
        (1, "out-of-turn 2 no 1 mixed 1 1", "2 cards too many", 2),
        (-1, "two-discards 2 nothing 1", "take back both", 0),
        (-2, "two-discards 2 nothing 2", "take back both", -1),
        (-1, "two-discards 2 nothing 0", "take back either", 0),
        (1, "forgot-to-draw 2 0 no", "may still draw", 0),
        (1, "out-short 2 yes 13 1 no", "Cat is not out", 0),
        (-1, "stray-card hand 2 yes 1", "the right size", 0),
    ],
)
def test_a_ruling_starts_from_the_banner(before, path, words, after):
    _, said, game = rule(path, apply(GAME, ev.Ruling("wrong", player=CAT, off=before)))
    assert words in said and game.player(CAT).off == after


def test_law_1_8():
    game = rule("too-many-drawn 0 one")[2]
    cited, _, after = rule("too-many-drawn 2 one yes", game)
    assert (cited, banners(after)) == ("1.1 1.3 1.8 1.9", [(None, SEVERAL_UP)])


def test_law_7_5_strikes_off_the_buy():
    game = played({"type": "buy", "player": "Cat"}, rules="shanghai")
    cat = rule("discard-wanted bought 2 yes mixed 3", game)[2].player(CAT)
    assert (cat.buys, cat.off) == (0, 3)


def test_an_unknown_answer_is_refused():
    with pytest.raises(RefereeError, match="not an answer"):
        walk(SITUATIONS["misdeal"], ["9"], facts_of(GAME))


@pytest.mark.parametrize("path", ["forgot-to-discard 0 last", "out-short 0 no", "wrong-hand 0 no"])
@pytest.mark.parametrize(("tabled", "off"), [(9, -1), (10, 0), (11, 0), (12, 1)])
def test_nobody_is_out_without_a_discard_that_the_rules_require(path, tabled, off):
    cited, said, after = rule(f"{path} {tabled} no", played(rules="contract"), ended=True, out=ANN)
    assert "Ann is not out" in said and "with a discard" not in said and "discard stays" not in said
    assert (after.events[-1].reopen, after.player(ANN).off) == (True, off)
    assert ("The app’s ruling" in said and "3.7" not in cited) == (tabled == 11)


def test_a_forgotten_last_discard():
    assert "Ann is out" in rule("forgot-to-discard 0 last 14", ended=True, out=ANN)[1]
    cited, said, after = rule("forgot-to-discard 0 held", ended=True, out=ANN)
    assert (cited, after.events[-1].reopen) == ("2.5", True) and "discard one card now" in said


@pytest.mark.parametrize(
    ("path", "settings", "headline"),
    [
        ("wrong-draw 1 down no", {"discard_when_down": True}, "Nothing is wrong."),
        ("wrong-draw 1 buried no", {"discard_when_down": True}, "The discard goes back."),
        ("wrong-discard 1 wild", {}, "Nothing is wrong."),
        ("wrong-discard 1 wild yes", {"discard_wilds": False}, "Nothing is wrong."),
        ("wrong-discard 1 wild no no", {"discard_wilds": False}, "The wild goes back."),
        ("wrong-discard 1 wild no yes", {"discard_wilds": False}, "The discard stands."),
        ("wrong-swap 1 own", {}, "Nothing is wrong."),
        ("wrong-swap 1 run yes yes", {"swap_wilds": "runs"}, "Nothing is wrong."),
        ("wrong-swap 1 run yes soon", {"swap_wilds": "runs"}, "Nothing is wrong yet."),
        ("wrong-swap 1 run yes no no", {"swap_wilds": "runs"}, "The wild goes back."),
        ("wrong-swap 1 run early no", {"swap_wilds": "runs"}, "The wild goes back."),
        ("wrong-swap 1 set no", {"swap_wilds": "runs"}, "The wild goes back."),
        ("wrong-swap 1 set yes yes", {"swap_wilds": "any"}, "Nothing is wrong."),
        ("wrong-swap 1 run yes end", {"swap_wilds": "slide"}, "Nothing is wrong."),
        ("wrong-swap 1 run yes away no", {"swap_wilds": "slide"}, "The wild goes back."),
        ("wrong-swap 1 set no", {"swap_wilds": "slide"}, "The wild goes back."),
    ],
)
def test_law_9_follows_the_rules_in_play(path, settings, headline):
    assert rule(path, played(BOB_DOWN, rules=settings))[1].startswith(headline)


def test_law_1_9_is_left_out_where_anyone_may_take_a_discard():
    cited, _, after = rule("too-many-drawn 0 several", played(BOB_DOWN, rules="contract"))
    assert cited == "1.1 1.3" and banners(after)[0][1].endswith("card or the last discard")


def test_law_4_7_turns_a_card_up_before_the_first_draw():
    assert "Ann: turn up the top card" in rule("misdeal upcard no", played())[1]


@pytest.mark.parametrize(
    "path",
    ["wrong-draw 1 down no", "wrong-swap 1 run no yes", "late-lay-down 1 discarded no no", "false-out 1 no"],
)
def test_law_9_undoes_going_out(path):
    _, said, after = rule(path, ended=True, out=BOB)
    assert "Bob is not out" in said and after.events[-1].reopen


def test_law_9_5_takes_back_a_contract_laid_after_the_hand_ended():
    _, said, after = rule("late-lay-down 1 yes yes", ended=True, out=ANN)
    assert "count the cards you took back" in said
    assert not after.player(BOB).down and not after.events[-1].keeps_count


WITH_EXTRA_MELDS = played(BOB_DOWN, rules={"extra_melds": True})


@pytest.mark.parametrize(
    ("path", "clauses", "headline", "is_down"),
    [
        ("bad-meld 1 no yes yes", "5.1 5.3", "The extra meld goes back", True),
        ("bad-meld 1 no yes no no", "5.1", "The wrong cards go back", True),
        ("bad-meld 1 no no", "5.1 5.3", "Bob is not down", False),
        ("wrong-contract 1 yes", "5.5", "The contract stands", True),
        ("wrong-contract 1 no no", "5.3 5.5", "Bob is not down", False),
    ],
)
def test_an_extra_meld_does_not_cost_a_player_their_contract(path, clauses, headline, is_down):
    cited, said, after = rule(path, WITH_EXTRA_MELDS)
    assert (cited, after.player(BOB).down) == (clauses, is_down) and said.startswith(headline)


def test_extra_melds_count_among_the_cards_on_the_table():
    asked = walk(SITUATIONS["out-short"], ["1", "yes"], facts_of(WITH_EXTRA_MELDS))
    assert "Count extra melds and lay-offs" in asked.text
