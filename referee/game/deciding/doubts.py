"""Questions about a count that is possible but unlikely, such as a full hand that costs 10 points.

A doubt never refuses a count. The table is asked, and if it says that the count is right, the count is taken.
"""

from dataclasses import dataclass, replace

from referee.base.english import plural
from referee.cards.card import Card, Cards, in_each_colour
from referee.game.deciding.going_down import went_down
from referee.game.deciding.laying_down import fits_fewer_buys
from referee.game.events import Correct, Result
from referee.game.fold import as_played
from referee.game.state import Game, Player
from referee.melds.faults import pack_faults
from referee.rules.counting import can_total
from referee.rules.rule_set import Rules

_MOST_LIKELY_LACKING = 2  # cards; a hand that is shorter still was far more likely laid down


@dataclass(frozen=True)
class Question:
    """What to ask about a count. It has `colourless`, or `short`, or else `doubts` and the two after it."""

    colourless: Cards = ()  # cards of one rank, whose cost depends on a colour that was not given
    short: int = 0  # the player was ruled this many cards short, and may still be
    doubts: tuple[str, ...] = ()
    other_way: bool = False  # "made" the other way round would leave no doubt
    lacking: int = 0  # cards that the hand seems to lack, or if negative to have too many


def question(game: Game, player: Player, result: Result, asked: bool, sure: bool) -> Question | None:
    """The next thing to ask before this count is taken, if there is one.

    `asked` means that the table has answered about missing cards, and `sure` that it stands by the count.
    """
    if cards := colourless(result, game.hand_rules):
        return Question(colourless=cards)
    if player.off < 0 and not result.missing and not asked:
        return Question(short=-player.off)
    if sure:
        return None
    found = doubts(game, player, result)
    if not found:
        return None
    return Question(
        doubts=tuple(found),
        other_way=not doubts(game, player, replace(result, made=not result.made)),
        lacking=_cards_lacking(game, player, result),
    )


def doubts(game: Game, player: Player, result: Result) -> list[str]:
    """A question for each thing that is odd about this count."""
    found = []
    if player.down and not result.made:
        found.append(f"{player.name} was marked as down. Was that a mistake?")
    if doubt := _doubt_about_what_is_left(game, player, result):
        found.append(doubt)
    if result.cards is not None:
        found += _doubts_about_cards(game, player, result, result.cards)
    elif result.points is not None:
        found += _doubts_about_total(game, player, result, result.points)
    return found


def doubts_about_correction(game: Game, correction: Correct) -> list[str]:
    """The doubts about each count that a correction changes, judged by the hand as it was played."""
    then = as_played(game, correction.hand)
    saved = game.rows[correction.hand - 1].hand.results
    found = []
    for player_id, result in correction.results.items():
        old = saved.get(player_id)
        if result == old:
            continue
        # The player may have been renamed since, and the table knows them by the new name.
        player = replace(then.player(player_id), name=game.player(player_id).name)
        found += doubts(then, player, result)
        was_found_whole = old is not None and not old.missing
        if player.off < 0 and not result.missing and not was_found_whole:
            found.append(f"{player.name} was ruled {-player.off} short. Is nothing missing?")
    return found


def colourless(result: Result, rules: Rules) -> Cards:
    """The cards that cannot be priced until their colour is given. Only the first such rank is returned."""
    for rank in rules.priced_by_colour:
        cards = tuple(card for card in result.cards or () if card == Card(rank))
        if cards:
            return cards
    return ()


def with_reds(cards: Cards, rank: str, reds: int) -> Cards:
    """The same cards, with the first `reds` colourless cards of this rank made red, and the rest black."""
    red, black = in_each_colour(rank)
    colours = iter([red] * reds)
    return tuple(next(colours, black) if card == Card(rank) else card for card in cards)


