"""What a question asks about the cards that it names. In this module, `text` is in lower case."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from referee.cards.card import Cards
from referee.laws.book import SITUATIONS
from referee.melds.readings import naturals_in
from referee.questions.points import topic_of
from referee.questions.search.features import OPENS_A_QUESTION, PAST_TENSE
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules

_MOST_CARDS = 20
_FEWEST_IN_A_MELD = 3
_POINTS_ON_COSTS = tuple(
    f"points.{name}" for name in ("values", "number-cards", "picture-cards", "aces", "wilds")
)
RULINGS_ON_MELDS = ("bad-meld", "wrong-contract")
_TOPICS_OF_MELDS = (*RULINGS_ON_MELDS, "set", "run", "ace", "wilds", "wild-limit", "go-down", "lay-off")

_LAYING_OFF = re.compile(r"\b(add\w*|put|play|lay|hit|tack|stick|go|goes|fits?|extend)\b")
_WHAT_FITS = re.compile(r"\b(what|which)\b.*\b(add|fits?|extends?|(go|goes|play|plays|put|lay off) on)\b")
_COST = re.compile(
    r"\b(points?|pts|worth|costs?|score|much|total|value|damage|adds? up|comes? to|left|caught|stuck with)\b"
    r"|(?<!that )(?<!it )\bcount\b(?! as|\W*$)|\bmy count\b"
)
_GOING_DOWN = re.compile(r"\b((go|going|lay|get|put|come) (\w+ )?down|open|my (contract|phase)|enough)\b")
_LAYING_THESE = re.compile(r"\bdown with\b|\b(lay|lay down) \d.* and ")
_SEVERAL_MELDS = re.compile(r"\b(runs|straights|sets|books|melds)\b")
_WHAT_IS_MISSING = re.compile(
    r"\b(what|which|whats|how)\b.*\b(need|missing|short|finish\w*|completes?|away)\b"
)
_IS_IT_A_MELD = re.compile(r"\W*(is|are) .* an? (\w+ )?(run|straight|sequence|set|book)\W*$|.* as a set\b")
_IS_IT_ALLOWED = re.compile(r"\b(legal|valid|ok|okay|alright|allowed|good|works?|counts?|makes?|meld)\b")
_PART_OF_A_MELD = re.compile(r"\b(in|into) (a|one|my|the same) (run|straight|set|book|meld)\b")
_TELLS_OF_A_MELD = re.compile(r"\b(laid|layed|put|went|played|has|added|goes)\b")


@dataclass(frozen=True)
class CardQuestion:
    """What is asked about some particular cards."""

    asks: Literal["cost", "lay-off", "what-fits", "meld", "contract", "going-down"]
    cards: Cards
    onto: Cards = ()  # the meld that they would be laid off on
    kind: Kind | None = None  # what they are said to be, as one meld
    size: int | None = None  # the 7 of "is this a run of 7"
    contract: Contract | None = None  # what they are meant to make
    are_laid: bool = False  # they are on the table already


def read_card_question(
    text: str,
    stretches: list[Cards],
    lead: str,
    numbered: Contract | None,
    described: Contract | None,
    rules: Rules,
) -> CardQuestion | None:
    """What is asked about the cards, if anything. A wrong verdict is worse than none, so doubt gives None.

    `lead` is the search's best guess at the question, which may also give a contract's number, or describe
    its melds.
    """
    cards = tuple(card for stretch in stretches for card in stretch)
    if not cards or len(cards) > _MOST_CARDS:
        return None
    if _asks_the_cost(text, stretches, lead):
        return CardQuestion("cost", cards)
    if lead in SITUATIONS and lead not in RULINGS_ON_MELDS:
        is_bare = _is_mostly_cards(text, cards) and not PAST_TENSE.search(text)
        if not (is_bare or OPENS_A_QUESTION.match(text)):
            return None

    # In "I only need three, can five jacks all go down", the cards only illustrate a question about the rule.
    is_about_length = topic_of(lead) == "more-than-contract" and "can" in text.split()
    is_about_splitting = topic_of(lead) == "split-meld" and not described
    names_a_goal = numbered or (described and len(described.parts) > 1) or _LAYING_THESE.search(text)
    is_an_illustration = (is_about_length or is_about_splitting) and not names_a_goal
    asked = None if numbered or described else _read_lay_off(text, stretches)
    if not asked and not is_an_illustration and _could_be_whole_melds(text, cards, rules):
        asked = _read_contract(text, cards, numbered, described, rules)
        asked = asked or _read_meld(text, stretches, lead, described)
    if asked and lead in RULINGS_ON_MELDS and _TELLS_OF_A_MELD.search(text):
        return replace(asked, are_laid=True)
    return asked


def _asks_the_cost(text: str, stretches: list[Cards], lead: str) -> bool:
    if sum(map(len, stretches)) < _FEWEST_IN_A_MELD:
        # "A wild" is read as a joker, but other wilds may cost less, so the point on wilds must answer.
        return lead in _POINTS_ON_COSTS and len(stretches) == 1 and "wild" not in text.split()
    if lead in SITUATIONS and PAST_TENSE.search(text):
        return False
    return bool(_COST.search(text)) and not _kind_in(text) and not _WHAT_IS_MISSING.search(text)


def _read_lay_off(text: str, stretches: list[Cards]) -> CardQuestion | None:
    """Such as "can I add a 9 to 5 6 7 8", "there's 8 8 2, can my eight go on it" or "what fits 5 6 7 8"."""
    match stretches:
        case [laid] if len(laid) >= _FEWEST_IN_A_MELD and _WHAT_FITS.search(text):
            return CardQuestion("what-fits", laid)
        case [first, second] if _LAYING_OFF.search(text):
            if len(second) >= _FEWEST_IN_A_MELD and re.search(r"\b(on|onto|to)\b", text):
                return CardQuestion("lay-off", first, onto=second)
            if len(second) < _FEWEST_IN_A_MELD <= len(first):
                return CardQuestion("lay-off", second, onto=first)
    return None


def _could_be_whole_melds(text: str, cards: Cards, rules: Rules) -> bool:
    """In "can a run have three wilds" and "can I have 5 6 7 in a run", the cards are only part of one."""
    if len(cards) < _FEWEST_IN_A_MELD or _PART_OF_A_MELD.search(text):
        return False
    return bool(naturals_in(cards, rules) or _IS_IT_A_MELD.match(text))


def _read_contract(
    text: str, cards: Cards, numbered: Contract | None, described: Contract | None, rules: Rules
) -> CardQuestion | None:
    wants_advice = _WHAT_IS_MISSING.search(text)
    if described and (len(described.parts) > 1 or wants_advice):
        return CardQuestion("contract", cards, contract=described)
    if _kind_in(text):
        return None
    contract = numbered or _colour_or_suit_contract(text, rules)
    if contract:
        return CardQuestion("contract", cards, contract=contract)
    if wants_advice or any(cue.search(text) for cue in (_GOING_DOWN, _LAYING_THESE, _SEVERAL_MELDS)):
        return CardQuestion("going-down", cards)
    return None


def _read_meld(
    text: str, stretches: list[Cards], lead: str, described: Contract | None
) -> CardQuestion | None:
    if len(stretches) > 1:
        return None
    (cards,) = stretches
    is_about_a_meld = topic_of(lead) in _TOPICS_OF_MELDS or (lead and _kind_in(text))
    if not (
        is_about_a_meld
        or _is_mostly_cards(text, cards)
        or _IS_IT_A_MELD.match(text)
        or _IS_IT_ALLOWED.search(text)
    ):
        return None
    size = described.parts[0].size if described else None
    return CardQuestion("meld", cards, kind=_kind_in(text), size=size)


def _is_mostly_cards(text: str, cards: Cards) -> bool:
    return len(text.split()) <= 2 * len(cards)


def _kind_in(text: str) -> Kind | None:
    """The kind of meld that the question speaks of, unless it speaks of both."""
    says_run = re.search(r"\b(run|straight|sequence)\b", text)
    says_set = re.search(r"\b(set|book|group|trio)\b", text)
    if says_run and not says_set:
        return "run"
    if says_set and not says_run:
        return "set"
    return None


def _colour_or_suit_contract(text: str, rules: Rules) -> Contract | None:
    """The contract for cards of one colour, or of one suit, if that is what they are said to be."""
    found = re.search(r"\b(?:one|same) (colou?r|suit)\b", text)
    if not found:
        return None
    kind = "suit" if found[1] == "suit" else "colour"
    return next((one for one in rules.contracts if one.parts and one.parts[0].kind == kind), None)
