"""`check`, `ask` and `replay`: the commands that give an answer, and store nothing."""

import json
import re
import sys

import click
from click.core import ParameterSource

from referee.base.cleaning import whole_number
from referee.base.english import capital, plural
from referee.base.errors import RefereeError
from referee.cards.card import write_cards
from referee.cards.parsing import is_grouped, parse_cards, parse_groups
from referee.cli.arguments import read_input, rules_option
from referee.game.state import Game
from referee.melds.checker import check_melds
from referee.melds.finder import find_melds, spare_words
from referee.melds.verdicts import Verdict
from referee.questions.asking import matches
from referee.records.everything import Everything, read_any
from referee.records.json_record import standings
from referee.rules.contract_parsing import parse_contract
from referee.rules.contracts import Contract
from referee.rules.files import load_rules
from referee.rules.rule_set import Rules
from referee.wording import of_games, of_rules


@click.command()
@rules_option
@click.option("--contract", "asked", required=True, help='A number, or melds such as "S3 R4".')
@click.option(
    "--players", default=4, show_default=True, type=click.IntRange(2, 8), help="For the size of the pack."
)
@click.argument("cards", nargs=-1, required=True)
def check(source: str, asked: str, players: int, cards: tuple[str, ...]) -> None:
    """Judge melds with a / between them, or find the melds in loose cards."""
    rules = load_rules(source)
    contract = _read_contract(asked, rules)
    rules = rules.for_contract(contract)
    text = " ".join(cards)
    if is_grouped(text):
        verdict = check_melds(parse_groups(text), contract, rules, players=players)
        heading = "Legal"
    else:
        verdict = find_melds(parse_cards(text), contract, rules, players=players)
        heading = "Legal, arranged like this"
    if not verdict.legal:
        heading = "Cannot tell yet" if verdict.undecided else "Not legal"
    click.echo(f"{heading}: {contract.phrase}")
    _print_details(verdict, contract, rules)
    if verdict.legal and rules.at_once(contract):  # with no game, the size of the hand is not known
        click.echo(of_rules.WHOLE_HAND, err=True)
    if not verdict.legal or verdict.spare:
        sys.exit(1)


def _read_contract(asked: str, rules: Rules) -> Contract:
    """The listed contract with this number, or else the melds that the text describes."""
    if re.fullmatch(r"\s*[+-]?\d+\s*", asked):
        number = whole_number(asked, "The contract", 1, len(rules.contracts))
        return rules.contracts[number - 1]
    return parse_contract(asked, rules.suited_runs)


def _print_details(verdict: Verdict, contract: Contract, rules: Rules) -> None:
    for meld in verdict.melds:
        cards = []
        for card, stands_for in zip(meld.cards, meld.reading, strict=True):
            if rules.is_wild(card) and not meld.ignores_rank:
                cards.append(f"{card} (as {stands_for})")
            else:
                cards.append(str(card))
        click.echo(f"  {capital(meld.kind)}: {' '.join(cards)}")
    for fault in verdict.faults:
        culprits = f" [{write_cards(fault.cards)}]" if fault.cards else ""
        click.echo(f"  {fault.message}{culprits}")
    if verdict.legal and verdict.spare:
        click.echo(f"  {spare_words(verdict.spare, contract, rules, verdict.melds)}")


@click.command("ask")
@rules_option
@click.option("--game", "file", metavar="FILE", help="Answer for the game in this record, under its rules.")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def ask_(source: str, file: str | None, words: tuple[str, ...]) -> None:
    """Answer a question about the rules or a game, or name the ruling for what went wrong."""
    if (
        file is not None
        and click.get_current_context().get_parameter_source("source") != ParameterSource.DEFAULT
    ):
        raise RefereeError("A game has its own rules, so give --game or --rules, not both.")
    game = None if file is None else _read_one_game(file)
    found = matches(" ".join(words), game.rules if game else load_rules(source), game)
    if not found:
        click.echo("The rules don’t cover that. It is for the table to decide.")
        sys.exit(1)
    for match in found:
        mark = " (your own rule)" if match.note else ""
        text = match.text or f"The app asks what happened, and rules: /rulings/{match.topic}"
        click.echo(f"{match.title} [{match.topic}]{mark}")
        click.echo(f"  {text}")


def _read_one_game(file: str) -> Game:
    record = read_any(read_input(file))
    if isinstance(record, Everything):
        raise RefereeError("This is a backup, not one game. Use “referee import” for it.")
    return record.game


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
def replay(file: str, as_json: bool) -> None:
    """Print a game record's standings, storing nothing."""
    game = _read_one_game(file)
    if as_json:
        click.echo(json.dumps(standings(game)))
        return
    dealer = "" if game.over else f" {game.player(game.dealer).name} deals next."
    click.echo(f"{of_games.headline(game)}{of_games.after_hands(game.hands)}.{dealer}")
    for player in game.ranked:
        place = f"{game.places[player.id]}." if player.id in game.places else f"{of_games.unplaced(player)}:"
        points = plural(player.total, "point").replace("−", "-")  # an old console would lose the sign
        contracts = "" if game.is_past_result else f"{plural(player.made, 'contract')}, "
        click.echo(f"{place} {player.name}: {contracts}{points}")
