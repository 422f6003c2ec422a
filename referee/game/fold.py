"""Fold events into a game."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import Any, assert_never

from referee.base.limits import MAX_POINTS
from referee.game import events as ev
from referee.game.extras import Given, given, given_in_each_hand, with_extras
from referee.game.state import Cell, Game, Player, Row
from referee.game.verify import verify
from referee.rules.rule_set import Rules

_WENT_OUT = ev.Result(made=True, points=0)
Finishes = dict[int, int]  # where the game finished before each marked revision, by its place in the events
Outline = list[tuple[int, ev.Event]]  # the events that bear on the finish, with their places


def new_game(setup: ev.Setup) -> Game:
    return _begin(setup, setup.rules, {})


def apply(game: Game, event: ev.Event) -> Game:
    """The game after one more event. Raises `RefereeError` if the event cannot be part of it."""
    verify(game, event)
    return advance(game, event)


def advance(game: Game, event: ev.Event) -> Game:
    """The game after one more event, which has been verified."""
    return extended(game, [event], {})


def extended(game: Game, more: Sequence[ev.Event], known: Finishes) -> Game:
    """The game after more verified events. Keep `known` between calls for as long as the game only grows."""
    events = (*game.events, *more)
    if any(event.reaches_back or (game.set_aside and isinstance(event, ev.SetContract)) for event in more):
        return replay(game.setup, events, known)
    return replace(reduce(_change, more, game), events=events)


def replay(setup: ev.Setup, events: Sequence[ev.Event], known: Finishes | None = None) -> Game:
    """Fold verified events."""
    aside = _to_set_aside(setup, events, {} if known is None else known)
    (game,) = deque(_states(setup, events, aside), maxlen=1)
    return replace(game, events=tuple(events))


def as_played(game: Game, hand: int) -> Game:
    """The game as it stood when that hand ended, before it was scored."""
    states = zip(_states(game.setup, game.events, game.set_aside), game.events, strict=False)
    return next(then for then, event in states if isinstance(event, ev.Hand) and then.hand_number == hand)


def after_each_hand(game: Game) -> list[Game]:
    """The game as it stood once each counted hand was scored, with every correction."""
    states = pairwise(_states(game.setup, game.events, game.set_aside))
    return [after for before, after in states if len(after.rows) > len(before.rows) and not before.over]


def ends_sooner(game: Game, event: ev.Revision) -> bool:
    outline, end = _outline((*game.events, replace(event, sets_aside=True))), len(game.events)
    return _finish(game.setup, outline, end + 1) < _finish(game.setup, outline, end)


def _states(setup: ev.Setup, events: Sequence[ev.Event], aside: Container[int]) -> Iterator[Game]:
    """The game before each event, and after the last. Corrections and new rules reach back to the start."""
    rules = [setup.rules, *(event.rules for event in events if isinstance(event, ev.SetRules))][-1]
    corrections = {event.hand: event for event in events if isinstance(event, ev.Correct)}
    starts = {event.player: event.points for event in events if isinstance(event, ev.Carry)}
    extras = given_in_each_hand(setup, events)
    game = _begin(setup, rules, starts)
    for at, event in enumerate(events):
        yield game
        if isinstance(event, ev.Join) and not game.named(event.player):
            event = replace(event, points=starts.get(_new_id(game, event), event.points))
        if isinstance(event, ev.Hand):
            game = _score(game, corrections.get(game.hand_number, event), extras[len(game.rows)])
        elif game.finished and at in aside and isinstance(event, ev.Adjust | ev.Join | ev.Leave):
            game = replace(_set_aside(game, event), set_aside=game.set_aside | {at})
        else:
            game = _change(game, event)
    yield game


def _to_set_aside(setup: ev.Setup, events: Sequence[ev.Event], known: Finishes) -> range:
    """From the finish to the newest marked revision. A mark lapses if the finish has since moved back."""
    if not (marks := _marks(events)):
        return range(0)
    outline = _outline(events)
    finish = _finish(setup, outline, len(events))
    for mark in (mark for mark in reversed(marks) if mark > finish):
        if mark not in known:
            known[mark] = _finish(setup, outline, mark)
        if finish < known[mark]:
            return range(finish, mark)
    return range(0)


def _finish(setup: ev.Setup, outline: Outline, end: int) -> int:
    """The place of the last event of play before `end`, or `end` if the game goes on."""
    events = [event for at, event in outline if at < end]
    states = _states(setup, events, aside=range(max(_marks(events), default=0)))
    last = max(at for at, game in enumerate(states) if not game.over)
    return outline[last][0] - isinstance(events[last], ev.End) if events[last:] else end


def _outline(events: Sequence[ev.Event]) -> Outline:
    """Finding the finish may take many folds, so they go without counts, and without what cannot move it."""
    outline: Outline = []
    for at, event in enumerate(events):
        if isinstance(event, ev.Hand | ev.Correct):
            made = {id_: ev.Result(result.made) for id_, result in event.results.items()}
            outline.append((at, replace(event, results=made, extras=frozenset())))
        elif isinstance(event, ev.SetRules | ev.SetContract | ev.Join | ev.Leave | ev.Rename | ev.End):
            outline.append((at, event))
    return outline


def _marks(events: Sequence[ev.Event]) -> list[int]:
    return [at for at, event in enumerate(events) if isinstance(event, ev.Revision) and event.sets_aside]


def follow_roster(game: Game, event: ev.Event) -> Game:
    """Follow names, seats, rules and extras, cheaply. Only `apply` and `replay` keep true scores."""
    if isinstance(event, ev.Correct) and (event.extras or game.rows[event.hand - 1].extras):
        rows, at = list(game.rows), event.hand - 1
        rows[at] = replace(rows[at], extras=given(event.extras, game.rules, rows[at].extras))
        game = replace(game, rows=tuple(rows))
    return _change(replace(game, rules=event.rules) if isinstance(event, ev.SetRules) else game, event)


def _begin(setup: ev.Setup, rules: Rules, corrected: Mapping[ev.PlayerId, int]) -> Game:
    players: tuple[Player, ...] = ()
    for name, start in zip(setup.players, setup.starts, strict=True):
        id_ = ev.PlayerId(len(players))
        points = corrected.get(id_, start.points)
        players += (Player(id_, name, _let_off(start.contract, rules), total=points, start=points),)
    return Game(setup, rules, players, setup.dealer, stage=max(player.made for player in players))


def _let_off(contract: int, rules: Rules) -> int:
    return min(contract, len(rules.contracts)) - 1


def _change(game: Game, event: ev.Event) -> Game:
    match event:
        case ev.Hand():
            return _score(game, event, given(event.extras, game.rules))
        case ev.Redeal():
            players = tuple(replace(player, down=False, buys=0, off=0) for player in game.players)
            return replace(game, players=players, face_up=None)
        case ev.Ruling():
            return _rule(game, event)
        case ev.Fixed(player):
            return replace(game, face_up=None) if player is None else _update(game, player, off=0)
        case ev.Down(player):
            return _update(game, player, down=True)
        case ev.Buy(player):
            return _update(game, player, buys=game.player(player).buys + 1)
        case ev.Adjust(player, points):
            game = _update(game, player, total=game.player(player).total + points)
            return replace(game, cut=event) if event.cut else game
        case ev.Join():
            return _join(game, event)
        case ev.Leave(player):
            game = _update(game, player, left=True, placed=False, down=False, buys=0, off=0)
            dealer = game.after(player).id if game.dealer == player else game.dealer
            return replace(game, dealer=dealer, finished=game.finished or _at_finish(game))
        case ev.Rename(player, name):
            return _update(game, player, name=name)
        case ev.Move(player, seat):
            return _seat(game, game.player(player), seat)
        case ev.SetDealer(player):
            return replace(game, dealer=player)
        case ev.SetContract(player, contract):
            made = _let_off(contract, game.rules)
            game = replace(game, stage=made) if game.rules.together else _update(game, player, made=made)
            return replace(game, finished=game.finished and _at_finish(game))
        case ev.End():
            return replace(game, ended=True)
        case ev.SetRules():
            return replace(game, rule_changes=game.rule_changes + 1)
        case ev.Carry(player, points):
            return _update(game, player, start=points)
        case ev.Correct():
            return replace(game, early_finishes=game.early_finishes + event.sets_aside)
        case _:
            assert_never(event)


def _set_aside(game: Game, event: ev.Adjust | ev.Join | ev.Leave) -> Game:
    """Players still come and go, so that later hands can be shown, but totals and places stay as they are."""
    if isinstance(event, ev.Adjust):
        return game
    after, before = _change(game, event), {player.id: player for player in game.players}
    players = (
        replace(before[player.id], left=player.left) if player.id in before else replace(player, placed=False)
        for player in after.players
    )
    return replace(after, players=tuple(players))


def _update(game: Game, id_: int, **changes: Any) -> Game:
    return replace(game, players=tuple(replace(p, **changes) if p.id == id_ else p for p in game.players))


def _score(game: Game, hand: ev.Hand | ev.Correct, extras: Given) -> Game:
    counted, players, cells = not game.over, [], {}
    for player in game.players:
        made, total = player.made, player.total
        if not player.left:
            result = hand.results.get(player.id, _WENT_OUT)
            points = with_extras(result.cost(game.rules), player.id, extras)
            moves_on = player.id == hand.out if game.must_go_out(player) else result.made
            if counted and not game.has_finished(player):
                made, total = min(made + moves_on, len(game.rules.contracts)), total + points
            cells[player.id] = Cell(game.contract(player).number, result, points, total, moves_on)
        players.append(Player(player.id, player.name, made, total, player.start, player.left, player.placed))
    corrected = isinstance(hand, ev.Correct)
    row = Row(game.hand_number, game.dealer, hand.out, cells, counted, corrected, extras, bool(game.cut))
    game = replace(
        game,
        players=tuple(players),
        dealer=game.after(game.dealer).id,
        rows=(*game.rows, row),
        stage=game.stage + counted,
        face_up=None,
        cut=None,
    )
    return replace(game, finished=True) if counted and _at_finish(game) else game


def _at_finish(game: Game) -> bool:
    if game.rules.together:
        return game.stage >= len(game.rules.contracts)
    done = [game.has_finished(player) for player in game.contenders]
    return all(done) if game.rules.winner == "all-finish" else any(done)


def _rule(game: Game, ruling: ev.Ruling) -> Game:
    if ruling.player is not None and ruling.off is not None:
        game = _update(game, ruling.player, off=ruling.off)
    if ruling.player is not None and ruling.not_down:
        game = _update(game, ruling.player, down=False)
    if ruling.player is not None and ruling.buys is not None:
        game = _update(game, ruling.player, buys=ruling.buys)
    return replace(game, face_up=ruling) if ruling.face_up else game


def newcomer(game: Game) -> ev.Start:
    """Where a late arrival starts by default: the lowest contract in play, and the highest total."""
    seated = game.seated
    highest = max(-MAX_POINTS, min(MAX_POINTS, max(player.total for player in seated)))
    return ev.Start(min(game.contract(player).number for player in seated), highest)


def with_figures(game: Game, event: ev.Join) -> ev.Join:
    """Write a newcomer's default figures into the event, so that no correction recalculates them."""
    start = newcomer(game)
    points = start.points if event.points is None else event.points
    return replace(event, contract=event.contract or start.contract, points=points)


def _join(game: Game, event: ev.Join) -> Game:
    start, known = newcomer(game), game.named(event.player)
    let_off = 0 if game.rules.together else start.contract - 1
    points = start.points if event.points is None else event.points
    player = known or Player(_new_id(game, event), event.player, let_off, total=points, start=points)
    if event.contract is not None and not game.rules.together:
        player = replace(player, made=_let_off(event.contract, game.rules))
    player = replace(
        player, left=False, placed=True, total=player.total if event.points is None else event.points
    )
    if known and event.seat is None:
        return replace(game, players=tuple(player if other == known else other for other in game.players))
    return _seat(game, player, event.seat or len(game.seated) + 1)


def _new_id(game: Game, event: ev.Join) -> ev.PlayerId:
    return event.id or ev.PlayerId(max(player.id for player in game.players) + 1)


def _seat(game: Game, player: Player, seat: int) -> Game:
    """Put a player in the nth occupied seat."""
    others = [other for other in game.players if other.id != player.id]
    occupied = [at for at, other in enumerate(others) if not other.left]
    others.insert([*occupied, len(others)][seat - 1], player)
    return replace(game, players=tuple(others))
