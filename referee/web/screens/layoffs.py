"""“Can I add this?” checks a lay-off, and records nothing.

It is one URL, whose query grows with each answer: the `contract`, if that matters; the `meld` on the table,
and how to `read` it; then the `cards` to add, and which `way` to add them.
"""

from collections.abc import Iterable, Sequence

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.cards.card import Cards, write_cards
from referee.cards.parsing import parse_cards
from referee.game.deciding.layoffs import are_judged_alike, barred_from_laying_off, contracts_on_the_table
from referee.melds.layoffs import kinds_in, lay_off, read_on_table
from referee.melds.placing import slid_to, sliding_wilds, swappable_wilds
from referee.melds.readings import Meld
from referee.melds.room import describe_room
from referee.melds.tapped import remove_keypad_suits
from referee.melds.verdicts import Fault
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules
from referee.web.context import GAME, open_game
from referee.web.forms.card_entry import colour_question, keypad_for
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.web.responses import page

blueprint = Blueprint("layoffs", __name__)


@blueprint.get("/check/add")
@blueprint.get(f"{GAME}/check/add")
def add() -> ResponseReturnValue:
    rules = rules_in_play()
    contracts = _possible_contracts(rules)
    if not are_judged_alike(contracts, rules):
        return page("layoffs/contract.html", rules=rules, contracts=contracts)

    contract = contracts[0]
    rules = rules.for_contract(contract)
    kinds = kinds_in(contract, rules)
    asked = {"contract": contract.number} if len(contracts) == 1 else {}  # what links keep in their query
    if "meld" not in request.args:
        return _meld_page(rules, kinds, asked)
    try:
        cards = _entered_cards("meld", "meld_tapped", rules, suits_meant="set" not in kinds)
        on_table = read_on_table(cards, rules, players_in_play(), contract)
    except RefereeError as refusal:
        return _meld_page(rules, kinds, asked, refusal=refusal)
    if not on_table.legal:
        return _meld_page(rules, kinds, asked, on_table.faults)
    return _adding_page(cards, on_table.melds, rules, asked)


def _possible_contracts(rules: Rules) -> list[Contract]:
    """The contracts that the meld could be part of: the one in the URL, or else any that is in play."""
    number = request.args.get("contract", 0, type=int)
    if 1 <= number <= len(rules.contracts):
        return [rules.contracts[number - 1]]
    game = open_game()
    return contracts_on_the_table(game) if game else list(rules.contracts)


def _meld_page(
    rules: Rules,
    kinds: Sequence[Kind],
    asked: dict[str, int],
    faults: Sequence[Fault] = (),
    refusal: RefereeError | None = None,
) -> ResponseReturnValue:
    """Ask for the meld that is on the table."""
    return page(
        "layoffs/meld.html",
        refusal,
        rules=rules,
        asked=asked,
        faults=faults,
        colour_question=colour_question(request.args.get("meld", ""), faults, kinds, rules),
        keys=keypad_for(kinds, rules),
    )


def _adding_page(
    cards: Cards, readings: Iterable[Meld], rules: Rules, asked: dict[str, int]
) -> ResponseReturnValue:
    """Ask for the cards to add to a legal meld and, once there are some, give the verdict."""
    meld, other_readings = _choose(readings, request.args.get("read"))
    verdict = swap = question = refusal = None
    if "cards" in request.args:
        try:
            added = _cards_to_add(rules)
            verdict = lay_off(meld, added, rules, players_in_play())
            swap = swappable_wilds(meld, added, rules)
            question = colour_question(request.args["cards"], verdict.faults, [meld.kind], rules)
        except RefereeError as error:
            refusal = error

    if verdict and verdict.melds:
        result, other_ways = _choose(verdict.melds, request.args.get("way"))
    else:
        result = meld
        other_ways = {}
    game = open_game()
    barred = barred_from_laying_off(game) if game else []
    return page(
        "layoffs/add.html",
        refusal,
        rules=rules,
        asked=asked,
        on_table=write_cards(cards),
        meld=meld,
        key=_key(meld),
        others=other_readings,
        room=describe_room(meld, rules),
        verdict=verdict,
        result=result,
        ways=other_ways,
        swap=swap,
        slid=sliding_wilds(meld, result, rules),
        slid_to=slid_to(meld, result, rules),
        colour_question=question,
        keys=keypad_for([meld.kind], rules),
        barred=[player.name for player in barred],
    )


def _cards_to_add(rules: Rules) -> Cards:
    # A natural card's suit is meant here, since a set's keypad has no suits.
    cards = _entered_cards("cards", "tapped", rules, suits_meant=True)
    if not cards:
        raise RefereeError("Tap or type the cards to add first.")
    return cards


def _entered_cards(field: str, tapped_field: str, rules: Rules, *, suits_meant: bool) -> Cards:
    """The cards in a field, without any suit that the keypad gave them unasked.

    `tapped_field` lists the cards that took the keypad's suit. If `suits_meant`, only wilds can lose it.
    """
    tapped = parse_cards(request.args.get(tapped_field, ""))
    if suits_meant:
        tapped = [card for card in tapped if rules.is_wild(card)]
    cards = parse_cards(request.args[field])
    return remove_keypad_suits([cards], tapped, rules, players_in_play(), as_laid=True)[0]


def _choose(melds: Iterable[Meld], key: str | None) -> tuple[Meld, dict[str, Meld]]:
    """The meld with this key, or else the first, and the others by their keys."""
    by_key = {_key(meld): meld for meld in melds}
    if key is None or key not in by_key:
        key = next(iter(by_key))
    chosen = by_key.pop(key)
    return chosen, by_key


def _key(meld: Meld) -> str:
    """What stands for one reading of a meld in a URL."""
    key = f"{meld.kind}{meld.start}"
    if meld.gaps:
        gaps = "-".join(card.rank for card in meld.gaps)
        key += f"-{len(meld.cards)}-{gaps}"
    return key
