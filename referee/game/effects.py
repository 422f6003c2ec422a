"""What one event does to a game, going forwards. `fold.py` sees to the events that reach back."""

from dataclasses import replace
from typing import Any, assert_never

from referee.base.cleaning import caseless
from referee.base.limits import MAX_POINTS
from referee.game import events as ev
from referee.game.extras import HandExtras, extras_in_new_hand, with_extras
from referee.game.state import Cell, Game, Player, Row
from referee.rules.rule_set import Rules

_WENT_OUT = ev.Result(made=True, points=0)


def take_effect(game: Game, event: ev.Event) -> Game:
    """The game after a verified event. The caller adds it to `game.events`."""
    match event:
        case ev.Hand():
            return score_hand(game, event, extras_in_new_hand(event.out, event.extras, game.rules))
        case ev.Redeal():
            players = tuple(map(_for_a_new_deal, game.players))
            return replace(game, players=players, face_up=None)
        case ev.Ruling():
            return _apply_ruling(game, event)
        case ev.Fixed(player):
            if player is None:
                return replace(game, face_up=None)
            return _update(game, player, off=0)
        case ev.Down(player):
            return _update(game, player, down=True)
        case ev.Buy(player):
            return _update(game, player, buys=game.player(player).buys + 1)
        case ev.Adjust(player, points):
            if event.cut:
                game = replace(game, cut=event)
            return _update(game, player, total=game.player(player).total + points)
        case ev.Join():
            return _join(game, event)
        case ev.Leave(player):
            return _leave(game, player)
        case ev.Rename(player, name):
            return _update(game, player, name=name)
        case ev.Move(player, seat):
            return replace(game, players=game.players_with(game.player(player), seat))
        case ev.SetDealer(player):
            return replace(game, dealer=player)
        case ev.SetContract():
            return _set_contract(game, event)
        case ev.SetDate(played):
            return replace(game, dated=played)
        case ev.End():
            return replace(game, ended=True)
        case ev.PastResult():
            return _as_past_result(game, event)
        case ev.Correct() | ev.Carry() | ev.SetRules():
            return game  # these reach back, so the fold has allowed for them from the start
        case _:
            assert_never(event)


def _for_a_new_deal(player: Player) -> Player:
    return replace(player, down=False, buys=0, off=0)


def _update(game: Game, id_: int, **changes: Any) -> Game:
    return replace(game, players=game.players_with(replace(game.player(id_), **changes)))


def score_hand(game: Game, hand: ev.Hand | ev.Correct, extras: HandExtras) -> Game:
    """Add a row to the sheet, and pass the deal on. A hand after the finish is shown, but not counted."""
    counted = not game.over
    hand_rules = game.hand_rules
    players = []
    cells = {}
    for player in game.players:
        made, total = player.made, player.total
        if not player.left:
            result = hand.results.get(player.id, _WENT_OUT)
            points = with_extras(result.cost(hand_rules), player.id, extras)
            moves_on = player.id == hand.out if game.must_go_out(player) else result.made
            if counted and not game.has_finished(player):
                total += points
                if moves_on:
                    made = min(made + 1, len(game.rules.contracts))
            cells[player.id] = Cell(game.contract(player).number, result, points, total, moves_on)
        scored = replace(player, made=made, total=total, earlier_buys=player.earlier_buys + player.buys)
        players.append(_for_a_new_deal(scored))

    corrected = isinstance(hand, ev.Correct)
    row = Row(game.hand_number, game.dealer, hand.out, cells, counted, corrected, extras, bool(game.cut))
    game = replace(
        game,
        players=tuple(players),
        dealer=game.player_after(game.dealer).id,
        rows=(*game.rows, row),
        stage=game.stage + 1 if counted else game.stage,
        face_up=None,
        cut=None,
    )
    if counted and _is_at_finish(game):
        return replace(game, finished=True)
    return game


def _is_at_finish(game: Game) -> bool:
    if game.rules.together:
        return game.stage >= len(game.rules.contracts)
    have_finished = [game.has_finished(player) for player in game.contenders]
    if game.rules.winner == "all-finish":
        return all(have_finished)
    return any(have_finished)


def _as_past_result(game: Game, result: ev.PastResult) -> Game:
    players = tuple(
        Player(ev.PlayerId(id_), name, total=total) for id_, (name, total) in enumerate(result.totals)
    )
    named = {caseless(name) for name in result.winners}
    winners = frozenset(player.id for player in players if caseless(player.name) in named)
    return replace(
        game, players=players, dealer=players[0].id, finished=True, is_past_result=True, named_winners=winners
    )


def _apply_ruling(game: Game, ruling: ev.Ruling) -> Game:
    if ruling.face_up:
        game = replace(game, face_up=ruling)
    if ruling.player is None:
        return game
    if ruling.off is not None:
        game = _update(game, ruling.player, off=ruling.off)
    if ruling.not_down:
        game = _update(game, ruling.player, down=False)
    if ruling.buys is not None:
        game = _update(game, ruling.player, buys=ruling.buys)
    return game


def contracts_before(contract: int, rules: Rules) -> int:
    """How many contracts a player is let off by being put on this one. The rules may since have lost it."""
    return min(contract, len(rules.contracts)) - 1


def _set_contract(game: Game, event: ev.SetContract) -> Game:
    """Putting a finisher back on a contract reopens the game."""
    made = contracts_before(event.contract, game.rules)
    if game.rules.together:
        game = replace(game, stage=made)
    else:
        game = _update(game, event.player, made=made)
    return replace(game, finished=game.finished and _is_at_finish(game))


def _leave(game: Game, id_: ev.PlayerId) -> Game:
    """A dealer who leaves passes the deal on. The game finishes if all who stay had already finished."""
    game = _update(game, id_, left=True, placed=False, down=False, buys=0, off=0)
    if game.dealer == id_:
        game = replace(game, dealer=game.player_after(id_).id)
    return replace(game, finished=game.finished or _is_at_finish(game))


def _join(game: Game, event: ev.Join) -> Game:
    """A player who comes back has their old figures, unless the event gives others."""
    player = game.named(event.player)
    if not player:
        event = with_figures(game, event)
        player = Player(game.id_for(event), event.player, start=event.points or 0)
    if event.contract is not None and not game.rules.together:
        player = replace(player, made=contracts_before(event.contract, game.rules))
    if event.points is not None:
        player = replace(player, total=event.points)
    player = replace(player, left=False, placed=True)
    return replace(game, players=game.players_with(player, event.seat))


def newcomer(game: Game) -> ev.Start:
    """Where a late arrival starts by default: the lowest contract in play, and the highest total."""
    lowest = min(game.contract(player).number for player in game.seated)
    highest = max(player.total for player in game.seated)
    return ev.Start(lowest, max(-MAX_POINTS, min(MAX_POINTS, highest)))


def with_figures(game: Game, event: ev.Join) -> ev.Join:
    """Write a newcomer's default figures into the event, so that no later correction changes them."""
    default = newcomer(game)
    if event.contract is None:
        event = replace(event, contract=default.contract)
    if event.points is None:
        event = replace(event, points=default.points)
    return event
