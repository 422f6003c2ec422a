"""Answers from the game in play, by name. There is a function for each point of topics/this_game.toml."""

from collections.abc import Callable, Iterable

from referee.base.english import ORDINALS, figure, listing, plural
from referee.game.state import Game, Player, Row
from referee.questions.match import Match
from referee.questions.points import THIS_GAME, Point, topics
from referee.questions.question import Question
from referee.wording import of_games, of_rules, of_table
from referee.wording.of_games import names

_NOTHING_SCORED = "No hand has been scored yet, so everyone is level."


def match_for_game(point: Point, question: Question, game: Game) -> Match:
    name = point.id.removeprefix(f"{THIS_GAME}.")
    if name == "winner" and question.hand_number:
        name = "past-hand"  # "who won round 3" asks who went out in it
    title = topics()[THIS_GAME].title
    if name in _OF_A_PAST_HAND:
        return Match(THIS_GAME, title, _about_a_past_hand(_OF_A_PAST_HAND[name], game, question))
    if name in _OF_THE_ORDER:
        text = _OF_THE_ORDER[name](game, question) if game.scored else _NOTHING_SCORED
        return Match(THIS_GAME, title, text)
    if game.over:
        return Match(THIS_GAME, title, f"The game is over{of_games.after_hands(game.hands)}.")

    is_one_contract = name == "contract" and len(question.players) == 1
    contract = game.contract(question.players[0]) if is_one_contract else None
    return Match(THIS_GAME, title, _OF_THIS_HAND[name](game, question), contract=contract)


def _is_or_are(players: list[Player]) -> str:
    return f"{names(players)} {'are' if len(players) > 1 else 'is'}"


def _has_or_have(players: list[Player]) -> str:
    return f"{names(players)} {'have' if len(players) > 1 else 'has'}"


def _sentence(clauses: Iterable[str]) -> str:
    return f"{'; '.join(clauses)}."


# Places and totals


def _figures(game: Game, player: Player) -> str:
    """What decides a player's place, such as "4 contracts made and 305 points"."""
    points = plural(player.total, "point")
    if game.rules.points_decide:
        return points
    return f"{plural(player.made, 'contract')} made and {points}"


def _leader(game: Game, question: Question) -> str:
    return f"{of_games.headline(game)}, with {_figures(game, game.leaders[0])}. {of_games.why(game)}"


def _if_it_ended(game: Game, question: Question) -> str:
    if game.over:
        return _leader(game, question)
    wins = "share the win" if len(game.leaders) > 1 else "win"
    figures = _figures(game, game.leaders[0])
    return f"{names(game.leaders)} would {wins} if the game ended now, with {figures}."


def _place_words(game: Game, player: Player) -> str:
    if player.id not in game.places:
        return f"{player.name} has no place, and {plural(player.total, 'point')}"
    place = game.places[player.id]
    shared = "joint " if list(game.places.values()).count(place) > 1 else ""
    return f"{player.name} is {shared}{ORDINALS[place]}, with {_figures(game, player)}"


def _standings(game: Game, question: Question) -> str:
    return _sentence(_place_words(game, player) for player in game.ranked)


def _place(game: Game, question: Question) -> str:
    in_that_place = [player for player in game.contenders if game.places[player.id] == question.place]
    return _sentence(
        _place_words(game, player) for player in question.players or in_that_place or game.ranked
    )


def _last_place(game: Game, question: Question) -> str:
    last = [player for player in game.contenders if game.places[player.id] == max(game.places.values())]
    if last == game.leaders:
        return _leader(game, question)
    return f"{_is_or_are(last)} last, with {_figures(game, last[0])}."


def _total(game: Game, question: Question) -> str:
    players = question.players or game.ranked
    return f"{listing(f'{player.name} has ' + plural(player.total, 'point') for player in players)}."


def _fewest_points(game: Game, question: Question) -> str:
    return _holders_of(min(player.total for player in game.contenders), "fewest", game)


def _most_points(game: Game, question: Question) -> str:
    return _holders_of(max(player.total for player in game.contenders), "most", game)


def _holders_of(total: int, superlative: str, game: Game) -> str:
    holders = [player for player in game.contenders if player.total == total]
    return f"{_has_or_have(holders)} the {superlative} points, with {figure(total)}."


