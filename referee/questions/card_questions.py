"""Answers about particular cards. Where a question could mean something else, it gets no verdict."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.english import NUMBERS, capital, listing, plural
from referee.base.errors import RefereeError
from referee.cards.card import Cards, card_names, in_each_colour
from referee.game.state import Game, Player
from referee.melds.finder import find_melds
from referee.melds.layoffs import lay_off, read_meld
from referee.melds.placing import slid
from referee.melds.readings import naturals_in
from referee.questions.in_play import in_play
from referee.questions.match import Match
from referee.questions.mentions import cards_in, listed_contract_in
from referee.rules.contracts import Contract, Kind
from referee.rules.counting import count_hand
from referee.rules.rule_set import Rules
from referee.wording.of_cards import judge
from referee.wording.of_rules import contract_words

_ABOUT_MELDS = ("set", "run", "ace", "wilds", "wild-limit")
_LAYING_OFF = re.compile(r"\b(add|put|play|lay|hit|tack|go|goes|fit)\b.*\b(on|onto|to)\b")
_IS_IT_ONE = re.compile(r"\W*(is|are) .* an? (\w+ )?(run|straight|sequence|set|book)\W*$")
_FOR_A_VERDICT = re.compile(r"\b(legal|valid|ok|okay|allowed|meld|(go|lay) down)\b")
_PART_OF_A_MELD = re.compile(r"\b(in|into) (a|one|my|the same) (run|straight|set|book|meld)\b")
_COST = re.compile(r"\b(points?|worth|cost|score|count|much)\b")
_MOST_CARDS = 20


def of_cards(
    question: str,
    topic: str,
    rules: Rules,
    game: Game | None,
    player: Player | None,
    playing: Contract | None,
) -> Iterator[Match]:
    """`topic` is the search's best guess, `player` is named in the question, and `playing` sets the rules."""
    own = in_play(rules, playing)
    text, players = caseless(question), len(game.seated) if game else 4
    barred = (
        f" {player.name} lays nothing while their hand is wrong (law 3.4)." if player and player.off else ""
    )
    match cards_in(question, own):
        case [added, laid] if len(laid) > 2 and _LAYING_OFF.search(text):
            found = _of_lay_off(laid, added, own, players)
        case [cards] if len(cards) > 1 and topic == "points" and _COST.search(text):
            found, barred = _of_cost(cards, rules), ""
        case [cards] if 2 < len(cards) <= _MOST_CARDS and _wants_verdict(text, topic, cards, own):
            contract = listed_contract_in(question, rules) or _of_one_kind(text, rules)
            if game and player and "down" in text:
                contract = contract or game.contract(player)
            found = _verdict(cards, text, contract, topic, rules, own, players)
        case _:
            return
    if found:
        yield replace(found, text=found.text + barred)


def _of_cost(cards: Cards, rules: Rules) -> Match:
    """A card whose colour was not given gets both of its costs."""
    ranks = dict.fromkeys(c.rank for c in cards if not c.colour and c.rank in rules.priced_by_colour)
    if not ranks:
        points = plural(count_hand(cards, rules), "point")
        cost = f"{capital(card_names(cards))} left in a hand would cost {points}."
        return Match("points", "Those cards", cost)
    each = [f"{card.a_name} costs {rules.cost(card)}" for rank in ranks for card in in_each_colour(rank)]
    rest = [card for card in cards if card.colour or card.rank not in ranks]
    others = f" The rest ({card_names(rest)}) cost {count_hand(rest, rules)}." if rest else ""
    return Match("points", "Those cards", f"It depends on the colour: {listing(each)}.{others}")


def _wants_verdict(text: str, topic: str, cards: Cards, rules: Rules) -> bool:
    if _IS_IT_ONE.match(text) and not _PART_OF_A_MELD.search(text):
        return True
    if _PART_OF_A_MELD.search(text) or not naturals_in(cards, rules):  # "three wilds" are not the whole meld
        return False
    asks = _FOR_A_VERDICT.search(text) or (_kind_in(text) and re.match(r"\W*(is|are|does|do|can)\b", text))
    return bool(
        topic in (*_ABOUT_MELDS, "bad-meld")
        or len(text.split()) <= len(cards)
        or (asks and (topic not in ("split-meld", "more-than-contract") or not text.startswith("can ")))
    )


