"""Walk a question tree with the answers so far, to the next question or to the ruling.

Nothing is remembered between questions. Each walk begins at the start, and uses up the table's answers in
order. The game answers what it can by itself. If the answers run out, the result is the question that was
reached. Otherwise it is a ruling, put together from all the nodes that were passed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.laws.book import CLAUSES, SITUATIONS, Clause
from referee.laws.case import Case
from referee.laws.facts import Effects, Facts, PlayerFacts
from referee.laws.placeholders import fill_in
from referee.laws.terms import IF_UNKNOWN, Count, Effect, Link, Pick
from referee.laws.trees import END, START, Node, Situation

# This answer belongs to no question, and may stand anywhere. It replaces the player's recorded buys.
_BUYS = re.compile("buys-([0-9]{1,2})")


@dataclass(frozen=True)
class Assumed:
    """The buys that a hand's right size was worked out from. The table may choose another number."""

    name: str
    buys: int
    possible: range


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[str, str]  # the key of each answer, and its label
    numeric: bool = False  # it asks for a number of cards
    assumed: Assumed | None = None


@dataclass(frozen=True)
class Decision:
    """The ruling at the end of a walk."""

    headline: str
    steps: list[str]
    clauses: list[Clause]
    effects: Effects
    player: int | None
    next_player: int | None
    link: Link | None
    # If not, applying it would only put it on record. A count entered meanwhile makes it no other ruling.
    changes_game: bool = field(compare=False)
    assumed: Assumed | None = None


def walk(situation: Situation, answers: Sequence[str], facts: Facts) -> Question | Decision:
    """Return the next question, or the ruling if there is none. An answer not on offer is refused."""
    walker = _Walker(facts, answers)
    try:
        if situation.who:
            walker.ask_for_player(Pick.PLAYER, situation.who)
        to = START
        while to != END:
            situation, node = situation.follow(to, SITUATIONS)
            to = walker.visit(node)
    except _Unanswered as stop:
        return stop.question
    return walker.decision()


def opening_answers(situation: Situation, facts: Facts) -> list[str]:
    """The answers to begin with when none were given: who went out, if that is asked and known."""
    if situation.who_is_out and facts.out is not None:
        return [str(facts.out)]
    return []


def with_other_buys(
    situation: Situation, answers: Sequence[str], facts: Facts, assumed: Assumed
) -> dict[int, list[str]]:
    """The same answers for each number of buys, leaving out any number that they could not go with."""
    at = next((at for at, key in enumerate(answers) if _BUYS.fullmatch(key)), len(answers))
    found = {}
    for buys in assumed.possible:
        changed = [*answers[:at], f"buys-{buys}", *answers[at + 1 :]]
        try:
            walk(situation, changed, facts)
        except RefereeError:
            continue
        found[buys] = changed
    return found