def _gap(game: Game, question: Question) -> str:
    """The gap between two players. If fewer are named, the best of the rest make up the pair."""
    others = [player for player in game.ranked if player not in question.players]
    ahead, behind = sorted([*question.players, *others][:2], key=game.ranked.index)
    contracts = 0 if game.rules.points_decide else ahead.made - behind.made
    points = behind.total - ahead.total
    if contracts < 0 or (points < 0 and not contracts):  # the better of the two has left, so has no place
        ahead, behind, contracts, points = behind, ahead, -contracts, -points

    if not contracts and not points:
        return f"{ahead.name} and {behind.name} are level, with {_figures(game, ahead)}."
    if points < 0:
        more = plural(-points, "more point")
        return f"{ahead.name} is {plural(contracts, 'contract')} ahead of {behind.name}, despite {more}."
    gaps = [plural(gap, unit) for gap, unit in ((contracts, "contract"), (points, "point")) if gap]
    return f"{ahead.name} is {listing(gaps)} ahead of {behind.name}."


def _contracts_made(game: Game, question: Question) -> str:
    count = len(game.rules.contracts)
    if game.rules.together and not (question.players and game.rules.going_down_matters):
        return f"The table has played {game.stage} of the {count} hands, with {count - game.stage} to go."

    clauses = []
    for player in question.players or sorted(game.seated, key=lambda player: -player.made):
        to_go = count - (game.stage if game.rules.together else player.made)
        clauses.append(f"{player.name} has made {player.made} of {count} contracts, with {to_go} to go")
    return _sentence(clauses)


def _times_out(game: Game, question: Question) -> str:
    outs = [row.out for row in game.rows if row.counted]
    clauses = []
    for player in question.players or sorted(game.seated, key=lambda player: -outs.count(player.id)):
        times = outs.count(player.id)
        words = {0: "not gone out", 1: "gone out once"}.get(times, f"gone out {times} times")
        clauses.append(f"{player.name} has {words}")
    return _sentence(clauses)


def _worst_hand(game: Game, question: Question) -> str:
    hands = [
        (row.cells[player.id].points, row.number, player.name)
        for player in question.players or game.players
        for row in game.rows
        if player.id in row.cells
    ]
    if not hands:
        return "No hand has been scored here yet."
    points, number, name = max(hands)
    if len(question.players) == 1:
        return f"{name}’s worst hand was hand {number}, with {plural(points, 'point')}."
    return f"The worst single hand was {name}’s {plural(points, 'point')}, in hand {number}."


# The hand in play


def _contract(game: Game, question: Question) -> str:
    players = list(question.players or game.seated)
    numbers = dict.fromkeys(game.contract(player).number for player in players)
    clauses = []
    for number in numbers:
        on_it = [player for player in players if game.contract(player).number == number]
        who = "Everyone is" if on_it == game.seated else _is_or_are(on_it)
        words = of_rules.contract_words(game.rules.contracts[number - 1], game.rules)
        clauses.append(f"{who} on contract {number}: {words}")
    finished = [player for player in players if game.has_finished(player)]
    if finished:
        clauses.append(f"{_has_or_have(finished)} already finished")
    return _sentence(clauses)


def _next_contract(game: Game, question: Question) -> str:
    def next_for(player: Player, whose: str) -> str:
        number = game.contract(player).number
        if number == len(game.rules.contracts):
            return f"{whose} present contract, number {number}, is the last"
        words = of_rules.contract_words(game.rules.contracts[number], game.rules)
        return f"{whose} next contract is number {number + 1}: {words}"

    if game.rules.together:
        return f"{next_for(game.seated[0], 'The')}."
    return _sentence(next_for(player, f"{player.name}’s") for player in question.players or game.seated)


def _dealer(game: Game, question: Question) -> str:
    dealer, starter = game.player(game.dealer), game.player_after(game.dealer)
    return f"{dealer.name} deals hand {game.hand_number}, and {starter.name} goes first."


def _next_dealer(game: Game, question: Question) -> str:
    dealer, following = game.player(game.dealer), game.player_after(game.dealer)
    return f"{dealer.name} deals hand {game.hand_number}, and {following.name} deals the one after."


def _starter(game: Game, question: Question) -> str:
    dealer, starter = game.player(game.dealer), game.player_after(game.dealer)
    return f"{starter.name} goes first in hand {game.hand_number}, because {dealer.name} deals."


def _hand_number(game: Game, question: Question) -> str:
    if not game.rows:
        return "This is hand 1."
    return f"This is hand {game.hand_number}, after {plural(len(game.rows), 'hand')} played."


