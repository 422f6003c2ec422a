"""Make this our rule."""

import html
import re

import pytest

from referee.base.limits import MAX_NOTES, MAX_RULE_CHANGES
from referee.rules.additions import Note
from referee.store import rule_sets
from tests.helpers import house
from tests.web.client import fields_in, fields_on, guard_in, words

PIZZA = "/games/1/our-rule?q=who pays for the pizza"


def make(client, path=PIZZA, guard=None, **fields):
    """Send the form as it came, with these fields changed."""
    return client.post(path, guard, **{**shown_in(client.get(path), guard), "text": "The loser.", **fields})


def shown_in(response, guard=None):
    return {key: value for key, value in fields_in(response.text).items() if key not in (guard or {})}


def link_on(client, path, part="/our-rule"):
    return html.unescape(re.search(f'href="([^"]*{part}[^"]*)"', client.get(path).text)[1])


def store_of(client):
    return client.app.extensions["referee"].games.store


def saved(client):
    sets = (rule_sets.load(store_of(client), id_) for id_ in rule_sets.names(store_of(client)))
    return {rules.name: [note.text for note in rules.notes] for rules in sets}


def texts(client):
    return [note.text for note in client.game.rules.notes]


@pytest.mark.parametrize(
    ("start", "title", "topic"),
    [
        ("?q=who pays for the pizza", "Who pays for the pizza", ""),
        ("?q=is ace high", "Is ace high", "ace"),
        ("/ace", "The ace in a run", "ace"),
        ("/cards-seen?a=cheated", "A hand was dropped or seen", "cards-seen"),
    ],
)
def test_a_rule_is_made_from_any_answer_and_then_comes_first(table, start, title, topic):
    make(table, link_on(table, f"/games/1/rulings{start}"), text="So <b>{we}</b> say")
    assert table.game.rules.notes == (Note(title, "So <b>{we}</b> say", topic),)
    main = table.read(f"/games/1/rulings{start}").partition("Your rule Change")[2]
    assert main.startswith(f" “{title}” {title} So <b>{{we}}</b> say")
    for paper in ("rulings/laws", "summary", "contracts", "print/sheet"):
        assert "So &lt;b&gt;{we}&lt;/b&gt; say" in table.get(f"/games/1/{paper}").text
    assert saved(table) == {}


def test_the_referee_s_own_words_are_one_tap_away(table):
    agreeing = link_on(table, "/games/1/our-rule?topic=rearrange", "agree")
    assert "Melds from earlier turns are fixed" in table.read(agreeing)
    assert "referee’s words" not in table.read("/games/1/our-rule?topic=misdeal")


def test_a_rule_made_under_a_doubtful_answer_does_not_take_its_topic(table):
    make(table, "/games/1/our-rule?q=who buys the beer&topic=buying")
    assert table.game.rules.notes == (Note("Who buys the beer", "The loser."),)
    assert "The loser." not in table.read("/games/1/rulings?q=is buying a discard allowed")


@pytest.mark.parametrize(
    ("title", "text", "page"),
    [
        ("Takebacks", "One a night.", "rulings/take-back"),
        ("Discards", "You may take the discard when you are down.", "rulings/wrong-draw"),
        ("Wilds in sets", "At most one wild in a set.", "check?player=0&cards=A A A 5 5 5"),
        ("Aces", "Aces are always high.", "check/add?meld=3 4 5 6&cards=2"),
        ("Stealing", "You can steal a joker if you have the real card.", "check/add?meld=5 6 JK 8&cards=7"),
    ],
)
def test_a_rule_with_no_topic_finds_its_rulings_and_verdicts(table, title, text, page):
    make(table, title=title, text=text)
    assert f"Your rule Change “{title}” {title} {text}" in table.read(f"/games/1/{page}")
    assert text not in table.read("/games/1/rulings/whose-turn")


def test_a_rule_is_undone_like_anything_else(table):
    assert "your rule “Who pays for the pizza” is added" in words(make(table))
    table.post("/games/1/undo")
    assert texts(table) == []


def test_the_same_question_again_offers_to_replace_the_rule(table):
    make(table)
    again = "/games/1/our-rule?q=who buys the piza"
    assert "Replace “Who pays for the pizza”: The loser." in table.read(again)
    make(table, again, text="The winner.")
    assert texts(table) == ["The winner."]
    assert "Replace it, or use another title" in words(make(table, again, earlier="keep"))
    make(table, again, title="Pizza on Sundays", text="Dad.", earlier="keep")
    assert texts(table) == ["The winner.", "Dad."]


def test_a_second_rule_on_a_topic_must_say_what_becomes_of_the_first(table):
    make(table, "/games/1/our-rule?topic=points", title="Sevens")
    response = make(table, "/games/1/our-rule?topic=points", text="Kept as typed")
    assert "Say whether the new rule replaces it" in words(response) and "Kept as typed" in response.text
    assert texts(table) == ["The loser."]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"text": " "}, "Say what the table decided"),
        ({"title": ""}, "Say what the rule is about"),
        ({"title": "x" * 81}, "The title can have 80 characters at most"),
        ({"text": "y" * 401}, "A rule can have 400 characters at most"),
    ],
)
def test_bad_input_is_explained_and_kept(table, fields, said):
    response = make(table, **fields)
    assert response.status_code == 422 and said in words(response)
    assert all(value in response.text for value in fields.values()) and texts(table) == []


