"""What a correction of a saved hand may hold: which extras, for whom, and counts that can be priced."""

from collections.abc import Iterable

from referee.base.errors import RefereeError
from referee.game.deciding.doubts import colourless
from referee.game.events import Claim, PlayerId, Result
from referee.game.state import Game, Row
from referee.rules.additions import EXACT_CUT, Extra
from referee.rules.rule_set import Rules


def extras_open_to(row: Row, game: Game) -> list[Extra]:
    """The extras that this hand can be given: those in the rules, and any that it already has.

    Those that came by themselves follow whoever went out, so are not offered. A hand whose cut bonus was
    given as an adjustment cannot have it again as an extra.
    """
    saved = game.roster.hands[row.number - 1]
    extras = [extra for extra in saved.on_offer(game.rules).values() if extra not in saved.always]
    if row.cut_apart:
        return [extra for extra in extras if extra.name != EXACT_CUT]
    return extras


def verify_extra(extra: Extra, out: PlayerId | None) -> None:
    """Refuse an extra for going out, in a hand where nobody did."""
    if extra.who == "out" and out is None:
        raise RefereeError(f"Nobody went out, so nobody can have “{extra.name}”. Untick it.")


def claims_to(extra: Extra, out: PlayerId | None, named: Iterable[PlayerId]) -> set[Claim]:
    """Who has an extra that was given: the players `named`, unless it is for whoever went out."""
    verify_extra(extra, out)
    holders = [out] if extra.who == "out" and out is not None else named
    return {Claim(player, extra.name) for player in holders}


def verify_colours(result: Result, saved: Result | None, rules: Rules) -> None:
    """Refuse a count with a card whose cost depends on a colour that was not given.

    A count that is as it was `saved` stands, since the rules may have come to price colours after it.
    """
    if result == saved:
        return
    if cards := colourless(result, rules):
        raise RefereeError(f"Is the {cards[0].name} red or black? Erase it, and tap the right key.")