class _Unanswered(Exception):
    """Stops the walk at a question that the table has yet to answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class _Walker:
    def __init__(self, facts: Facts, answers: Sequence[str]) -> None:
        self.case = Case(facts)
        self.visited: list[Node] = []
        self.answers: list[str] = []  # those that are still to be used
        for key in answers:
            buys = _BUYS.fullmatch(key)
            if not buys:
                self.answers.append(key)
            elif self.case.said_buys is None:
                self.case.said_buys = int(buys[1])

    def visit(self, node: Node) -> str:
        """Take the node into the ruling, and return the name of the next."""
        self.visited.append(node)
        self.case.counts.update(node.set)
        if Effect.REOPEN in node.effects:
            self.case.reopened = True
        if Effect.NOT_A_BUY in node.effects:
            self.case.struck_buy = True
        if node.answers:
            return node.answers[self.choose_branch(node)].to
        if node.pick:
            self.ask_for_player(node.pick, node.ask)
        elif node.count and node.count not in self.case.counts:
            self.case.counts[node.count] = self.ask_for_number(node.count, node.ask)
        return node.to

    def choose_branch(self, node: Node) -> str:
        """The key of one of the node's answers: the game's if it is certain, and otherwise the table's."""
        if node.fact and (key := self.case.answer(node.fact)):
            return key
        if not node.ask:
            return IF_UNKNOWN
        labels = {key: fill_in(branch.label, self.case) for key, branch in node.answers.items()}
        return self.ask(node.ask, labels)

    def ask_for_number(self, count: Count, text: str) -> int:
        numbers = self.case.choices(count)
        if len(numbers) == 1:
            return numbers[0]
        labels = {str(number): str(number or "None") for number in numbers}
        return int(self.ask(text, labels, numeric=True))

    def ask_for_player(self, role: Pick, text: str) -> None:
        case = self.case
        players = case.facts.players
        if role is Pick.CLAIMANT and len(players) == 2:
            case.claimants = players
            return
        others = [one for one in players if one not in case.claimants]
        offered = {str(one.id): one for one in others if role is not Pick.NEXT or one != case.player}
        if len(offered) < 2:
            return  # either no game is open, or the only other player is already taken to be next
        chosen = offered[self.ask(text, {key: one.name for key, one in offered.items()})]
        match role:
            case Pick.PLAYER:
                case.player = chosen
                case.next = players[(players.index(chosen) + 1) % len(players)]
                if case.said_buys is not None and case.said_buys not in case.possible_buys:
                    raise _not_an_answer(f"buys-{case.said_buys}")
            case Pick.NEXT | Pick.DRAWER:
                case.next = chosen
            case Pick.CLAIMANT:
                case.claimants += (chosen,)
            case _:
                assert_never(role)

    def ask(self, text: str, labels: dict[str, str], numeric: bool = False) -> str:
        """Use up the table's next answer, which must be a key of `labels`. With none left, stop the walk."""
        if not self.answers:
            assumed = self.assumed() if numeric else None
            raise _Unanswered(Question(fill_in(text, self.case), labels, numeric, assumed))
        key = self.answers.pop(0)
        if key not in labels:
            raise _not_an_answer(key)
        return key

    def assumed(self) -> Assumed | None:
        """The buys relied on, if the walk is measuring a hand in a game with buying."""
        case = self.case
        is_measuring = any(node.count in (Count.TABLED, Count.HOLDS) for node in self.visited)
        if not (is_measuring and case.player and case.possible_buys):
            return None
        return Assumed(case.player.name, case.buys, case.possible_buys)

    def decision(self) -> Decision:
        case = self.case
        sentences: list[str] = []
        steps: list[str] = []
        cited: set[str] = set()
        assumed = self.assumed()
        effects = _corrections(case, assumed)
        for node in self.visited:
            if node.ruling:
                sentences.append(f"{fill_in(node.ruling, case)}.")
            steps += [fill_in(step, case) for step in node.steps]
            cited.update(node.clauses)
            for effect in node.effects:
                effects = _with_effect(effects, effect, case)
        return Decision(
            headline=" ".join(sentences),
            steps=steps,
            clauses=[CLAUSES[number] for number in sorted(cited)],
            effects=effects,
            player=case.player.id if case.player else None,
            next_player=case.next.id if case.next else None,
            link=self.visited[-1].link,
            changes_game=_changes_game(effects, case),
            assumed=assumed,
        )


def _corrections(case: Case, assumed: Assumed | None) -> Effects:
    """What the table said about a banner or about buys puts the game right, whatever the ruling is."""
    effects = Effects()
    if case.standing_error != case.banner:
        effects = replace(effects, off=case.standing_error)
    if assumed and case.player and case.buys != case.player.buys:
        effects = replace(effects, buys=case.buys)
    return effects


def _changes_game(effects: Effects, case: Case) -> bool:
    """Whether any effect has something to act on. Nobody's count is withdrawn before they enter one."""
    if effects.redeal or effects.nobody_out or (effects.reopen and case.facts.ended):
        return True
    if effects.face_up is not None or effects.dealer is not None:
        return True
    player = case.player
    if not player:
        return False
    return (
        effects.off not in (None, player.off)
        or effects.buys not in (None, player.buys)
        or (effects.not_down and player.down)
        or (effects.recount and player.missing is not None)
    )


def _with_effect(effects: Effects, effect: Effect, case: Case) -> Effects:
    match effect:
        case Effect.REDEAL:
            return replace(effects, redeal=True)
        case Effect.REOPEN:
            return replace(effects, reopen=True)
        case Effect.NOT_DOWN:
            return replace(effects, not_down=True, recount=True)
        case Effect.NOBODY_OUT:
            return replace(effects, nobody_out=True)
        case Effect.RECOUNT:
            return replace(effects, recount=True)
        case Effect.HAND_SIZE:
            return replace(effects, off=case.off, recount=effects.recount or case.upsets_count)
        case Effect.NONE_FACE_UP:
            return replace(effects, face_up=0) if case.facts.face_up else effects
        case Effect.ONE_FACE_UP:
            return replace(effects, face_up=1)
        case Effect.SEVERAL_FACE_UP:
            return replace(effects, face_up=2)
        case Effect.NOT_A_BUY:
            return replace(effects, buys=case.buys)
        case Effect.PLAYER_DEALS:
            return _with_dealer(effects, case.player, case.facts)
        case Effect.NEXT_DEALS:
            return _with_dealer(effects, case.next, case.facts)
        case Effect.SAVED_HAND:
            return replace(effects, hand=case.facts.saved.number) if case.facts.saved else effects
        case _:
            assert_never(effect)


def _with_dealer(effects: Effects, dealer: PlayerFacts | None, facts: Facts) -> Effects:
    if dealer is None or dealer == facts.dealer:
        return effects
    return replace(effects, dealer=dealer.id)


def _not_an_answer(key: str) -> RefereeError:
    return RefereeError(f"{quoted(key)} is not an answer to this question now. Start the ruling again.")