def test_a_long_question_makes_a_title_that_fits(table):
    make(table, f"/games/1/our-rule?q={'and then the dog ' * 30}")
    assert table.game.rules.notes[0].title.endswith("…")


def test_a_game_from_a_preset_starts_a_saved_set_and_adds_to_it(table):
    make(table, save="y")
    make(table, "/games/1/our-rule?topic=ace", text="High.", save="y")
    assert saved(table) == {"Our Dummy Rummy": ["The loser.", "High."]}
    make(table, text="The winner.")  # ticked already, since the set has the old one
    assert saved(table) == {"Our Dummy Rummy": ["High.", "The winner."]}


def test_a_saved_set_gains_the_rule_and_keeps_its_own_settings(client):
    id_ = rule_sets.save(store_of(client), house(name="Sunday"), bool)
    client.start("Ann", "Bob", rules=f"saved-{id_}")
    old = {"title": "Who pays for the pizza", "text": "Mum."}
    rule_sets.save(store_of(client), house(name="Sunday", deal=9, notes=[old]), bool)
    asked = words(make(client, save="y"))
    assert "“Sunday” already has “Who pays for the pizza”: Mum." in asked and "Tick this too" in asked
    assert saved(client) == {"Sunday": ["Mum."]} and texts(client) == []
    make(client, save="y", overwrite="y")
    assert saved(client) == {"Sunday": ["The loser."]} and rule_sets.load(store_of(client), id_).deal == 9


def test_outside_a_game_it_goes_to_a_saved_set(client):
    response = make(client, link_on(client, "/rulings?rules=kalooki&q=who pays for the pizza"))
    assert saved(client) == {"Our Kalooki": ["The loser."]} and "Your rule" in words(response)


def test_a_form_sent_twice_makes_one_rule(table):
    fields = fields_on(table, PIZZA) | {"text": "The loser.", "save": "y"}
    assert [table.post(PIZZA, fields).status_code for _ in range(2)] == [200, 200]
    assert table.game.roster.rule_changes == 1 and saved(table) == {"Our Dummy Rummy": ["The loser."]}


def test_two_phones_keep_each_other_s_rules_unless_they_clash(table):
    stale = table.guard()
    make(table)
    make(table, "/games/1/our-rule?topic=ace", stale, text="High.")
    response = table.post(PIZZA, stale, title="Who pays for the pizza", text="The winner.")
    assert response.status_code == 409 and "The loser." in words(response)
    assert texts(table) == ["The loser.", "High."]
    replacing = {"title": "Pizza", "text": "The winner.", "earlier": "replace:Who pays for the pizza"}
    table.post(PIZZA, guard_in(response.text), **replacing)
    assert texts(table) == ["The winner.", "High."]


def test_a_rule_disturbs_no_count(table):
    table.post("/games/1/out", out=0)
    counting = table.guard()
    make(table)
    table.post("/games/1/undo")
    make(table)
    table.count(1, 20, counting)
    table.count(2, 70, counting, made="no")
    saving = table.guard()
    make(table, text="The winner.")
    table.post("/games/1/hand", saving)
    assert table.totals == [0, 20, 70] and texts(table) == ["The winner."]


def test_a_saved_hand_can_still_be_reopened(table):
    table.count_all()
    table.post("/games/1/hand")
    make(table)
    table.post("/games/1/rulings/wrong-hand", reopen="", a="1")
    assert table.game.rows == () and texts(table) == ["The loser."]


def test_a_finished_game_takes_a_rule_and_hands_it_to_the_rematch(table):
    table.post("/games/1/end")
    make(table)
    table.post("/games/1/rematch")
    assert table.game.over and "The loser." in table.read("/games/2/rulings?q=pizza")


def test_a_full_saved_set_is_refused_before_the_game_changes(table):
    notes = [{"title": f"No. {n}", "text": "So."} for n in range(MAX_NOTES)]
    rule_sets.save(store_of(table), house(name="Our Dummy Rummy", notes=notes), bool)
    assert "“Our Dummy Rummy” can hold 30 rules of your own at most" in words(make(table, save="y"))
    assert texts(table) == []


def test_rules_of_their_own_count_as_changes_of_rules(table):
    for number in range(MAX_RULE_CHANGES):
        make(table, text=f"Player {number}.")
    assert "50 times at most, counting rules of your own" in words(make(table))


def test_a_ruling_gives_way_to_a_note_on_its_topic(table):
    ruling = "/games/1/rulings/cards-seen?a=cheated"
    assert "Your rule comes first." not in table.read(ruling)
    make(table, link_on(table, ruling))
    assert "The loser. Your rule comes first." in table.read(ruling)
