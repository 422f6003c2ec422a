"""A hand that has ended but is not yet saved: who went out, and the counts so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from referee.game import events as ev
from referee.game.extras import HandExtras, claims_in, extras_in_new_hand, on_offer, with_extras
from referee.game.state import Game, Player
from referee.rules.additions import EXACT_CUT, Extra


@dataclass(frozen=True)
class Out:
    """The hand has ended, with this player out or with nobody."""

    tag = "out"

    player: ev.PlayerId | None


@dataclass(frozen=True)
class Count:
    """A player's cards are counted."""

    tag = "count"

    player: ev.PlayerId
    result: ev.Result


@dataclass(frozen=True)
class Give:
    """An extra is given to a player, or taken back."""

    tag = "give"

    player: ev.PlayerId
    name: str
    taken_back: bool = False


@dataclass(frozen=True)
class Cancel:
    """The hand had not ended after all, so its counts are dropped."""

    tag = "cancel"


Step = Out | Count | Give | Cancel


@dataclass(frozen=True)
class Draft:
    """What the steps taken so far add up to."""

    out: ev.PlayerId | None
    counts: ev.Results = field(default_factory=dict)
    ruled_on: frozenset[ev.PlayerId] = (
        frozenset()
    )  # players with a ruling since their count, who must redo it
    claims: frozenset[ev.Claim] = frozenset()

    def counters(self, game: Game) -> list[Player]:
        """The players who have cards to count."""
        return [player for player in game.seated if player.id != self.out]

    def uncounted(self, game: Game) -> list[Player]:
        settled = self.counts.keys() - self.ruled_on
        return [player for player in self.counters(game) if player.id not in settled]

    def offer(self, game: Game) -> list[Extra]:
        """The extras that the table can give in this hand, which are not those that come by themselves."""
        extras = [extra for extra in on_offer(game.rules).values() if not extra.always]
        if self.out is None:
            extras = [extra for extra in extras if extra.who == "anyone"]
        if game.cut:  # the bonus has been given already, as an adjustment
            extras = [extra for extra in extras if extra.name != EXACT_CUT]
        return extras

    def extras(self, game: Game) -> HandExtras:
        """The extras that the players have.

        A claim lapses if the rules have dropped its extra, or if someone else went out after all.
        """
        offer = {extra.name: extra for extra in self.offer(game)}
        standing = [
            claim
            for claim in self.claims
            if claim.name in offer and (offer[claim.name].who == "anyone" or claim.player == self.out)
        ]
        return extras_in_new_hand(self.out, standing, game.rules)

    def points(self, game: Game, player: Player) -> int:
        count = 0 if player.id == self.out else self.counts[player.id].cost(game.hand_rules)
        return with_extras(count, player.id, self.extras(game))

    def hand(self, game: Game) -> ev.Hand:
        """The event that saves this draft. Everyone must have been counted."""
        results = {player.id: self.counts[player.id] for player in self.counters(game)}
        return ev.Hand(self.out, results, claims_in(self.extras(game)))


def closes_draft(change: object) -> bool:
    """Whether this event or step drops the counts that have not been saved."""
    if isinstance(change, ev.Event):
        return change.closes_draft
    return isinstance(change, Cancel)


def withdraws_count(change: object, player: ev.PlayerId) -> bool:
    """Whether this is a ruling after which the player must count again."""
    if not isinstance(change, ev.Ruling):
        return False
    return change.player == player and not (change.overruled or change.keeps_count)


def draft_from(changes: Iterable[object]) -> Draft | None:
    """Add up what was done since the last draft closed."""
    draft = None
    for change in changes:
        if draft:
            draft = _with_change(draft, change)
        elif isinstance(change, Out):
            draft = Draft(change.player)
    return draft


def _with_change(draft: Draft, change: object) -> Draft:
    match change:
        case Out(player):
            return replace(draft, out=player)
        case Count(player, result):
            return replace(draft, counts={**draft.counts, player: result}, ruled_on=draft.ruled_on - {player})
        case Give(player, name, taken_back=True):
            return replace(draft, claims=draft.claims - {ev.Claim(player, name)})
        case Give(player, name):
            return replace(draft, claims=draft.claims | {ev.Claim(player, name)})
        case ev.Ruling(player=player) if player is not None and withdraws_count(change, player):
            return replace(draft, ruled_on=draft.ruled_on | {player})
    return draft
