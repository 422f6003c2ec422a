"""What the game in play has to say about laying down: whether the cards can be the player's hand.

The melds themselves are judged in `melds`, which cannot know how many cards anybody holds.
"""

from dataclasses import dataclass
from math import ceil

from referee.game.state import Game, Player


@dataclass(frozen=True)
class Miscount:
    """The cards that were entered are more than the hand holds, or too few for a contract that takes all."""

    entered: int
    held: int  # after the draw
    untapped_buys: int = 0  # how many buys that nobody tapped would explain it, if any number could
    is_down: bool = False  # the contract is on the table, so `held` is only the most that can be left
    fits_fewer_buys: bool = False  # a mistaken tap on Buy would explain it

    @property
    def is_too_many(self) -> bool:
        return self.entered > self.held


def held_after_the_draw(game: Game, player: Player) -> int:
    """The cards in their hand when they lay down, with any that a ruling found to be extra or missing."""
    return game.received(player) + player.off + 1


def find_miscount(game: Game, player: Player, entered: int) -> Miscount | None:
    """Why the player cannot be laying down from this many cards, or None if they can."""
    if game.over:
        return None
    held = held_after_the_draw(game, player)
    if entered > held:
        return Miscount(entered, held, _buys_that_explain(game, player, entered - held))
    if entered < held and game.rules.at_once(game.contract(player)):
        return Miscount(entered, held, fits_fewer_buys=fits_fewer_buys(game, player, held - entered))
    return None


def find_miscount_once_down(game: Game, player: Player, entered: int) -> Miscount | None:
    """Why the player cannot have this many cards left for extra melds, or None if they can."""
    most = max(held_after_the_draw(game, player) - game.contract(player).size, 0)
    if game.over or entered <= most:
        return None
    return Miscount(entered, most, _buys_that_explain(game, player, entered - most), is_down=True)


def _buys_that_explain(game: Game, player: Player, extra: int) -> int:
    """The fewest buys that would give the player these extra cards, or 0 if the rules allow no such buys."""
    if extra % game.cards_a_buy and game.rules.at_once(game.contract(player)):
        return 0
    buys = ceil(extra / game.cards_a_buy)
    left = game.buys_left(player)
    if left is not None and buys > left:
        return 0
    return buys


def must_keep_a_discard(game: Game, player: Player, melded: int) -> bool:
    """Would laying this many cards empty their hand, where nobody may go out without a discard?"""
    if game.rules.final_discard != "required" or game.rules.at_once(game.contract(player)):
        return False
    return melded == held_after_the_draw(game, player)


def fits_fewer_buys(game: Game, player: Player, lacking: int) -> bool:
    """Would the hand lack just so many cards, if some of the buys that were tapped had not been made?"""
    buys, left_over = divmod(lacking, game.cards_a_buy)
    return 0 < buys <= player.buys and not left_over
