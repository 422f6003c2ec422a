"""What happened in a game, in words.

A new event needs a case in `tell`, which mypy asks for, and nothing else in this package. It then appears in
the log and on the table screen and, if it `is_remarked`, among the remarks on the sheet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from referee.base.dates import day_words, local_day
from referee.base.english import figure, listing, plural, signed
from referee.game import events as ev
from referee.game.roster import Roster, history
from referee.game.state import Game
from referee.wording.of_games import hand_words
from referee.wording.of_revisions import penalty_words, what_differs
from referee.wording.of_rule_changes import differences
from referee.wording.of_rules import joined_phrases

# These replace a name or the rules, so they are told against the roster as it was before them.
_REPLACING = ev.Rename | ev.SetRules


def tell(game: Game | Roster, event: ev.Event) -> str:
    """What happened, in a line with no full stop.

    For a hand, a new name or new rules, `game` must be the roster from before the event.
    """

    def name(player: ev.PlayerId) -> str:
        return game.player(player).name

    match event:
        case ev.Hand():
            return hand_words(game, event, game.stage)
        case ev.Correct():
            return f"Hand {event.hand} was corrected{_because(event.reason)}"
        case ev.Redeal():
            return f"New deal{_because(event.reason)}{_citation(event.clauses)}"
        case ev.Ruling():
            ruling = event.reason.rstrip(".") + _citation(event.clauses)
            return f"Overruled: {ruling}" if event.overruled else ruling
        case ev.Fixed():
            if event.player is None:
                return "The face-up cards have left the stock"
            return f"{name(event.player)}’s hand is right again"
        case ev.Down():
            return f"{name(event.player)} is down"
        case ev.Buy():
            return f"{name(event.player)} bought a discard"
        case ev.Adjust(cut=True):
            return f"{name(event.player)} gets {signed(event.points)} for an exact cut"
        case ev.Adjust():
            return f"{name(event.player)} gets a {penalty_words(event.points)}{_because(event.reason)}"
        case ev.Join():
            return f"{event.player} sat down to play"
        case ev.Leave():
            return f"{name(event.player)} left the game"
        case ev.Rename():
            return f"{name(event.player)} was renamed {event.name}"
        case ev.Carry():
            return f"{name(event.player)}’s starting total was corrected to {figure(event.points)}"
        case ev.Move():
            return f"{name(event.player)} moved to seat {event.seat}"
        case ev.SetDealer():
            return f"The deal was given to {name(event.player)}"
        case ev.SetContract():
            who = "The table" if game.rules.together else name(event.player)
            return f"{who} was put on contract {event.contract}"
        case ev.SetRules():
            changes = joined_phrases(differences(game.rules, event.rules))
            return f"The rules were changed{_because(changes)}"
        case ev.SetDate():
            return f"The game’s date was set to {day_words(local_day(event.played))}"
        case ev.End():
            return "The game was ended early"
        case ev.PastResult():
            totals = ", ".join(f"{player} {figure(total)}" for player, total in event.totals)
            won = f", won by {listing(event.winners)}" if event.winners else ""
            return f"The result was entered as {totals}{won}"
        case _:
            assert_never(event)


def _because(reason: str) -> str:
    return f": {reason.rstrip('.')}" if reason else ""


def _citation(clauses: tuple[str, ...]) -> str:
    noun = "law" if len(clauses) == 1 else "laws"
    return f" ({noun} {', '.join(clauses)})" if clauses else ""


def latest(game: Game, count: int = 1) -> str:
    """What the newest `count` events did, for the table screen."""
    event = game.events[-1]
    if count > 1 or isinstance(event, _REPLACING):
        newest = list(history(game.setup, game.events))[-count:]
        return ". ".join(tell(before, event) for before, event in newest)

    if isinstance(event, ev.Hand):
        return f"Hand {len(game.rows)} was the last" if game.over else f"Hand {len(game.rows)} saved"
    if isinstance(event, ev.Buy):
        buys = f"{game.player(event.player).name} buys: take the discard"
        extra_cards = game.rules.buy_cards_in(game.table_contract)
        if extra_cards:
            return f"{buys} and {plural(extra_cards, 'card')} from the stock"
        return f"{buys}, and no other card"
    return tell(game, event)


def when(game: Game, hand: int) -> str:
    """Date something by its hand: "Hand 3", or "After hand 12" if the game ended before that hand began."""
    saved = len(game.rows)
    if game.over and 0 < saved < hand:
        return f"After hand {saved}"
    return f"Hand {hand}"


def hand_of(event: object, hand_in_play: int) -> int:
    """The hand to date something by. A ruling may be about a hand that has already been saved."""
    if isinstance(event, ev.Ruling) and event.hand:
        return event.hand
    return hand_in_play


@dataclass(frozen=True)
class Remark:
    """A line under the score sheet."""

    when: str
    text: str


def remarks(game: Game) -> Iterator[Remark]:
    """The remarks for the evening's sheet: its rulings, corrections and other changes, in order."""
    for index, (before, event) in enumerate(history(game.setup, game.events)):
        if isinstance(event, ev.Correct):
            changes = what_differs(game, before.hands[event.hand - 1].event, event)
            yield Remark(when(game, event.hand), f"Corrected{_because(event.reason)}. {changes}")
        elif event.is_remarked:
            # Other remarks use the players' latest names, as the columns of the sheet do.
            text = tell(before if isinstance(event, _REPLACING) else game, event) + "."
            if index in game.set_aside:
                text += " This came after the finish, and is not counted."
            yield Remark(when(game, hand_of(event, before.hand_number)), text)