def _of_one_kind(text: str, rules: Rules) -> Contract | None:
    """The contract for cards of one colour, or of one suit, if that is what they are said to be."""
    if _kind_in(text) or not (found := re.search(r"\b(?:one|same) (colou?r|suit)\b", text)):
        return None
    kind = "suit" if found[1] == "suit" else "colour"
    return next((one for one in rules.contracts if one.parts and one.parts[0].kind == kind), None)


def _kind_in(text: str) -> Kind | None:
    is_run = re.search(r"\b(run|straight|sequence)\b", text)
    is_set = re.search(r"\b(set|book|group|trio)\b", text)
    return None if bool(is_run) == bool(is_set) else "run" if is_run else "set"


def _size_in(text: str) -> int | None:
    """The 7 of "a run of 7"."""
    sizes = {word: size for size in range(3, 14) for word in (str(size), NUMBERS[size])}
    found = re.search(r"\ba (?:run|straight|sequence|set|book) of (\w+)\W*$", text)
    return sizes.get(found[1]) if found else None


def _verdict(
    cards: Cards, text: str, contract: Contract | None, topic: str, rules: Rules, own: Rules, players: int
) -> Match | None:
    """`own` is the rules for the contract in play."""
    kind = _kind_in(text)
    if contract and not kind:
        return _as_contract(cards, contract, rules, players)
    found = judge(cards, kind, own, players, _size_in(text))
    if not kind and not found.meld and len(cards) > 5:  # they may be several melds
        checked = [one for one in rules.contracts if not one.text]
        tried = (_as_contract(cards, one, rules, players, only_if_whole=True) for one in checked)
        which = " that the referee can check" if checked != [*rules.contracts] else ""
        neither = f"As entered, {card_names(cards)} is not one legal meld, nor any of the contracts{which}."
        return next(filter(None, tried), Match("contracts", "Those cards", neither))
    topic = topic if topic in _ABOUT_MELDS else kind or (found.meld.kind if found.meld else "run")
    return Match(topic, "Those cards", found.text, examples=() if found.undecided else (found,))


def _as_contract(
    cards: Cards, contract: Contract, rules: Rules, players: int, only_if_whole: bool = False
) -> Match | None:
    if contract.text:
        text = f"Contract {contract.number} is “{contract.text}”, which only the table can judge."
        return Match("contracts", "Those cards", text)
    with suppress(RefereeError):  # too long a search
        verdict = find_melds(cards, contract, rules, players=players)
        if only_if_whole and (verdict.spare or not (verdict.legal or verdict.undecided)):
            return None
        makes = "makes" if verdict.legal else "may make" if verdict.undecided else "does not make"
        lines = [
            f"{capital(card_names(cards))} {makes} contract {contract.number}: "
            f"{contract_words(contract, rules)}.",
            *(fault.message for fault in verdict.faults),
            *([f"Left over: {card_names(verdict.spare)}."] if verdict.legal and verdict.spare else []),
        ]
        return Match("contracts", "Those cards", " ".join(lines))
    return None


def _of_lay_off(laid: Cards, added: Cards, rules: Rules, players: int) -> Match | None:
    for meld in read_meld(laid, rules, players).melds[:1]:
        verdict, which = lay_off(meld, added, rules, players), capital(listing(card.a_name for card in added))
        how = ", in place of a wild" if verdict.spare else ""
        if verdict.legal and slid(meld, verdict.melds[0], rules):
            how = ", in place of a wild that slides to an end"
        fits = f"{which} can go on the {meld.words}{how}, once you are down."
        text = fits if verdict.legal else " ".join(fault.message for fault in verdict.faults)
        return Match("lay-off", f"Adding to {card_names(laid)}", text)
    return None
