"""Works out a game from its setup and its events.

`fold` starts from the setup, and `fold_more` carries on from a game. Both take only verified events.

A correction or a change of rules reaches back: the game is scored as if it had always been so. That can end
the game sooner than it really ended. The revision is then marked `sets_aside`, and the penalties, arrivals
and departures between the new finish and the revision are shown but not counted.
"""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from referee.game import events as ev
from referee.game.effects import contracts_before, score_hand, take_effect
from referee.game.roster import Roster, roster_of
from referee.game.state import Game, Player

Outline = list[tuple[int, ev.Event]]  # the events that bear on the finish, each after its index in the game


def fold(setup: ev.Setup, events: Sequence[ev.Event] = ()) -> Game:
    return _fold(setup, tuple(events), {})


def fold_more(game: Game, more: Sequence[ev.Event]) -> Game:
    """The same game as `fold` would give with these events added. It starts again only if it has to."""
    events = (*game.events, *more)
    # Putting a finisher back on a contract moves the finish, and so changes what is set aside.
    may_move_finish = game.set_aside and any(isinstance(event, ev.SetContract) for event in more)
    if may_move_finish or any(event.reaches_back for event in more):
        return _fold(game.setup, events, game.earlier_finishes)
    for event in more:
        game = take_effect(game, event)
    return replace(game, events=events)


def as_played(game: Game, hand: int) -> Game:
    """The game as it stood when that hand ended, before it was scored."""
    hands = [index for index, event in enumerate(game.events) if isinstance(event, ev.Hand)]
    index = hands[hand - 1]
    state = next(islice(_states(game.setup, game.events, game.set_aside), index, None))
    return replace(state, events=game.events[:index])


def after_each_hand(game: Game) -> list[Game]:
    """The game as it stood once each counted hand was scored, with every correction."""
    games = []
    states = _states(game.setup, game.events, game.set_aside)
    for index, (before, after) in enumerate(pairwise(states)):
        if isinstance(game.events[index], ev.Hand) and not before.over:
            games.append(replace(after, events=game.events[: index + 1]))
    return games


def ends_sooner(game: Game, revision: ev.Revision) -> bool:
    """Whether this revision would make the game finish at an earlier event than it does now."""
    outline = _outline((*game.events, replace(revision, sets_aside=True)))
    count = len(game.events)
    return _finish(game.setup, outline, count + 1) < _finish(game.setup, outline, count)


def _fold(setup: ev.Setup, events: tuple[ev.Event, ...], earlier_finishes: Mapping[int, int]) -> Game:
    finishes = dict(earlier_finishes)
    aside = _span_set_aside(setup, events, finishes)
    (game,) = deque(_states(setup, events, aside), maxlen=1)  # keeps only the last
    return replace(game, events=events, earlier_finishes=finishes)


def _states(setup: ev.Setup, events: Sequence[ev.Event], aside: Container[int]) -> Iterator[Game]:
    """The game before each event, and after the last. `aside` has the indexes that may be set aside.

    The rules, the hands and the starting totals are taken from the end, which is how revisions reach back.
    """
    latest = roster_of(setup, events)
    game = _first_state(setup, latest)
    for index, event in enumerate(events):
        yield game
        if isinstance(event, ev.Join) and not game.named(event.player):
            event = replace(event, points=latest.starts.get(game.id_for(event)))
        if isinstance(event, ev.Hand):
            hand = latest.hands[len(game.rows)]
            game = score_hand(game, hand.event, hand.extras)
        elif game.finished and index in aside and isinstance(event, ev.Adjust | ev.Join | ev.Leave):
            game = _set_aside(game, event, index)
        else:
            game = take_effect(game, event)
    yield game


def _first_state(setup: ev.Setup, latest: Roster) -> Game:
    players = []
    for seat, name in enumerate(setup.players):
        id_ = ev.PlayerId(seat)
        made = contracts_before(setup.starts[seat].contract, latest.rules)
        players.append(Player(id_, name, made=made, total=latest.starts[id_], start=latest.starts[id_]))
    stage = max(player.made for player in players)
    return Game(setup, latest.rules, tuple(players), setup.dealer, stage=stage)


def _set_aside(game: Game, event: ev.Adjust | ev.Join | ev.Leave, index: int) -> Game:
    """Players still come and go, so that later hands can be shown, but totals and places stay as they are."""
    game = replace(game, set_aside=game.set_aside | {index})
    if isinstance(event, ev.Adjust):
        return game
    before = {player.id: player for player in game.players}
    game = take_effect(game, event)
    players = []
    for player in game.players:
        if player.id in before:
            players.append(replace(before[player.id], left=player.left))
        else:
            players.append(replace(player, placed=False))
    return replace(game, players=tuple(players))


def _span_set_aside(setup: ev.Setup, events: Sequence[ev.Event], finishes: dict[int, int]) -> range:
    """The indexes from the finish up to the newest marked revision that still holds.

    A mark lapses if the finish has since moved back to where it was before that revision. Finding that
    earlier finish costs a fold, so each one is added to `finishes`, by the index of its mark.
    """
    marks = _marks(events)
    if not marks:
        return range(0)
    outline = _outline(events)
    finish = _finish(setup, outline, len(events))
    for mark in reversed(marks):
        if mark <= finish:
            break
        if mark not in finishes:
            finishes[mark] = _finish(setup, outline, mark)
        if finish < finishes[mark]:
            return range(finish, mark)
    return range(0)


def _finish(setup: ev.Setup, outline: Outline, count: int) -> int:
    """The index of the event that finished the game, going by its first `count` events.

    It is `count` if the game goes on. If the game was ended early, it is the index before that event.
    """
    events = [event for index, event in outline if index < count]
    states = _states(setup, events, aside=range(max(_marks(events), default=0)))
    last_open = max(at for at, game in enumerate(states) if not game.over)
    if last_open == len(events):
        return count
    index, event = outline[last_open]
    return index - 1 if isinstance(event, ev.End) else index


def _outline(events: Sequence[ev.Event]) -> Outline:
    """A lighter copy of the events for `_finish`, which may fold them many times.

    Points never move the finish, so they are left out. Renames stay, because a player comes back by name.
    """
    outline: Outline = []
    for index, event in enumerate(events):
        if isinstance(event, ev.Hand | ev.Correct):
            results = {id_: ev.Result(result.made) for id_, result in event.results.items()}
            outline.append((index, replace(event, results=results, extras=frozenset())))
        elif isinstance(event, ev.Adjust | ev.Carry):
            continue
        elif event.changes_scores or isinstance(event, ev.Rename):
            outline.append((index, event))
    return outline


def _marks(events: Sequence[ev.Event]) -> list[int]:
    """The indexes of the revisions that are marked as having ended the game sooner."""
    return [at for at, event in enumerate(events) if isinstance(event, ev.Revision) and event.sets_aside]
