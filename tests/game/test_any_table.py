"""Two devices, each acting on whatever its page last showed."""

from collections import Counter
from itertools import takewhile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule, run_state_machine_as_test

from referee import RefereeError, parse_cards
from referee.game import events as ev
from referee.game.deciding.actions import ApplyRuling, EditPlayer, EnterCount, Revise, SaveHand, UndoLast
from referee.game.draft import Cancel, Give, Out, closes_draft
from referee.game.log import Undo
from referee.wording.of_log import explain, last_undone
from tests.game.test_any_game import NAMES, StoredGame
from tests.helpers import house

BLIND = {"name": "Blind", "who": "out", "points": -25, "times": 2}
RULES = {"contracts": ["S3", "R4"], "cut_bonus": -50, "buys": 1, "extras": [BLIND]}
# A device, and whether its page has caught up.
pages = st.tuples(st.integers(0, 1), st.sampled_from([True, True, False]))
picks = st.integers(0, 5)
results = st.builds(
    ev.Result, made=st.booleans(), cards=st.sampled_from(["K", "7 JK"]).map(parse_cards).map(tuple)
)
taken, refused = Counter(), Counter()


def one_of(items, pick):
    return items[pick % len(items)]


def scoring_began(log):
    """The version at which the hand that is being scored was first said to have ended."""
    recent = takewhile(lambda entry: not closes_draft(entry.change), reversed(log.in_force))
    return min(entry.seq for entry in recent if isinstance(entry.change, Out))


class AnyTable(StoredGame):
    def __init__(self):
        super().__init__(**RULES)
        self.pages = [self.log, self.log]
        self.sent = []
        self.ids = {0, 1, 2}

    def look(self, page):
        device, fresh = page
        if fresh:
            self.pages[device] = self.log
        return self.pages[device]

    def send(self, shown, action):
        before, form = self.log, (action, shown.version, f"token {len(self.sent)}")
        try:
            changes = self.games.act(self.id, *form)
        except RefereeError as error:
            assert self.log is before and explain(before, error)
            refused[type(action)] += shown is not before
            return []
        if changes:
            self.sent.append(form)
            taken[type(action)] += 1
            if isinstance(changes[0], Undo):
                self.history.pop()
            else:
                self.history.append(self.log)
        return changes

    @rule(page=pages, pick=picks)
    def someone_goes_out(self, page, pick):
        shown = self.look(page)
        if self.send(shown, Out(one_of([None, *(player.id for player in shown.game.seated)], pick))):
            assert self.log.game.hand_number == shown.game.hand_number

    @precondition(lambda self: self.log.draft)
    @rule(page=pages, counts=st.lists(results, min_size=1, max_size=4))
    def counts_are_entered(self, page, counts):
        shown = self.look(page)
        for player, result in zip(shown.uncounted or shown.game.seated, counts, strict=False):
            if shown.draft and self.send(shown, EnterCount(player.id, result)):
                assert (scoring_began(self.log), self.log.game.rules) == (
                    scoring_began(shown),
                    shown.game.rules,
                )
                assert self.log.draft.counts[player.id] == result

    @precondition(lambda self: self.log.draft)
    @rule(page=pages, pick=picks, name=st.sampled_from(["Exact cut", "Blind"]))
    def an_extra_is_given(self, page, pick, name):
        shown = self.look(page)
        self.send(shown, Give(one_of(shown.game.seated, pick).id, name))

    @precondition(lambda self: self.log.draft and not self.log.uncounted)
    @rule(page=pages)
    def the_hand_is_saved_as_it_was_shown(self, page):
        shown = self.look(page)
        if self.send(shown, SaveHand()):
            row = self.log.game.rows[-1]
            assert (row.number, row.hand) == (shown.game.hand_number, shown.draft.hand(shown.game))
            points = {player.id: shown.draft.points(shown.game, player) for player in shown.game.seated}
            assert {id_: cell.points for id_, cell in row.cells.items()} == points

    @precondition(lambda self: self.log.draft)
    @rule(page=pages)
    def scoring_is_cancelled(self, page):
        shown, before = self.look(page), self.log
        if self.send(shown, Cancel()):
            assert shown.draft.counts == before.draft.counts and not self.log.draft

    @precondition(lambda self: self.log.in_force)
    @rule(page=pages)
    def the_last_action_is_undone(self, page):
        shown, before = self.look(page), self.log
        if self.send(shown, UndoLast(sure=True)):
            assert shown is before and last_undone(self.log).startswith("Undone")

    @precondition(lambda self: self.sent)
    @rule(pick=picks)
    def a_form_arrives_again(self, pick):
        assert self.games.act(self.id, *one_of(self.sent[::-1], pick)) == []

    @rule(page=pages, name=st.sampled_from(NAMES))
    def someone_joins(self, page, name):
        if self.send(self.look(page), ev.Join(name)):
            newcomer = self.log.game.named(name).id
            assert newcomer not in self.ids
            self.ids.add(newcomer)

    @precondition(lambda self: self.log.game.rows)
    @rule(page=pages, pick=picks, result=results)
    def a_hand_is_corrected(self, page, pick, result):
        shown = self.look(page)
        if shown.game.rows:
            row = one_of(shown.game.rows, pick)
            self.send(shown, Revise(ev.Correct(row.number, None, dict.fromkeys(row.cells, result))))

    @rule(page=pages, pick=picks, which=st.integers(0, 10))
    def something_else_happens(self, page, pick, which):
        shown = self.look(page)
        who = one_of(shown.game.players, pick).id
        actions = [
            ev.Adjust(who, 5, "late"),
            Give(who, "Exact cut", taken_back=pick == 5),
            ev.Buy(who),
            EditPlayer(who, then="leave"),
            EditPlayer(who, name=NAMES[pick], then="return"),
            EditPlayer(who, name=NAMES[pick], contract=2, seat=1, start=pick),
            Revise(ev.SetRules(house(**RULES, points={"K": pick}))),
            ApplyRuling("stock-ran-out", ("no",)),
            ApplyRuling("miscount", (str(who), "no")),
            ApplyRuling("faulty-pack"),
            ev.End(),
        ]
        self.send(shown, actions[which])
        assert all(player.buys <= 1 for player in self.log.game.players)


def test_any_table():
    run_state_machine_as_test(AnyTable, settings=settings(max_examples=60, stateful_step_count=30))
    steps = {Out, EnterCount, Cancel, SaveHand, UndoLast}
    assert steps | {Revise, ApplyRuling, EditPlayer, ev.Join, Give} <= set(taken)
    assert steps <= set(+refused)
