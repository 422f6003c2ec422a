"""What is known so far in one ruling, from the game and from the table's answers.

Much of it is the arithmetic of law 3. A player is due the cards that they were dealt and bought. Less those
that they have put on the table, that is the right size for their hand. An error is a number of cards too
many, or if negative too few. An earlier ruling may have left one on a banner, and a new error adds to it.
"""

from dataclasses import dataclass, field
from typing import assert_never

from referee.laws.claims import Claims
from referee.laws.facts import Facts, PlayerFacts
from referee.laws.terms import Count, Fact


@dataclass
class Case:
    facts: Facts
    said_buys: int | None = None  # the table's word on the player's buys, which beats the game's record
    player: PlayerFacts | None = None  # whom the ruling is about
    next: PlayerFacts | None = None  # who plays after them
    claimants: tuple[PlayerFacts, ...] = ()  # who want the discard in the player's turn
    counts: dict[Count, int] = field(default_factory=dict)
    reopened: bool = False  # this ruling has found that the hand did not end
    struck_buy: bool = False  # this ruling has found that one recorded buy was not a buy

    @property
    def ended(self) -> bool:
        return self.facts.ended and not self.reopened

    @property
    def went_out(self) -> bool:
        return self.ended and self.player is not None and self.player.id == self.facts.out

    @property
    def claims(self) -> Claims | None:
        return Claims(self.facts, self.player, self.claimants) if self.player else None

    @property
    def buys(self) -> int:
        if self.said_buys is not None:
            return self.said_buys
        recorded = self.player.buys if self.player else 0
        if self.struck_buy:
            return recorded - 1
        return recorded

    @property
    def possible_buys(self) -> range:
        """The numbers of buys that the table may say the player made."""
        if not (self.player and self.facts.buying):
            return range(0)
        most = self.facts.buying.limit
        if most is None:
            most = self.buys + 4  # choosing the highest then offers more
        else:
            most -= self.player.earlier_buys
        return _from_to(0, max(self.player.buys, most))

    @property
    def received(self) -> int | None:
        """The cards dealt, plus those gained by buying. None means that the table must be asked."""
        rules = self.facts.rules
        if self.player:
            return self.player.dealt + self.buys * self._cards_in_a_buy
        if isinstance(rules.deal, int) and not rules.buying:
            return rules.deal
        return self.counts.get(Count.RECEIVED)

    @property
    def _cards_in_a_buy(self) -> int:
        return self.facts.buying.cards if self.facts.buying else 0

    @property
    def due(self) -> int:
        """The cards that the player's hand and melds should hold between them."""
        return (self.received or 0) + self.counts.get(Count.UNDISCARDED, 0)

    @property
    def right_size(self) -> int:
        """The cards that the player should have in their hand."""
        return self.due - self.counts.get(Count.TABLED, 0)

    @property
    def banner(self) -> int:
        """The error on the player's banner."""
        return self.player.off if self.player else 0

    @property
    def standing_error(self) -> int:
        """What was left of the banner's error. The app is not told of each turn that mends it, so it asks."""
        left = self.counts.get(Count.STANDING, abs(self.banner))
        return left if self.banner > 0 else -left

    @property
    def off(self) -> int:
        """The error in the hand now. If its cards were counted, that settles it, whatever the banner says."""
        this_turn = self.counts.get(Count.TURN, 0)
        if Count.HOLDS in self.counts:
            return self.counts[Count.HOLDS] - self.right_size + this_turn
        return self.standing_error + self.counts.get(Count.EXTRA, 0) + this_turn

    @property
    def upsets_count(self) -> bool:
        """Whether the hand's size is news to the count that the player has entered, or is about to enter."""
        is_news = self.off != self.banner
        if not self.player or self.player.missing is None:
            return is_news
        if self.off > 0:
            return is_news or self.player.missing > 0
        return self.player.missing != -self.off

    def choices(self, count: Count) -> range:
        """The numbers to offer as answers. They reach a little past what is right, to allow for the error."""
        received = self.received or 0
        holds_some = self.ended and not self.went_out  # someone else ended the hand
        match count:
            case Count.TABLED if self.counts.get(Count.HOLDS) == 0:
                return _from_to(1, received + 6)
            case Count.TABLED:
                least = 1 if self.player and self.player.down else 0
                most = received if holds_some else received + 1
                return _from_to(least, most)
            case Count.HOLDS:
                least = 1 if holds_some or self.counts.get(Count.TABLED) == 0 else 0
                return _from_to(least, max(19, self.right_size + 6))
            case Count.RECEIVED:
                rules = self.facts.rules
                deals = [rules.deal] if isinstance(rules.deal, int) else rules.deal
                most_bought = 18 if rules.buying else 0
                return _from_to(min(deals), max(deals) + most_bought)
            case Count.EXTRA:
                return _from_to(1, max(5, self._cards_in_a_buy))
            case Count.STANDING:
                return _from_to(0, abs(self.banner))
            case Count.UNDISCARDED | Count.TURN:
                return _from_to(0, 1)
            case _:
                assert_never(count)

    def answer(self, fact: Fact) -> str | None:
        """The answer that the game can give for certain. None means that the table must be asked."""
        facts = self.facts
        player = self.player
        in_game = bool(facts.players)
        match fact:
            case Fact.DOWN:
                return "yes" if player and player.down else None
            case Fact.BEGUN:
                return "yes" if facts.ended or any(one.down for one in facts.players) else None
            case Fact.OUT:
                return _yes_or_no(self.went_out) if player and self.ended else None
            case Fact.STAGE:
                return self._stage()
            case Fact.ENDED:
                return _yes_or_no(self.ended)
            case Fact.SCORED:
                return "no" if in_game and not facts.saved else None
            case Fact.SAVED:
                return self._about_saved_hand()
            case Fact.REOPENABLE:
                return _yes_or_no(facts.saved is not None and facts.saved.reopenable)
            case Fact.DEALT:
                return "unknown" if self.received is None else "known"
            case Fact.SIZE:
                return _over_or_short(self.off)
            case Fact.BANNER:
                return _over_or_short(self.standing_error)
            case Fact.NEXT_OVER:
                return _yes_or_no(self.next is not None and self.next.off > 0)
            case Fact.NONE_LEFT:
                return _yes_or_no(self.counts.get(Count.HOLDS) == 0 or self.right_size < 0)
            case Fact.DISCARDED:
                return self._discarded()
            case Fact.DISCARD_OPTIONAL:
                return self._discard_optional()
            case Fact.FACE_UP:
                return "no" if in_game and not facts.face_up else None
            case Fact.BUYING if in_game:
                return _yes_or_no(facts.buying is not None)
            case Fact.BUYING:
                return _yes_or_no(facts.rules.buying)
            case Fact.BOUGHT:
                return None if player and player.buys else "no"
            case Fact.DEALER:
                return _yes_or_no(player is not None and player == facts.dealer)
            case Fact.IN_GAME:
                return _yes_or_no(in_game)
            case Fact.CLAIM:
                return self.claims.outcome if self.claims else "unknown"
            case Fact.DISCARD_WHEN_DOWN:
                return _yes_or_no(facts.rules.discard_when_down)
            case Fact.DISCARD_WILDS:
                return _yes_or_no(facts.rules.discard_wilds)
            case Fact.SWAP_WILDS:
                return facts.rules.swap_wilds
            case Fact.EXTRA_MELDS:
                return _yes_or_no(facts.rules.extra_melds)
            case _:
                assert_never(fact)

    def _stage(self) -> str:
        if self.went_out:
            return "went-out"
        if self.ended:
            return "over"
        return "playing"

    def _about_saved_hand(self) -> str | None:
        """It may be, if nothing has been played since that hand, or if this player went out in it."""
        saved = self.facts.saved
        if not saved or self.facts.ended:
            return "no"
        if self.facts.over:
            return "yes"
        if saved.latest or (self.player and self.player.id == saved.out):
            return None
        return "no"

    def _discarded(self) -> str | None:
        """Rules that require a discard do not show that one was made, so they never answer "yes"."""
        if Count.UNDISCARDED in self.counts:
            return _yes_or_no(self.counts[Count.UNDISCARDED] == 0)
        if self.player and self.player.at_once:
            return "no"
        return None

    def _discard_optional(self) -> str | None:
        rules = self.facts.rules
        if rules.final_discard == "optional":
            return "yes"
        if self.player:
            return _yes_or_no(self.player.at_once)
        if rules.all_at_once:
            return None  # it depends on the contract, and with no game open that is not known
        return "no"


def _from_to(least: int, most: int) -> range:
    return range(least, most + 1)


def _over_or_short(error: int) -> str:
    if error > 0:
        return "over"
    if error < 0:
        return "short"
    return "right"


def _yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"
