"""Answers about particular cards: what they cost, whether they lay off, and whether they are legal."""

from dataclasses import replace

from referee.base.english import capital, listing, plural, uncapital
from referee.base.errors import RefereeError
from referee.cards.card import Cards, card_names, in_each_colour
from referee.game.state import Game, Player
from referee.melds.finder import find_melds
from referee.melds.layoffs import lay_off, read_meld
from referee.melds.placing import sliding_wilds
from referee.melds.room import describe_room
from referee.melds.verdicts import Verdict
from referee.questions.card_question import CardQuestion
from referee.questions.match import Match
from referee.questions.question import Question
from referee.questions.rule_facts import rules_in_contract
from referee.rules.contracts import Contract
from referee.rules.counting import count_hand
from referee.rules.rule_set import Rules
from referee.wording.of_cards import judge
from referee.wording.of_hands import advise
from referee.wording.of_rules import contract_words

_TITLE = "Those cards"
_FEWEST_IN_TWO_MELDS = 6
_USUAL_PLAYERS = 4  # the number of players sets the size of the pack
_MELD_TOPICS = ("set", "run", "ace", "wilds", "wild-limit")


def match_for_cards(question: Question, rules: Rules, game: Game | None) -> Match | None:
    """The answer about the question's cards. It is None if there are none, or they cannot be judged."""
    asked = question.cards
    if not asked:
        return None
    own_rules = rules_in_contract(rules, question.contract)
    if asked.asks == "cost":
        return Match("points", _TITLE, _cost_words(asked.cards, own_rules))

    players = len(game.seated) if game else _USUAL_PLAYERS
    if asked.asks == "lay-off":
        found = _match_for_lay_off(asked.onto, asked.cards, own_rules, players)
    elif asked.asks == "what-fits":
        found = _match_for_what_fits(asked.cards, own_rules, players)
    elif asked.contract:
        found = _match_for_contract(asked.cards, asked.contract, rules, players)
    elif asked.asks == "going-down" and game and not game.over:
        found = _match_for_going_down(asked.cards, list(question.players) or game.seated, game)
    elif asked.asks == "going-down":
        found = _match_for_any_contract(asked.cards, rules, players, with_spare=True)
    else:
        found = _match_for_meld(asked, question.topic, rules, own_rules, players)

    barred = [player.name for player in question.players if player.off]
    if found and barred:
        return replace(
            found, text=f"{found.text} {barred[0]} lays nothing while their hand is wrong (law 3.4)."
        )
    return found


def _cost_words(cards: Cards, rules: Rules) -> str:
    """What the cards cost. A card whose colour matters, but was not given, gets both of its costs."""
    uncertain = [card for card in cards if not card.colour and card.rank in rules.priced_by_colour]
    if not uncertain:
        points = plural(count_hand(cards, rules), "point")
        if len(cards) == 1:
            return f"{capital(cards[0].a_name)} costs {points}, if it is left in a hand."
        return f"{capital(card_names(cards))} left in a hand would cost {points}."

    costs = []
    for rank in dict.fromkeys(card.rank for card in uncertain):
        costs += [f"{card.a_name} costs {rules.cost(card)}" for card in in_each_colour(rank)]
    words = f"It depends on the colour: {listing(costs)}."
    rest = [card for card in cards if card not in uncertain]
    if rest:
        words += f" The rest ({card_names(rest)}) cost {count_hand(rest, rules)}."
    return words


def _match_for_lay_off(laid: Cards, added: Cards, rules: Rules, players: int) -> Match | None:
    """Whether the `added` cards go on the `laid` ones, or None if those are not a meld."""
    readings = read_meld(laid, rules, players).melds
    if not readings:
        return None
    verdicts = {meld: lay_off(meld, added, rules, players) for meld in readings}
    meld = readings[0]
    verdict = verdicts[meld]
    title = f"Adding to {card_names(laid)}"
    subject = capital(listing(card.a_name for card in added))

    if not verdict.legal:
        reasons = " ".join(fault.message for fault in verdict.faults)
        if verdict.undecided:
            return Match("lay-off", title, f"That depends on the suits. {reasons}")
        other = next((other for other in readings if verdicts[other].legal), None)
        if other:  # a wild at the end of a run may stand at either end
            return Match("lay-off", title, f"{subject} can go on it only if it was laid as a {other.words}.")
        if "cannot join" not in reasons:  # which says it all
            reasons = f"{subject} cannot go on the {meld.words}: {uncapital(reasons)}"
        return Match("lay-off", title, reasons, is_legal=False)

    if sliding_wilds(meld, verdict.melds[0], rules):
        how = ", in place of a wild that slides to an end"
    elif verdict.spare:
        how = ", in place of a wild that you must play in that turn"
    else:
        how = ""
    return Match(
        "lay-off", title, f"{subject} can go on the {meld.words}{how}, once you are down.", is_legal=True
    )


def _match_for_what_fits(laid: Cards, rules: Rules, players: int) -> Match | None:
    readings = read_meld(laid, rules, players).melds
    if not readings:
        return None
    return Match("lay-off", f"Adding to {card_names(laid)}", " ".join(describe_room(readings[0], rules)))


