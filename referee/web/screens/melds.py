"""“Check melds”, in a game or with none open.

It is one URL, whose query says how far the player has got: whose melds (`player`) or which `contract`, then
the `cards`. Loose cards are grouped by the finder, and get help if they miss the contract. To group them by
hand, `split` asks where to `cut`, and the answer comes back with `laid`. Where the rules allow extra
melds, `extra` says whether the cards are those alone, laid after the contract.
"""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from referee.base.errors import RefereeError
from referee.cards.card import Card, write_cards
from referee.cards.parsing import is_grouped, parse_cards, parse_groups
from referee.game.deciding.laying_down import find_miscount, find_miscount_once_down, must_keep_a_discard
from referee.game.events import Buy, Down
from referee.game.state import Player
from referee.melds.checker import check_extra_melds, check_melds
from referee.melds.finder import find_melds, spare_question, spare_words
from referee.melds.readings import Meld, other_readings
from referee.melds.tapped import plain_sets, remove_keypad_suits
from referee.melds.verdicts import Verdict
from referee.rules.contracts import EXTRA_PARTS, Contract, Kind
from referee.rules.rule_set import Rules
from referee.web.context import GAME, find_player, open_game, to_player_id
from referee.web.forms.acting import act
from referee.web.forms.card_entry import colour_question, keypad_for
from referee.web.forms.rule_choice import players_in_play, rules_in_play
from referee.web.responses import flash_refusal, go_to, page, to_table
from referee.wording.of_cards import miscount_words
from referee.wording.of_hands import advise, dearest_first

blueprint = Blueprint("melds", __name__)

_MOST_REREADINGS = 20  # that a URL keeps


@blueprint.get("/check")
@blueprint.get(f"{GAME}/check")
def check() -> ResponseReturnValue:
    rules = rules_in_play()
    if "player" not in request.args and "contract" not in request.args:
        return page("melds/pick.html", rules=rules)
    player, contract = _player_and_contract(rules)
    rules = rules.for_contract(contract)
    extra = _is_about_extra_melds(player, contract, rules)
    if contract.text and not extra:
        return page("melds/unchecked.html", rules=rules, player=player, contract=contract)

    text = request.args.get("cards", "")
    # This is what links and forms keep in their query.
    asked: dict[str, int | str] = {"player": player.id} if player else {"contract": contract.number}
    if text and request.args.get("tapped"):
        asked["tapped"] = request.args["tapped"]
    if rules.allows_melds_after(contract):
        asked["extra"] = int(extra)
    common: dict[str, Any] = {"rules": rules, "player": player, "contract": contract, "asked": asked}
    keys = keypad_for(_kinds(contract, rules, extra), rules)
    if "cards" not in request.args or "edit" in request.args:
        return page("melds/keypad.html", **common, text=text, keys=keys)

    try:
        groups = parse_groups(text)
        if not groups:
            raise RefereeError("Tap or type the cards first.")
        cards = [card for group in groups for card in group]
        if "split" in request.args:
            return page("melds/split.html", **common, text=text, loose_cards=cards)
        as_laid = is_grouped(text) or "laid" in request.args or extra
        if "laid" in request.args:
            groups = _cut(cards, starts=request.args.getlist("cut", type=int))
        text = _notation(groups, as_laid)
        template, shown = _judge(groups, as_laid, extra, player, contract, rules)
        return page(template, **common, **shown, text=text)
    except RefereeError as refusal:
        return page("melds/keypad.html", refusal, **common, text=text, keys=keys)


def _player_and_contract(rules: Rules) -> tuple[Player | None, Contract]:
    """In a game, the URL names a player. With none open, it names a contract."""
    if game := open_game():
        player = find_player(request.args.get("player"))
        return player, game.contract(player)
    number = request.args.get("contract", 0, type=int)
    if not 1 <= number <= len(rules.contracts):
        abort(404)
    return None, rules.contracts[number - 1]


def _is_about_extra_melds(player: Player | None, contract: Contract, rules: Rules) -> bool:
    """Are the cards new melds, laid after the contract? Unless the URL says, they are for whoever is down."""
    if not rules.allows_melds_after(contract):
        return False
    if "extra" in request.args:
        return request.args["extra"] == "1"
    return player is not None and player.down


def _kinds(contract: Contract, rules: Rules, extra: bool) -> list[Kind]:
    """The kinds of meld that the cards may be meant as."""
    kinds = [] if extra else [part.kind for part in contract.parts]
    if rules.extra_melds:
        kinds += [part.kind for part in EXTRA_PARTS]
    return kinds


def _cut(cards: Sequence[Card], starts: Sequence[int]) -> list[list[Card]]:
    """The cards in groups, with a new one starting at each of these positions."""
    groups: list[list[Card]] = []
    for at, card in enumerate(cards):
        if at == 0 or at in starts:
            groups.append([])
        groups[-1].append(card)
    return groups


def _notation(groups: Sequence[Sequence[Card]], as_laid: bool) -> str:
    """The cards in plain notation. A single group that is to be checked as laid ends with a slash."""
    text = " / ".join(map(write_cards, groups))
    if as_laid and len(groups) == 1:
        text += " /"
    return text


