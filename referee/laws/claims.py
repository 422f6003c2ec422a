"""Who gets a discard that several players want, under laws 7.3 and 7.4."""

from dataclasses import dataclass

from referee.laws.facts import Facts, PlayerFacts


@dataclass(frozen=True)
class Claims:
    facts: Facts
    in_turn: PlayerFacts
    claimants: tuple[PlayerFacts, ...]

    @property
    def order(self) -> tuple[PlayerFacts, ...]:
        """Everyone in the order of their call, which begins with the player in turn."""
        at = self.facts.players.index(self.in_turn)
        return self.facts.players[at:] + self.facts.players[:at]

    def bar(self, player: PlayerFacts) -> str | None:
        """Why this player may not have the card, in words that follow their name. None if they may."""
        if player.down and not self.facts.rules.discard_when_down:
            return "is down, and so may not have a discard"
        if player != self.in_turn and not player.can_buy:
            return "has no buys left"
        return None

    @property
    def taker(self) -> PlayerFacts | None:
        """The first claimant who may have the card, if any may."""
        return next((one for one in self.order if one in self.claimants and not self.bar(one)), None)

    @property
    def ahead(self) -> list[PlayerFacts]:
        """Those who have not claimed the card, but would get it before the taker if they did."""
        if not self.taker:
            return []
        earlier = self.order[: self.order.index(self.taker)]
        return [one for one in earlier if not self.bar(one)]

    @property
    def outcome(self) -> str:
        """Who the taker is. The last in the order has usually just discarded the card."""
        if not self.taker:
            return "nobody"
        if self.taker == self.in_turn:
            return "in-turn"
        if self.taker == self.order[-1]:
            return "last"
        return "buyer"