def _doubt_about_what_is_left(game: Game, player: Player, result: Result) -> str | None:
    """Is it nothing, or more than the player could hold?"""
    name = player.name
    contract = game.contract(player)
    if result.made and game.rules.at_once(contract):
        return f"This contract goes down all at once, so going down means going out. Did {name} go down?"
    if result.made and not (result.cards or result.points or result.missing):
        return f"With nothing left, {name} would have gone out. Is it really 0?"

    full = _full_hand(game, player, result)
    dearest = max(game.hand_rules.card_values.values())
    points = result.points or 0
    unless = _unless_bought(game, player)
    if points > full * dearest:
        return (
            f"Even {plural(full, 'card')} cannot cost more than {full * dearest}{unless}. "
            f"Is {name}’s total right?"
        )
    left = max(full - contract.size, 0)
    if result.made and (len(result.cards or ()) > left or points > left * dearest):
        would_hold = f"{name} would hold {plural(left, 'card')} at most{unless}"
        asked = "Is the count right?" if player.down else f"Did {name} really go down?"
        return f"After laying this contract, {would_hold}. {asked}"
    return None


def _doubts_about_cards(game: Game, player: Player, result: Result, cards: Cards) -> list[str]:
    found = []
    if _cards_lacking(game, player, result):
        found.append(_doubt_about_size(game, player, result, len(cards)))
    for fault in pack_faults(cards, game.rules, max(4, len(game.seated))):
        found.append(f"{fault.message} A mis-tap in {player.name}’s cards?")
    return found


def _doubt_about_size(game: Game, player: Player, result: Result, entered: int) -> str:
    """Why might a player who is not down have entered more or fewer cards than a full hand?"""
    full = _full_hand(game, player, result)
    buys, left_over = divmod(entered - full, game.cards_a_buy)
    allowed = game.most_buys(player)
    if buys > 0 and not left_over and (allowed is None or player.buys + buys <= allowed):
        untapped = f"{plural(buys, 'buy')} that nobody tapped"
        return f"To hold {entered} cards, {player.name} must have made {untapped}. Is that right?"

    who = f"{player.name} is not down, so"
    if _may_be_down(game, player, result):
        who = f"Without going down, {player.name}"
    unless = _unless_bought(game, player) if entered > full else ""
    should_hold = f"{who} should hold {plural(full, 'card')}{unless}"
    if fits_fewer_buys(game, player, full - entered):
        return f"{should_hold}, and you entered {entered}. If Buy was tapped by mistake, the count is right."
    return f"{should_hold}, and you entered {entered}. A mis-tap, or a wrong hand?"


def _doubts_about_total(game: Game, player: Player, result: Result, points: int) -> list[str]:
    found = []
    full = _full_hand(game, player, result)
    least = full * min(game.hand_rules.card_values.values())
    if not result.made and points < least and not _may_be_down(game, player, result):
        too_little = f"A full hand of {plural(full, 'card')} costs at least {least}"
        if game.rules.going_down_matters:
            found.append(f"{too_little}. Did {player.name} go down after all?")
        else:  # nobody has been asked about going down, so there is no answer to take back
            found.append(f"{too_little}. Is {player.name}’s total right?")
    if not can_total(points, game.hand_rules):
        found.append(f"No cards add up to {points} with these values. Is {player.name}’s total right?")
    return found


def _full_hand(game: Game, player: Player, result: Result) -> int:
    """How many cards the player would hold if they had laid none down."""
    return game.received(player) + max(player.off, 0) - result.missing


def _cards_lacking(game: Game, player: Player, result: Result) -> int:
    """How many cards a player who is not down seems to lack. It is negative if they have too many."""
    if result.made or result.cards is None:
        return 0
    lacking = _full_hand(game, player, result) - len(result.cards)
    if lacking > _MOST_LIKELY_LACKING and _may_be_down(game, player, result):
        return 0
    return lacking


def _may_be_down(game: Game, player: Player, result: Result) -> bool:
    """Could they have gone down, after a buy that nobody tapped, at a table that is never asked?"""
    return not game.rules.going_down_matters and went_down(game, player, result) is None


def _unless_bought(game: Game, player: Player) -> str:
    """The proviso for a hand that seems too large, which may only mean that nobody tapped Buy."""
    allowed = game.most_buys(player)
    if allowed is not None and player.buys >= allowed:
        return ""
    return ", unless a buy was not recorded"
