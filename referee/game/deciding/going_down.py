"""Whether a player went down, in the cases where their count leaves no doubt.

Nobody should be asked what the app already knows: in Dummy Rummy, 35 points cannot be a full hand, and
whoever holds thirteen cards did not go down. But it never guesses, so it allows for buys that nobody tapped.
"""

from typing import NamedTuple

from referee.base.limits import MAX_POINTS
from referee.game.events import Result
from referee.game.state import Game, Player

_BEYOND_ANY_COUNT = MAX_POINTS + 1


class Bounds(NamedTuple):
    """The figures that settle it. Between the two, the table must say."""

    down_up_to: int
    not_down_from: int


class Certainty(NamedTuple):
    cards: Bounds  # for the number of cards left
    total: Bounds  # for their points


def certainty(game: Game, player: Player, missing: int = 0) -> Certainty:
    """Which counts settle whether this player went down, if their hand lacks so many cards."""
    contract = game.contract(player)
    if player.down:
        always = Bounds(_BEYOND_ANY_COUNT, _BEYOND_ANY_COUNT)
        return Certainty(always, always)
    if game.rules.at_once(contract):  # going down would have been going out
        never = Bounds(-1, 0)
        return Certainty(never, never)

    values = game.hand_rules.card_values.values()
    cheapest, dearest = min(values), max(values)
    smallest_full_hand = game.received(player) - max(missing, -player.off)
    most_left = max(game.received(player) + max(player.off, 0) - missing - contract.size, 0)
    cards_if_down = min(most_left, smallest_full_hand - 1)
    points_if_down = min(most_left * dearest, smallest_full_hand * cheapest - 1)

    allowed = game.most_buys(player)
    if allowed is None:  # with no limit on buys, a hand of any size may have gone down
        return Certainty(Bounds(cards_if_down, _BEYOND_ANY_COUNT), Bounds(points_if_down, _BEYOND_ANY_COUNT))
    untapped_buys = max(allowed - player.buys, 0)
    most_left += untapped_buys * game.cards_a_buy
    return Certainty(Bounds(cards_if_down, most_left + 1), Bounds(points_if_down, most_left * dearest + 1))


def went_down(game: Game, player: Player, count: Result) -> bool | None:
    """Whether a player with this count went down, or None if it could be either. `count.made` is ignored."""
    certain = certainty(game, player, count.missing)
    if count.cards is None:
        figure, bounds = count.points or 0, certain.total
    else:
        figure, bounds = len(count.cards), certain.cards
    if figure <= bounds.down_up_to:
        return True
    if figure >= bounds.not_down_from:
        return False
    return None