def _judge(
    groups: list[list[Card]],
    as_laid: bool,
    extra: bool,
    player: Player | None,
    contract: Contract,
    rules: Rules,
) -> tuple[str, dict[str, Any]]:
    """Judge the cards. Return the template of the verdict or of help with the hand, and what it shows."""
    players = players_in_play()
    tapped = parse_cards(request.args.get("tapped", ""))
    may_have_a_set = extra or (rules.extra_melds and len(groups) > 1)
    if not may_have_a_set and contract.parts[0].ignores_rank:
        # In a meld of one colour or suit, a natural card's suit was meant.
        tapped = [card for card in tapped if rules.is_wild(card)]
    meant = remove_keypad_suits(groups, tapped, rules, players, as_laid=as_laid)
    if extra:
        verdict = check_extra_melds(meant, rules, players=players)
    elif as_laid:
        verdict = check_melds(meant, contract, rules, players=players)
    else:
        verdict = find_melds(meant[0], contract, rules, players=players)
    verdict = plain_sets(verdict, tapped, rules)

    shown = {"groups": meant, **_judge_size(player, sum(map(len, groups)), verdict, extra)}
    if not (as_laid or verdict.legal or verdict.undecided):
        return "melds/help.html", shown | {"advice": advise(verdict, contract, rules, tapped)}

    spare = ""
    faults = verdict.faults
    if verdict.legal and verdict.spare:
        spare = spare_words(verdict.spare, contract, rules, verdict.melds)
        question = spare_question(verdict.spare, contract, rules, verdict.melds)
        faults = (question,) if question else ()
    kinds = _kinds(contract, rules, extra)
    return "melds/verdict.html", shown | {
        "verdict": verdict,
        "as_laid": as_laid,
        "kinds": kinds,
        "readings": _readings(verdict.melds, rules),
        "spare": spare,
        "spare_cards": dearest_first(verdict.spare, rules),
        "colour_question": colour_question(_notation(groups, as_laid), faults, kinds, rules),
    }


def _judge_size(player: Player | None, entered: int, verdict: Verdict, extra: bool) -> dict[str, Any]:
    """What the verdict's page shows about the number of cards. Only a game knows what it should be."""
    game = open_game()
    if not game or not player:
        return {}
    melded = entered - len(verdict.spare)
    if extra:
        miscount = find_miscount_once_down(game, player, entered)
        melded += game.contract(player).size
    else:
        miscount = find_miscount(game, player, entered)
    # Whoever is still collecting their contract need not enter every card.
    if miscount and (miscount.is_too_many or verdict.legal):
        return {"miscount": miscount, "miscount_words": miscount_words(miscount, player.name)}
    return {"must_keep_a_discard": must_keep_a_discard(game, player, melded)}


def _readings(found: Sequence[Meld], rules: Rules) -> list[tuple[Meld, dict[str, str]]]:
    """Each meld as the player chose to read it, and a link for each other way, by its words.

    Each `read` in the query is one tap on such a link. They are replayed in order, because the ways to read
    one meld depend on how the others are read.
    """
    melds = list(found)

    def alternatives(at: int) -> list[Meld]:
        return other_readings(melds[at], melds[:at] + melds[at + 1 :], rules)

    def key(at: int, reading: Meld) -> str:
        return f"{at}-{reading.start}"

    taps = request.args.getlist("read")[-_MOST_REREADINGS:]
    for tap in taps:
        for at in range(len(melds)):
            melds[at] = next((other for other in alternatives(at) if key(at, other) == tap), melds[at])

    kept = ("player", "contract", "extra", "cards", "tapped", "laid", "cut")
    query: dict[str, Any] = {name: request.args.getlist(name) for name in kept}
    readings = []
    for at, meld in enumerate(melds):
        links = {
            other.words: url_for("melds.check", **query, read=[*taps, key(at, other)])
            for other in alternatives(at)
        }
        readings.append((meld, links))
    return readings


@blueprint.post(f"{GAME}/check/buy")
def buy() -> ResponseReturnValue:
    """Record a buy that nobody tapped, and check the same cards again."""
    player = request.form.get("player")
    try:
        act(Buy(to_player_id(player)))
    except RefereeError as refusal:
        flash_refusal(refusal)
    cards = request.form.get("cards")
    tapped = request.form.get("tapped")
    return go_to("melds.check", player=player, cards=cards, tapped=tapped, extra=request.form.get("extra"))


@blueprint.post(f"{GAME}/down")
def down() -> ResponseReturnValue:
    try:
        act(Down(to_player_id(request.form.get("player"))))
    except RefereeError as refusal:
        flash_refusal(refusal)
    return to_table()


@blueprint.get("/cards")
def read_cards() -> ResponseReturnValue:
    """Tell the keypad's script what typed text says, in plain notation."""
    text = request.args.get("text", "")
    try:
        groups = parse_groups(text)
    except RefereeError as error:
        return {"problem": str(error)}
    cards = " / ".join(map(write_cards, groups))
    if text.rstrip().endswith("/"):
        cards += " /"
    return {"cards": cards}
