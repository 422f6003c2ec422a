"""Answers about particular cards: whether they lay off, what they cost, or whether they are legal.

A wrong verdict is worse than none, so where a question could mean something else, it gets no verdict. In
this module `text` is the question in lower case, and `topic` is the search's best guess at it.
"""

import re
from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS, capital, listing, plural
from referee.base.errors import RefereeError
from referee.cards.card import Cards, card_names, in_each_colour
from referee.game.state import Game, Player
from referee.melds.finder import find_melds
from referee.melds.layoffs import lay_off, read_meld
from referee.melds.placing import sliding_wilds
from referee.melds.readings import naturals_in
from referee.melds.verdicts import Verdict
from referee.questions.match import Match
from referee.questions.mentions import cards_in, listed_contract_in
from referee.questions.rule_answers import rules_in_contract
from referee.rules.contracts import Contract, Kind
from referee.rules.counting import count_hand
from referee.rules.rule_set import Rules
from referee.wording.of_cards import judge
from referee.wording.of_rules import contract_words

_TITLE = "Those cards"
_MOST_CARDS = 20
_FEWEST_IN_TWO_MELDS = 6
_USUAL_PLAYERS = 4  # the number of players sets the size of the pack
_MELD_TOPICS = ("set", "run", "ace", "wilds", "wild-limit")

_LAYING_OFF = re.compile(r"\b(add|put|play|lay|hit|tack|go|goes|fit)\b.*\b(on|onto|to)\b")
_COST = re.compile(r"\b(points?|worth|cost|score|count|much)\b")
_IS_IT_A_MELD = re.compile(r"\W*(is|are) .* an? (\w+ )?(run|straight|sequence|set|book)\W*$")
_IS_IT_ALLOWED = re.compile(r"\b(legal|valid|ok|okay|allowed|meld|(go|lay) down)\b")
_YES_OR_NO = re.compile(r"\W*(is|are|does|do|can)\b")
_PART_OF_A_MELD = re.compile(r"\b(in|into) (a|one|my|the same) (run|straight|set|book|meld)\b")


def match_for_cards(
    question: str,
    topic: str | None,
    rules: Rules,
    game: Game | None,
    player: Player | None,
    playing: Contract | None,
) -> Match | None:
    """The answer about the cards in a question, if it has cards and asks something about them.

    `player` is the one that the question names. If the contract `playing` has rules of its own, they apply.
    """
    text = caseless(question)
    own_rules = rules_in_contract(rules, playing)
    players = len(game.seated) if game else _USUAL_PLAYERS

    match cards_in(question, own_rules):
        case [added, laid] if len(laid) > 2 and _LAYING_OFF.search(text):
            found = _match_for_lay_off(laid, added, own_rules, players)
        case [cards] if len(cards) > 1 and topic == "points" and _COST.search(text):
            return Match("points", _TITLE, _cost_words(cards, rules))
        case [cards] if 2 < len(cards) <= _MOST_CARDS and _wants_verdict(text, topic, cards, own_rules):
            contract = _contract_to_judge_by(question, rules, game, player)
            if contract:
                found = _match_for_contract(cards, contract, rules, players)
            else:
                found = _match_for_meld(cards, text, topic, rules, own_rules, players)
        case _:
            return None

    if found and player and player.off:
        barred = f"{player.name} lays nothing while their hand is wrong (law 3.4)."
        return replace(found, text=f"{found.text} {barred}")
    return found


def _match_for_lay_off(laid: Cards, added: Cards, rules: Rules, players: int) -> Match | None:
    """Whether the `added` cards go on the `laid` ones, or None if those are not a meld."""
    readings = read_meld(laid, rules, players).melds
    if not readings:
        return None
    meld = readings[0]
    title = f"Adding to {card_names(laid)}"
    verdict = lay_off(meld, added, rules, players)
    if not verdict.legal:
        return Match("lay-off", title, " ".join(fault.message for fault in verdict.faults))

    if sliding_wilds(meld, verdict.melds[0], rules):
        how = ", in place of a wild that slides to an end"
    elif verdict.spare:
        how = ", in place of a wild"
    else:
        how = ""
    subject = capital(listing(card.a_name for card in added))
    return Match("lay-off", title, f"{subject} can go on the {meld.words}{how}, once you are down.")


def _cost_words(cards: Cards, rules: Rules) -> str:
    """What the cards cost. A card whose colour matters, but was not given, gets both of its costs."""
    uncertain = [card for card in cards if not card.colour and card.rank in rules.priced_by_colour]
    if not uncertain:
        points = plural(count_hand(cards, rules), "point")
        return f"{capital(card_names(cards))} left in a hand would cost {points}."

    costs = []
    for rank in dict.fromkeys(card.rank for card in uncertain):
        costs += [f"{card.a_name} costs {rules.cost(card)}" for card in in_each_colour(rank)]
    words = f"It depends on the colour: {listing(costs)}."
    rest = [card for card in cards if card not in uncertain]
    if rest:
        words += f" The rest ({card_names(rest)}) cost {count_hand(rest, rules)}."
    return words


