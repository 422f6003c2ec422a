"""“Can I add this?” Lay-offs are checked, never recorded."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.cards.card import Cards, written
from referee.cards.parsing import parse_cards
from referee.melds.layoffs import kinds_in, lay_off, read_on_table
from referee.melds.placing import slid, swappable
from referee.melds.readings import Meld
from referee.melds.room import room
from referee.melds.tapped import as_meant
from referee.rules.contracts import Contract, Kind
from referee.rules.rule_set import Rules
from referee.web.context import GAME, open_log
from referee.web.forms.acting import page, refusals
from referee.web.forms.card_entry import colour_choice, keys_for
from referee.web.forms.rule_choice import players_in_play, rules_in_play

blueprint = Blueprint("layoffs", __name__)


@blueprint.get("/check/add")
@blueprint.get(f"{GAME}/check/add")
def add() -> ResponseReturnValue:
    rules, players, readings = rules_in_play(), players_in_play(), None
    contract, *unlike = contracts = _contracts(rules)
    if any(_how_it_melds(other, rules) != _how_it_melds(contract, rules) for other in unlike):
        return page("layoffs/contract.html", rules=rules, contracts=contracts)
    rules, kinds = rules.for_contract(contract), kinds_in(contract)
    about = {"rules": rules, "asked": {} if unlike else {"contract": contract.number}}
    with refusals():
        if "meld" in request.args:
            cards = _entered("meld", "meld_tapped", rules, suits_meant="set" not in kinds)
            readings = read_on_table(cards, rules, players, contract)
    if not readings or not readings.legal:
        faults = readings.faults if readings else ()
        choice = colour_choice(request.args.get("meld", ""), faults, kinds, rules)
        return page("layoffs/meld.html", **about, faults=faults, choice=choice, keys=keys_for(kinds, rules))
    keyed = {_key(meld): meld for meld in readings.melds}
    key = request.args["read"] if request.args.get("read") in keyed else next(iter(keyed))
    meld, verdict, swap, choice = keyed.pop(key), None, None, None
    with refusals():
        if "cards" in request.args:
            # A natural card's suit is meant here, since a set's keypad has no suits.
            added = _entered("cards", "tapped", rules, suits_meant=True)
            if not added:
                raise RefereeError("Tap or type the cards to add first.")
            verdict, swap = lay_off(meld, added, rules, players), swappable(meld, added, rules)
            choice = colour_choice(request.args["cards"], verdict.faults, [meld.kind], rules)
    ways = {_key(way): way for way in verdict.melds} if verdict else {}
    shown = ways.pop(request.args.get("way", ""), None) or ways.pop(next(iter(ways), ""), meld)
    return page(
        "layoffs/add.html",
        **about,
        on_table=written(cards),
        shown=shown,
        ways=ways,
        meld=meld,
        key=key,
        others=keyed,
        room=room(meld, rules),
        verdict=verdict,
        swap=swap,
        slid=slid(meld, shown, rules),
        choice=choice,
        keys=keys_for([meld.kind], rules),
        barred=_barred(),
    )


def _contracts(rules: Rules) -> list[Contract]:
    """Those that the meld could belong to: the one in the URL, or else any that is being played."""
    number = request.args.get("contract", 0, type=int)
    if 1 <= number <= len(rules.contracts):
        return [rules.contracts[number - 1]]
    log = open_log()
    played = {log.game.contract(player).number for player in log.game.seated} if log else None
    return [contract for contract in rules.contracts if not played or contract.number in played]


def _how_it_melds(contract: Contract, rules: Rules) -> tuple[Rules, list[Kind]]:
    return rules.for_contract(contract), kinds_in(contract)


def _entered(field: str, tapped_field: str, rules: Rules, *, suits_meant: bool) -> Cards:
    tapped = parse_cards(request.args.get(tapped_field, ""))
    unsure = [card for card in tapped if rules.is_wild(card) or not suits_meant]
    return as_meant([parse_cards(request.args[field])], unsure, rules, players_in_play(), as_laid=True)[0]


def _barred() -> list[str]:
    """Who may not lay off under law 3.4."""
    log = open_log()
    return [player.name for player in log.game.seated if player.off] if log else []


def _key(meld: Meld) -> str:
    """Names one reading in a URL."""
    gaps = f"-{len(meld.cards)}-{'-'.join(card.rank for card in meld.gaps)}" if meld.gaps else ""
    return f"{meld.kind}{meld.start}{gaps}"