def _who_is_down(game: Game, question: Question) -> str:
    down = [player for player in game.seated if player.down]
    return f"{_is_or_are(down) if down else 'Nobody is'} marked as down in this hand."


def _buys_left(game: Game, question: Question) -> str:
    if not game.rules.buys_in(game.table_contract):
        return "There is no buying in this hand." if game.rules.buying else "These rules have no buying."
    return _sentence([_buys_of(game, player) for player in question.players or game.seated])


def _buys_of(game: Game, player: Player) -> str:
    if game.is_past_buying(player):
        return f"{player.name} is down, so may not buy"
    left = "no limit on buys" if game.buys_left(player) is None else of_table.buys(game, player).lower()
    return f"{player.name} has {left}, and has had {player.buys or 'none'} in this hand"


def _hand_size(game: Game, question: Question) -> str:
    players = question.players or game.seated
    clauses = []
    for size in sorted({game.received(player) for player in players}):
        alike = [player for player in players if game.received(player) == size]
        after = f" after {plural(alike[0].buys, 'buy')}" if alike[0].buys else ""
        clauses.append(f"{names(alike)} should have {plural(size, 'card')}{after}")
    if game.rules.buys_in(game.table_contract):
        clauses.append(f"add {game.cards_a_buy} for each buy that nobody tapped")
    return f"{_sentence(clauses)} That is between turns, and counts any cards that have been laid down."


# A hand that has been scored


def _about_a_past_hand(words: Callable[[Game, Row, Question], str], game: Game, question: Question) -> str:
    if not game.rows:
        return "No hand has been scored yet."
    number = question.hand_number or len(game.rows)
    if number > len(game.rows):
        return f"Hand {number} has not been scored: the latest is hand {len(game.rows)}."
    return words(game, game.rows[number - 1], question)


def _scores(game: Game, row: Row, players: Iterable[Player]) -> str:
    """What those of the players who were in the hand scored, highest first."""
    present = [player for player in players if player.id in row.cells]
    present.sort(key=lambda player: -row.cells[player.id].points)
    return listing(f"{player.name} scored {figure(row.cells[player.id].points)}" for player in present)


def _past_hand(game: Game, row: Row, question: Question) -> str:
    others = [player for player in game.players if player.id != row.out]
    went_out = f"{of_games.went_out(game, row.out)} in hand {row.number}: {_scores(game, row, others)}."
    return f"{went_out} {_who_moved_on(game, row, question)}"


def _past_points(game: Game, row: Row, question: Question) -> str:
    players = [player for player in question.players or game.players if player.id in row.cells]
    if not players:
        return f"{names(list(question.players))} did not play hand {row.number}."
    totals = listing(f"{player.name} had {figure(row.cells[player.id].total)}" for player in players)
    return f"In hand {row.number}, {_scores(game, row, players)}. After it, {totals} in all."


def _past_dealer(game: Game, row: Row, question: Question) -> str:
    return f"{game.player(row.dealer).name} dealt hand {row.number}."


def _who_moved_on(game: Game, row: Row, question: Question) -> str:
    if not game.rules.going_down_matters:
        return f"Everyone moved on after hand {row.number}."
    present = [player for player in game.players if player.id in row.cells]
    made = [player for player in present if row.cells[player.id].moves_on]
    missed = [player for player in present if player not in made]
    if not made or not missed:
        return f"In hand {row.number}, {'everyone' if made else 'nobody'} made their contract."
    again = "" if game.rules.together else ", so had to repeat it"
    return f"In hand {row.number}, {names(made)} made their contract, and {names(missed)} did not{again}."


_OF_THE_ORDER = {
    "leader": _leader,
    "if-it-ended": _if_it_ended,
    "winner": _if_it_ended,
    "standings": _standings,
    "total": _total,
    "fewest-points": _fewest_points,
    "most-points": _most_points,
    "place": _place,
    "last-place": _last_place,
    "gap": _gap,
    "contracts-made": _contracts_made,
    "times-out": _times_out,
    "worst-hand": _worst_hand,
}
_OF_THIS_HAND = {
    "contract": _contract,
    "next-contract": _next_contract,
    "dealer": _dealer,
    "next-dealer": _next_dealer,
    "starter": _starter,
    "hand-number": _hand_number,
    "who-is-down": _who_is_down,
    "buys-left": _buys_left,
    "hand-size": _hand_size,
}
_OF_A_PAST_HAND = {
    "past-hand": _past_hand,
    "past-points": _past_points,
    "past-dealer": _past_dealer,
    "who-moved-on": _who_moved_on,
}
