"""Check melds, in a game or with none open."""

from collections.abc import Sequence

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.cards.card import Card, written
from referee.cards.parsing import is_grouped, parse_cards, parse_groups
from referee.game.events import Down
from referee.game.state import Player
from referee.melds.checker import check_melds
from referee.melds.finder import find_melds, spare_question, spare_words
from referee.melds.readings import Meld, other_readings
from referee.melds.tapped import as_meant, plain_sets
from referee.rules.contracts import Contract
from referee.rules.rule_set import Rules
from referee.web.context import GAME, find_player, open_log, to_player_id, to_table
from referee.web.forms.acting import act, flashed_refusals, page, refusals
from referee.web.forms.card_entry import colour_choice, keys_for
from referee.web.forms.rule_choice import on_offer, players_in_play, rules_in_play

blueprint = Blueprint("melds", __name__)


@blueprint.get("/check")
@blueprint.get(f"{GAME}/check")
def check() -> ResponseReturnValue:
    rules, text = rules_in_play(), request.args.get("cards")
    if not request.args.keys() & {"player", "contract"}:
        return page("melds/pick.html", rules=rules, on_offer=on_offer)
    player, contract, asked = _subject(rules)
    rules = rules.for_contract(contract)
    if contract.text:
        return page("melds/unchecked.html", rules=rules, player=player, contract=contract)
    if text and request.args.get("tapped"):
        asked["tapped"] = request.args["tapped"]
    about = {"rules": rules, "player": player, "contract": contract, "asked": asked, "text": text or ""}
    if text is not None and "edit" not in request.args:
        with refusals():
            groups = parse_groups(text)
            if not groups:
                raise RefereeError("Tap or type the cards first.")
            cards = [card for group in groups for card in group]
            if "split" in request.args:
                return page("melds/split.html", **about, cards=cards)
            as_laid = is_grouped(text) or "laid" in request.args
            groups = _cut(cards) if "laid" in request.args else groups
            text = " / ".join(map(written, groups)) + (" /" if as_laid and len(groups) == 1 else "")
            about["text"] = text
            return page("melds/verdict.html", **about, **_judged(groups, text, as_laid, contract, rules))
    return page("melds/keypad.html", **about, keys=keys_for([part.kind for part in contract.parts], rules))


def _judged(
    groups: list[list[Card]], text: str, as_laid: bool, contract: Contract, rules: Rules
) -> dict[str, object]:
    """What the verdict's page shows."""
    tapped, players = parse_cards(request.args.get("tapped", "")), players_in_play()
    if contract.parts[0].ignores_rank:  # a natural card's suit is meant
        tapped = [card for card in tapped if rules.is_wild(card)]
    meant = as_meant(groups, tapped, rules, players, as_laid=as_laid)
    if as_laid:
        verdict = check_melds(meant, contract, rules, players=players)
    else:
        verdict = find_melds(meant[0], contract, rules, players=players)
    verdict = plain_sets(verdict, tapped, rules)
    spare, faults = "", verdict.faults
    if verdict.legal and verdict.spare:
        spare = spare_words(verdict.spare, contract, rules, verdict.melds)
        question = spare_question(verdict.spare, contract, rules, verdict.melds)
        faults = (question,) if question else ()
    return {
        "verdict": verdict,
        "groups": meant,
        "as_laid": as_laid,
        "shown": _as_chosen(list(verdict.melds), rules),
        "spare": spare,
        "choice": colour_choice(text, faults, [part.kind for part in contract.parts], rules),
    }


def _subject(rules: Rules) -> tuple[Player | None, Contract, dict[str, int | str]]:
    """Whose melds, against which contract, and the query that says so."""
    if log := open_log():
        player = find_player(request.args.get("player"))
        return player, log.game.contract(player), {"player": player.id}
    number = request.args.get("contract", 0, type=int)
    if not 1 <= number <= len(rules.contracts):
        abort(404)
    return None, rules.contracts[number - 1], {"contract": number}


def _cut(cards: Sequence[Card]) -> list[list[Card]]:
    starts, groups = request.args.getlist("cut", type=int), list[list[Card]]()
    for at, card in enumerate(cards):
        if at in starts or not groups:
            groups.append([])
        groups[-1].append(card)
    return groups


def _as_chosen(melds: list[Meld], rules: Rules) -> list[tuple[Meld, dict[str, str]]]:
    """Each meld as the player chose to read it, with a link to each other reading."""

    def others(at: int) -> list[Meld]:
        return other_readings(melds[at], melds[:at] + melds[at + 1 :], rules)

    chosen = request.args.getlist("read")[-20:]
    for choice in chosen:
        for at in range(len(melds)):
            melds[at] = next((other for other in others(at) if choice == f"{at}-{other.start}"), melds[at])
    query = {
        key: request.args.getlist(key) for key in ("player", "contract", "cards", "tapped", "laid", "cut")
    }

    def link(at: int, other: Meld) -> str:
        return url_for("melds.check", **query, read=[*chosen, f"{at}-{other.start}"])  # type: ignore[arg-type]

    return [(meld, {other.words: link(at, other) for other in others(at)}) for at, meld in enumerate(melds)]


@blueprint.post(f"{GAME}/down")
def down() -> ResponseReturnValue:
    with flashed_refusals():
        act(Down(to_player_id(request.form.get("player"))))
    return to_table()


@blueprint.get("/cards")
def read_cards() -> ResponseReturnValue:
    """For the keypad: what typed text says, in plain notation."""
    text = request.args.get("text", "")
    try:
        cards = " / ".join(map(written, parse_groups(text)))
        return {"cards": f"{cards} /" if text.rstrip().endswith("/") else cards}
    except RefereeError as error:
        return {"problem": str(error)}
