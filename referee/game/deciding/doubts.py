"""Questions about counts that are possible but unlikely. They never refuse."""

from dataclasses import dataclass, replace

from referee.base.english import plural
from referee.cards.card import Card, Cards, in_each_colour
from referee.game.events import Correct, Result
from referee.game.fold import as_played
from referee.game.state import Game, Player
from referee.melds.faults import pack_faults
from referee.rules.counting import can_total
from referee.rules.rule_set import Rules


def unaccounted(game: Game, player: Player, result: Result) -> int:
    """How many cards a player who is not down seems to lack; negative if they have too many."""
    if result.made or result.cards is None:
        return 0
    return game.received(player) + max(player.off, 0) - len(result.cards) - result.missing


def _unless_bought(game: Game, player: Player) -> str:
    """A hand that seems too large may only mean that nobody tapped Buy."""
    allowed = game.rules.buys_in(game.table_contract)
    return "" if isinstance(allowed, int) and player.buys >= allowed else ", unless a buy was not recorded"


def doubts(game: Game, player: Player, result: Result) -> list[str]:
    found = []
    name, contract = player.name, game.contract(player)
    full = game.received(player) + max(player.off, 0) - result.missing
    left = max(full - contract.size, 0)
    cheapest, dearest = min(game.rules.points.values()), max(game.rules.points.values())
    unless = _unless_bought(game, player)
    if player.down and not result.made:
        found.append(f"{name} was marked as down. Was the contract really not made?")
    if result.made and game.rules.at_once(contract):
        found.append(
            f"This contract goes down all at once, so making it means going out. Did {name} make it?"
        )
    elif result.made and not (result.cards or result.points or result.missing):
        found.append(f"With nothing left, {name} would have gone out. Is it really 0?")
    elif (result.points or 0) > full * dearest:
        found.append(
            f"Even {plural(full, 'card')} cannot cost more than {full * dearest}{unless}. "
            f"Is {name}’s total right?"
        )
    elif result.made and (len(result.cards or ()) > left or (result.points or 0) > left * dearest):
        found.append(
            f"After laying this contract, {name} would hold {plural(left, 'card')} at most{unless}. "
            "Was it really made?"
        )
    if result.cards is not None:
        if lacking := unaccounted(game, player, result):
            found.append(
                f"{name} is not down, so should hold {plural(full, 'card')}{unless if lacking < 0 else ''}, "
                f"and you entered {len(result.cards)}. "
                "A mis-tap, or a wrong hand?"
            )
        found += [
            f"{fault.message} A mis-tap in {name}’s cards?"
            for fault in pack_faults(result.cards, game.rules, max(4, len(game.seated)))
        ]
    elif result.points is not None:
        if not result.made and result.points < full * cheapest:
            found.append(
                f"A full hand of {plural(full, 'card')} costs at least {full * cheapest}. "
                f"Did {name} make the contract after all?"
            )
        if not can_total(result.points, game.rules):
            found.append(f"No cards add up to {result.points} with these values. Is {name}’s total right?")
    return found


@dataclass(frozen=True)
class Question:
    short: int = 0  # the player was ruled this many cards short, and may still be
    doubts: tuple[str, ...] = ()
    other_way: bool = False  # "made" the other way round would leave no doubt
    lacking: int = 0
    colourless: Cards = ()  # cards of one rank, whose cost hangs on a colour that was not given


def colourless(result: Result, rules: Rules) -> Cards:
    rank = next((rank for rank in rules.priced_by_colour if Card(rank) in (result.cards or ())), None)
    return tuple(card for card in result.cards or () if rank and card == Card(rank))


def with_reds(cards: Cards, rank: str, reds: int) -> Cards:
    """That many of the colourless cards of this rank are red, and the rest black."""
    red, black = in_each_colour(rank)
    colours = iter([red] * reds)
    return tuple(next(colours, black) if card == Card(rank) else card for card in cards)


def question(game: Game, player: Player, result: Result, asked: bool, sure: bool) -> Question | None:
    """What is still to be asked before a count is taken."""
    if unsure := colourless(result, game.rules):
        return Question(colourless=unsure)
    if player.off < 0 and not result.missing and not asked:
        return Question(short=-player.off)
    if sure or not (found := doubts(game, player, result)):
        return None
    other_way = not doubts(game, player, replace(result, made=not result.made))
    return Question(0, tuple(found), other_way, unaccounted(game, player, result))


def doubts_about(game: Game, correction: Correct) -> list[str]:
    """The same questions for the counts that a correction changes, against the hand as it was played."""
    then, saved = as_played(game, correction.hand), game.rows[correction.hand - 1].hand.results
    found = []
    for id_, result in correction.results.items():
        if result != saved.get(id_):
            player = replace(then.player(id_), name=game.player(id_).name)
            found += doubts(then, player, result)
            if player.off < 0 and not result.missing and (id_ not in saved or saved[id_].missing):
                found.append(f"{player.name} was ruled {-player.off} short. Is nothing missing?")
    return found