def _match_for_meld(
    asked: CardQuestion, topic: str | None, rules: Rules, own_rules: Rules, players: int
) -> Match:
    """The verdict on the cards as one meld, under the `own_rules` of the contract in play."""
    example = judge(asked.cards, asked.kind, own_rules, players, asked.size)
    if not asked.kind and not example.meld and len(asked.cards) >= _FEWEST_IN_TWO_MELDS:
        return _match_for_any_contract(asked.cards, rules, players, with_spare=False)

    if topic is None or topic not in _MELD_TOPICS:
        topic = asked.kind or (example.meld.kind if example.meld else "run")
    if example.undecided:
        return Match(topic, _TITLE, example.text)
    return Match(topic, _TITLE, example.text, examples=(example,), is_legal=bool(example.meld))


def _match_for_any_contract(cards: Cards, rules: Rules, players: int, with_spare: bool) -> Match:
    """The first contract that the cards make, with none of them left over unless `with_spare`."""
    checkable = [contract for contract in rules.contracts if not contract.text]
    for contract in checkable:
        verdict = _search(cards, contract, rules, players)
        if verdict and (verdict.legal or verdict.undecided) and (with_spare or not verdict.spare):
            return _match_for_verdict(cards, contract, verdict, rules)

    which = "the contracts"
    if len(checkable) < len(rules.contracts):
        which += " that the referee can check"
    if with_spare:
        text = f"{capital(card_names(cards))} is not enough to go down: it makes none of {which}."
    else:
        text = f"As entered, {card_names(cards)} is not one legal meld, nor any of {which}."
    return Match("contracts", _TITLE, text, is_legal=False)


def _match_for_going_down(cards: Cards, candidates: list[Player], game: Game) -> Match | None:
    """Whether the cards let these players go down, each on their own contract."""
    contracts = {game.contract(player).number: game.contract(player) for player in candidates}
    players = len(game.seated)
    if len(contracts) == 1:
        return _match_for_contract(cards, game.contract(candidates[0]), game.rules, players)

    found = {
        number: _match_for_contract(cards, one, game.rules, players) for number, one in contracts.items()
    }
    matches = {number: match for number, match in found.items() if match}
    if len(matches) < len(found):
        return None
    legality = {player.name: matches[game.contract(player).number].is_legal for player in candidates}
    able = [name for name, is_legal in legality.items() if is_legal]
    unable = [name for name, is_legal in legality.items() if is_legal is False]
    subject = capital(card_names(cards))
    if len(able) + len(unable) < len(candidates):
        headline = f"Whether {card_names(cards)} is enough to go down depends on whose hand it is."
    elif not able:
        headline = f"{subject} is not enough for {listing(unable, 'or')} to go down."
    elif unable:
        headline = f"{listing(able)} can go down with {card_names(cards)}, but {listing(unable)} cannot."
    else:
        headline = f"{listing(able)} can go down with {card_names(cards)}."

    sentences = [headline]
    for player in candidates:
        contract = game.contract(player)
        sentences.append(f"{player.name}’s contract is {contract_words(contract, game.rules)}.")
    return Match("contracts", _TITLE, " ".join(sentences), is_legal=bool(able))


def _match_for_contract(cards: Cards, contract: Contract, rules: Rules, players: int) -> Match | None:
    """Whether the cards make the contract, or None if that would take too long to find out."""
    if contract.text:
        text = f"Contract {contract.number} is “{contract.text}”, which only the table can judge."
        return Match("contracts", _TITLE, text)
    verdict = _search(cards, contract, rules, players)
    return _match_for_verdict(cards, contract, verdict, rules) if verdict else None


def _search(cards: Cards, contract: Contract, rules: Rules, players: int) -> Verdict | None:
    try:
        return find_melds(cards, contract, rules, players=players)
    except RefereeError:  # the search would take too long
        return None


def _match_for_verdict(cards: Cards, contract: Contract, verdict: Verdict, rules: Rules) -> Match:
    subject = capital(card_names(cards))
    goal = contract_words(contract, rules)
    if contract.number:
        goal = f"contract {contract.number}, {goal}"
    elif len(contract.parts) == 1:
        goal = f"a {goal}"

    if verdict.legal:
        melds = listing(card_names(meld.cards) for meld in verdict.melds)
        spare = f", with {card_names(verdict.spare)} left over" if verdict.spare else ""
        return Match("contracts", _TITLE, f"{subject} makes {goal}{spare}. Lay it as {melds}.", is_legal=True)
    if verdict.undecided:
        reasons = " ".join(fault.message for fault in verdict.faults)
        return Match("contracts", _TITLE, f"{subject} may make {goal}, if the suits are right. {reasons}")

    advice = advise(verdict, contract, rules.for_contract(contract))
    needed = f": {uncapital(advice.headline)}" if advice.headline.startswith("You need") else ""
    text = " ".join([f"{subject} does not make {goal}{needed}.", *advice.notes])
    return Match("contracts", _TITLE, text, is_legal=False)
