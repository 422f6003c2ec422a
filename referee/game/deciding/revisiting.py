"""Opening a page on the way to a ruling, when the game may have moved on since its answers were given.

Answers are told apart only by their order, and the game decides which questions are asked. So once the game
has changed, above all by the ruling itself, the same answers may fit other questions, or none. They are
therefore read against the game as it was when they were given.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.deciding.rulings import event_for, facts_in
from referee.game.log import Log
from referee.laws.facts import Facts
from referee.laws.trees import Situation
from referee.laws.walk import Decision, Question, opening_answers, walk

Fate = Literal["applied", "overruled", "outdated"]


@dataclass(frozen=True)
class Visit:
    """Where some answers lead, given these facts."""

    facts: Facts
    answers: list[str]
    step: Question | Decision
    fate: Fate | None = None  # why the step belongs to the past, if it does


def visit(situation: Situation, answers: Sequence[str], facts: Facts) -> Visit:
    answers = list(answers) or opening_answers(situation, facts)
    return Visit(facts, answers, walk(situation, answers, facts))


def revisit(situation: Situation, answers: Sequence[str], log: Log, asked: int | None) -> Visit:
    """Follow answers that were given at version `asked`. Any that fitted no question then are refused.

    With no version, answers that do not fit now are taken to date from before the latest ruling.
    """
    try:
        now = visit(situation, answers, facts_in(log))
    except RefereeError:
        now = None
    if asked is None:
        asked = log.version if now else _before_latest_ruling(log)
    if now and asked >= log.version:
        return now

    then = visit(situation, answers, facts_in(log.as_of(asked)))
    fate = _fate(situation, then.step, log, asked)
    if now and not fate and now.step == then.step:
        return now
    return Visit(then.facts, then.answers, then.step, fate or "outdated")


def _before_latest_ruling(log: Log) -> int:
    entry = log.since(0, lambda entry: isinstance(entry.change, ev.Ruling | ev.Redeal))
    return entry.action - 1 if entry else log.version


def _fate(situation: Situation, step: Question | Decision, log: Log, asked: int) -> Fate | None:
    """What the table has done with this ruling since, and not undone."""
    if isinstance(step, Question):
        return None
    since = [entry.change for entry in log.in_force if entry.seq > asked]
    if event_for(situation, step) in since:
        return "applied"
    if event_for(situation, step, overruled=True) in since:
        return "overruled"
    return None
