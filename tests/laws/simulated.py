"""Players with real cards, who make slips and then do what the ruling's words tell them.

They never read the app's numbers. What they lay is any cards at all, since only sizes and charges are judged.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, field

from referee import parse_cards
from referee.game import events as ev
from referee.game.deciding.actions import ApplyRuling, EnterCount, SaveHand
from referee.game.deciding.decide import decide
from referee.game.deciding.doubts import question
from referee.game.deciding.rulings import facts_in
from referee.game.draft import Out
from referee.game.log import Log
from referee.laws.book import SITUATIONS
from referee.laws.walk import Decision, walk, with_other_buys
from tests.helpers import played

DEAL, BUYS, MISSING = 13, 2, 10
COSTS = {**dict.fromkeys("3456789", 5), **dict.fromkeys(["10", *"JQK"], 10), "A": 15, "2": 50, "JK": 50}
WILD = ("2", "JK")


@dataclass
class Seat:
    id: int
    hand: list
    melded: list = field(default_factory=list)
    buys: list = field(default_factory=list)  # the cards of each
    to_mend: int = 0  # turns left of skipping the draw, or if negative the discard
    unnoticed: bool = False
    banner: bool = False

    @property
    def error(self):
        return len(self.hand) + len(self.melded) - DEAL - sum(map(len, self.buys))


class Table:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.seen = Counter()  # how often each clause was cited, and each kind of play was made
        self.must_discard = seed % 3 == 0
        rules = {"deal": DEAL, "buys": BUYS, "buy_cards": 1, "swap_wilds": "any"}
        rules["discard_wilds"] = seed % 2 == 0
        rules["final_discard"] = "required" if self.must_discard else "optional"
        self.log = Log(1, played(rules=rules))
        self.stock = [rank for rank in COSTS for _ in range(4 if rank == "JK" else 8)]
        self.rng.shuffle(self.stock)
        self.seats = [Seat(id_, self.draw(DEAL)) for id_ in range(3)]
        self.discards = self.draw(1)

    def act(self, action):
        self.log = self.log.with_changes(decide(self.log, action, self.log.version))

    def draw(self, count):
        if len(self.stock) < count:
            self.stock, self.discards = self.discards[:-1] + self.stock, self.discards[-1:]
        return [self.stock.pop() for _ in range(count)]

    def discard(self, seat):
        self.discards.append(seat.hand.pop(self.rng.randrange(len(seat.hand))))

    def ask(self, slug, seat, answers, first=None):
        """Answer each question by its words, apply the ruling, and remember any turns left to mend."""
        answers = {"on the table": len(seat.melded), "hold,": len(seat.hand), **answers}
        answers |= {"How many was it": abs(seat.to_mend), "Who bought": seat.id, "still face up": "no"}
        situation, facts, given = SITUATIONS[slug], facts_in(self.log), [first or str(seat.id)]
        while not isinstance(step := walk(situation, given, facts), Decision):
            if step.assumed and step.assumed.buys != len(seat.buys):
                given = with_other_buys(situation, given, facts, step.assumed)[len(seat.buys)]
                self.seen["buys put right"] += 1
            else:
                given.append(next(str(key) for words, key in answers.items() if words in step.text))
        self.act(ApplyRuling(slug, tuple(given)))
        self.seen.update(clause.number for clause in step.clauses)
        said = " ".join([step.headline, *step.steps])
        if turns := re.search(r"for your next (\d*) ?turns?, (draw|discard)", said):
            seat.to_mend, seat.banner = int(turns[1] or 1) * (1 if turns[2] == "discard" else -1), True
        elif "the right size" in said:
            seat.to_mend, seat.banner = 0, False
        if "Your discard stays" in said:
            seat.hand += self.draw(1)
        if "take back either" in said:
            seat.hand.append(self.discards.pop())
        if "take back both" in said:
            seat.hand += [self.discards.pop(), self.discards.pop()]
        if "put back what you took" in said:
            self.discards.insert(-1, seat.hand.pop())
        if "draw one card from the stock. Only" in said:
            seat.hand += self.draw(1)
        if "move it from the stock" in said:
            self.discards.append(self.stock.pop())
        if ": take the wild back" in said:
            seat.hand.append(self.discards.pop())
        if "put the wild back" in said:
            self.trade(seat, *self.swapped)
        if "take back everything" in said or "take those cards back" in said:
            seat.hand += seat.melded[self.laid_before :]
            del seat.melded[self.laid_before :]
        if re.search("end (this|your) turn with one discard|discard one card now|discard another", said):
            self.discard(seat)
        seat.unnoticed = False
        return said

    def slip(self, seat):
        """A whole turn that goes wrong, and its ruling."""
        rng = self.rng
        late = rng.choice(["yes", "no"])
        drew = seat.to_mend <= 0
        kind = rng.choice(
            ["forgot-to-draw", "forgot-to-discard", "too-many-drawn", "two-discards", "other", "other"]
        )
        answers = {"drawn yet": late, "draw in that turn": "yes" if drew else "no"}
        if kind == "forgot-to-draw":
            self.discard(seat)
        elif kind == "forgot-to-discard":
            seat.hand += self.draw(1 if drew else 0)
        elif kind == "too-many-drawn":
            seat.hand += self.draw(count := rng.randint(2, 3))
            answers = {"happened": "mixed", "extra cards did": count - 1, "in all": count}
        elif kind == "two-discards":
            seat.hand += self.draw(1 if drew else 0)
            self.discard(seat)
            self.discard(seat)
            answers["done since"] = "finished" if late == "yes" else "nothing"
        elif seat.to_mend:
            return self.turn(seat)
        elif rng.random() < 0.7:
            return self.forbidden_play(seat)
        else:
            seat.hand += self.draw(rng.choice([0, 2]))
            self.discard(seat)
            seat.unnoticed = True
            return None
        self.ask(kind, seat, answers)
        assert seat.to_mend == seat.error
        return None

    def forbidden_play(self, seat):
        """A whole turn with a play that comes under law 9, and its ruling."""
        plays = [self.wrong_draw, self.discard_on_stock, self.discard_wild]
        plays += [self.keep_swapped_wild, self.lay_late, self.call_out]
        self.rng.choice(plays)(seat, late=self.rng.choice(["yes", "no"]))
        assert seat.error == 0

    def wrong_draw(self, seat, late):
        if len(self.discards) < 2:
            return
        seat.hand.append(self.discards.pop(-2))
        if late == "yes":
            self.discard(seat)
        said = self.ask("wrong-draw", seat, {"in doubt": "buried", "discarded since": late})
        assert ("goes back" in said) == (late == "no")
        if late == "no":
            self.discard(seat)

    def discard_on_stock(self, seat, late):
        """If it is noticed late, the card stays on the stock for the next player's draw."""
        seat.hand += self.draw(1)
        self.stock.append(seat.hand.pop())
        pile = len(self.discards)
        self.ask("wrong-discard", seat, {"do?": "stock", "drawn that card": late})
        assert len(self.discards) == pile + (late == "no")

    def discard_wild(self, seat, late):
        wild = next((card for card in seat.hand if card in WILD), None)
        if not wild:
            return
        seat.hand += self.draw(1)
        seat.hand.remove(wild)
        self.discards.append(wild)
        said = self.ask("wrong-discard", seat, {"do?": "wild", "only wilds": "no", "drawn yet": late})
        assert ("Nothing is wrong" in said) == self.log.game.rules.discard_wilds

    def keep_swapped_wild(self, seat, late):
        if not seat.melded or not self.swap(seat):
            return
        seat.hand[:0] = self.draw(1)
        self.discards.append(seat.hand.pop(0))
        answers = {"Where was": "run", "real card": "yes", "same turn": "no", "drawn since": late}
        self.ask("wrong-swap", seat, answers)
        assert (seat.hand[-1] in WILD) == (late == "yes")

    def lay_late(self, seat, late):
        if not seat.melded or len(seat.hand) < 6:
            return
        seat.hand += self.draw(1)
        self.discard(seat)
        self.laid_before = len(seat.melded)
        seat.melded.append(seat.hand.pop())
        self.ask("late-lay-down", seat, {"When did": "discarded", "finished a turn": late, "among": "no"})
        assert len(seat.melded) == self.laid_before + (late == "yes")

    def call_out(self, seat, late):
        seat.hand += self.draw(1)
        self.discard(seat)
        self.act(Out(seat.id))
        self.ask("false-out", seat, {"thrown in": "agreed" if late == "yes" else "no"})
        assert not self.log.draft

    def out_of_turn(self, seat):
        """A buy, which may not be tapped; or cards taken with no right to them."""
        if self.rng.random() < 0.7:
            if len(seat.buys) < BUYS and not seat.melded and len(self.discards) > 1:
                seat.buys.append([self.discards.pop(), *self.draw(1)])
                seat.hand += seat.buys[-1]
                if self.rng.random() < 0.6:
                    self.act(ev.Buy(seat.id))
        elif not seat.unnoticed:
            seat.hand += self.draw(count := self.rng.randint(1, 2))
            answers = {
                "discarded since": "no",
                "Whose turn": (seat.id + 1) % 3,
                "mix in": count,
                "tapped": "no",
            }
            answers |= {"included": count, "take?": "mixed", "Where": "mixed"}
            slug, first = self.rng.choice([("out-of-turn", None), ("discard-wanted", "bought")])
            self.ask(slug, seat, answers, first)
            assert seat.to_mend == seat.error

    def turn(self, seat):
        """Play properly, as far as the player knows, and return whether that ends the hand."""
        rng = self.rng
        to_mend = seat.to_mend
        if to_mend <= 0:
            seat.hand += self.draw(1)
        self.laid_before = len(seat.melded)
        if seat.banner and not to_mend and rng.random() < 0.5:
            self.act(ev.Fixed(seat.id))
            seat.banner = False
        if not to_mend and rng.random() < 0.4:
            if seat.melded:
                self.swap(seat)
            most = len(seat.hand) - 1 if self.must_discard else len(seat.hand)
            count = min(most, rng.randint(1, 3) if seat.melded else 6)
            # Hold enough to mend any slip, or else go out.
            count = rng.choice([most, len(seat.hand) - 1]) if len(seat.hand) - count < 5 else count
            seat.melded += [seat.hand.pop() for _ in range(count)]
        discarded = bool(seat.hand) and to_mend >= 0
        if discarded:
            self.discard(seat)
        if to_mend > 0:
            seat.to_mend -= 1
        elif to_mend < 0:
            seat.to_mend += 1
        if seat.hand:
            return False
        self.act(Out(seat.id))
        honest, same_turn = seat.error == (0 if discarded else 1), "no" if self.laid_before else "yes"
        said = self.ask(
            "out-short", seat, {"a discard?": "yes" if discarded else "no", "same turn": same_turn}
        )
        assert ("is out" in said) == honest == bool(self.log.draft)
        assert honest or seat.to_mend == seat.error
        self.seen[f"out {'with' if discarded else 'without'} a discard"] += honest
        return honest

    def swap(self, seat):
        """The card put in for a wild takes its place in someone's meld, and the wild is played next."""
        for other in self.seats:
            for at, card in enumerate(other.melded):
                if card in WILD and seat.hand[-1] not in WILD:
                    self.swapped = other, at
                    self.trade(seat, other, at)
                    self.seen["swap"] += 1
                    return True
        return False

    def trade(self, seat, other, at):
        other.melded[at], seat.hand[-1] = seat.hand[-1], other.melded[at]

    def play(self):
        for number in range(600):
            seat = self.seats[number % 3]
            if self.rng.random() < 0.2:
                self.out_of_turn(self.seats[(number + 1) % 3])
            slips = number < 45 and not seat.unnoticed and len(seat.hand) > 3 and self.rng.random() < 0.3
            if self.slip(seat) if slips else self.turn(seat):
                return self.score(seat)
            # Whoever has done all that they were told has a hand of the right size.
            assert all(one.unnoticed or one.error == one.to_mend for one in self.seats)
        raise AssertionError("The hand never ended.")

    def score(self, out):
        for seat in self.seats:
            if seat is out:
                continue
            if seat.unnoticed:
                self.ask("wrong-hand", seat, {})
            result = ev.Result(bool(seat.melded), cards=tuple(parse_cards(" ".join(seat.hand))))
            asked = question(self.log.game, self.log.game.player(seat.id), result, asked=False, sure=True)
            # The app charges only what it offers to.
            missing = min(asked.short if asked else 0, max(-seat.error, 0))
            self.seen["charged"] += missing
            self.act(EnterCount(seat.id, ev.Result(result.made, result.cards, missing=missing)))
        self.act(SaveHand())
        for seat in self.seats:
            owed = sum(COSTS[card] for card in seat.hand) + MISSING * max(-seat.error, 0)
            assert self.log.game.player(seat.id).total == owed
        cards = [self.stock, self.discards, *(seat.hand + seat.melded for seat in self.seats)]
        assert sum(map(len, cards)) == 108