def _wants_verdict(text: str, topic: str | None, cards: Cards, rules: Rules) -> bool:
    """Does the question ask whether just these cards are legal?"""
    if _PART_OF_A_MELD.search(text):
        return False
    if _IS_IT_A_MELD.match(text):
        return True
    if not naturals_in(cards, rules):  # in "can a run have three wilds", they are not the whole meld
        return False

    is_only_cards = len(text.split()) <= len(cards)
    if is_only_cards or topic in _MELD_TOPICS or topic == "bad-meld":
        return True
    if topic in ("split-meld", "more-than-contract") and text.startswith("can "):
        return False  # the cards only illustrate a question about the rule
    return bool(_IS_IT_ALLOWED.search(text) or (_kind_in(text) and _YES_OR_NO.match(text)))


def _kind_in(text: str) -> Kind | None:
    """The kind of meld that the question speaks of, unless it speaks of both."""
    says_run = re.search(r"\b(run|straight|sequence)\b", text)
    says_set = re.search(r"\b(set|book|group|trio)\b", text)
    if says_run and not says_set:
        return "run"
    if says_set and not says_run:
        return "set"
    return None


def _size_in(text: str) -> int | None:
    """The size that the question ends by asking for, such as the 7 of "a run of 7"."""
    found = re.search(r"\ba (?:run|straight|sequence|set|book) of (\w+)\W*$", text)
    if not found:
        return None
    for size in range(3, 14):
        if found[1] in (str(size), NUMBERS[size]):
            return size
    return None


def _contract_to_judge_by(
    question: str, rules: Rules, game: Game | None, player: Player | None
) -> Contract | None:
    """The contract that the cards are meant to make, or None if they are to be judged as one meld."""
    text = caseless(question)
    if _kind_in(text):
        return None
    contract = listed_contract_in(question, rules) or _colour_or_suit_contract(text, rules)
    if not contract and game and player and "down" in text:
        return game.contract(player)
    return contract


def _colour_or_suit_contract(text: str, rules: Rules) -> Contract | None:
    """The contract for cards of one colour, or of one suit, if that is what they are said to be."""
    found = re.search(r"\b(?:one|same) (colou?r|suit)\b", text)
    if not found:
        return None
    kind = "suit" if found[1] == "suit" else "colour"
    for contract in rules.contracts:
        if contract.parts and contract.parts[0].kind == kind:
            return contract
    return None


def _match_for_meld(
    cards: Cards, text: str, topic: str | None, rules: Rules, own_rules: Rules, players: int
) -> Match:
    """The verdict on the cards as one meld, under the `own_rules` of the contract in play."""
    kind = _kind_in(text)
    example = judge(cards, kind, own_rules, players, _size_in(text))
    if not kind and not example.meld and len(cards) >= _FEWEST_IN_TWO_MELDS:
        return _match_for_any_contract(cards, rules, players)

    if topic is None or topic not in _MELD_TOPICS:
        topic = kind or (example.meld.kind if example.meld else "run")
    examples = () if example.undecided else (example,)
    return Match(topic, _TITLE, example.text, examples=examples)


def _match_for_any_contract(cards: Cards, rules: Rules, players: int) -> Match:
    """The first contract that uses all of the cards, which are not one meld but may be several."""
    checkable = [contract for contract in rules.contracts if not contract.text]
    for contract in checkable:
        verdict = _search(cards, contract, rules, players)
        if verdict is not None and (verdict.legal or verdict.undecided) and not verdict.spare:
            return Match("contracts", _TITLE, _contract_verdict_words(cards, contract, verdict, rules))

    which = "the contracts"
    if len(checkable) < len(rules.contracts):
        which += " that the referee can check"
    text = f"As entered, {card_names(cards)} is not one legal meld, nor any of {which}."
    return Match("contracts", _TITLE, text)


def _match_for_contract(cards: Cards, contract: Contract, rules: Rules, players: int) -> Match | None:
    """Whether the cards make the contract, or None if that would take too long to find out."""
    if contract.text:
        text = f"Contract {contract.number} is “{contract.text}”, which only the table can judge."
        return Match("contracts", _TITLE, text)
    verdict = _search(cards, contract, rules, players)
    if verdict is None:
        return None
    return Match("contracts", _TITLE, _contract_verdict_words(cards, contract, verdict, rules))


def _search(cards: Cards, contract: Contract, rules: Rules, players: int) -> Verdict | None:
    try:
        return find_melds(cards, contract, rules, players=players)
    except RefereeError:  # the search would take too long
        return None


def _contract_verdict_words(cards: Cards, contract: Contract, verdict: Verdict, rules: Rules) -> str:
    if verdict.legal:
        verb = "makes"
    elif verdict.undecided:
        verb = "may make"
    else:
        verb = "does not make"
    subject = capital(card_names(cards))
    sentences = [f"{subject} {verb} contract {contract.number}: {contract_words(contract, rules)}."]
    sentences += [fault.message for fault in verdict.faults]
    if verdict.legal and verdict.spare:
        sentences.append(f"Left over: {card_names(verdict.spare)}.")
    return " ".join(sentences)
