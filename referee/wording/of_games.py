"""A game as it stands, in words: who leads and why, and what a hand came to."""

from dataclasses import dataclass

from referee.base.english import figure, listing, plural, signed
from referee.cards.card import card_names
from referee.game import events as ev
from referee.game.extras import HandExtras, times_for
from referee.game.reports.progress import is_ranked_by_contracts
from referee.game.reports.sheet import had_finished
from referee.game.reports.summary import Summary
from referee.game.roster import Roster
from referee.game.state import Game, Player, Row
from referee.rules.rule_set import Rules


@dataclass(frozen=True)
class Score:
    """A player's line in a ranking. `figure` decides the order, and is empty for someone with no place."""

    figure: str
    unit: str
    aside: str


def names(players: list[Player]) -> str:
    return listing(player.name for player in players)


def totals(game: Game) -> str:
    """Such as "Ann 20, Bob 45"."""
    return ", ".join(f"{player.name} {figure(player.total)}" for player in game.players)


def headline(game: Game) -> str:
    """Who leads or has won, such as "Ann wins" or "All level"."""
    leaders = [player.name for player in game.leaders]
    return _headline(leaders, len(game.contenders), game.over, game.scored)


def summary_headline(summary: Summary) -> str:
    """The same headline for a game in a list, where only its summary has been loaded."""
    placed = [player for player in summary.players if player.place]
    leaders = [player.name for player in placed if player.place == 1]
    return _headline(leaders, len(placed), summary.over, summary.scored)


def _headline(leaders: list[str], contenders: int, is_over: bool, is_scored: bool) -> str:
    if is_over and not is_scored:
        return "Ended with nothing scored"
    if is_over:
        verb = "share the win" if len(leaders) > 1 else "wins"
    elif len(leaders) == contenders:
        return "All level"
    else:
        verb = "lead" if len(leaders) > 1 else "leads"
    return f"{listing(leaders)} {verb}"


def after_hands(hands: int) -> str:
    """Such as " after 3 hands", to follow a headline. A game begun on paper may have had no hands here."""
    return f" after {plural(hands, 'hand')}" if hands else ""


def why(game: Game) -> str:
    """The sentences that follow the headline: the margin, and anything surprising about the result."""
    if not game.scored:
        return "Nobody wins." if game.over else "No hand has been scored yet."
    if game.named_winners:
        return "The win was not decided by the totals."
    sentences = [_margin(game), _deciding_rule(game), _early_ending(game)]
    return " ".join(sentence for sentence in sentences if sentence)


def _margin(game: Game) -> str:
    first = game.leaders[0]
    is_tied = len(game.leaders) > 1
    tied = f"Tied on {plural(first.total, 'point')}"
    if not game.runners_up:
        return f"{tied}." if is_tied else "Everyone else left."

    second = game.runners_up[0]
    others = names(game.runners_up)
    leads_on_contracts = not game.rules.points_decide and first.made > second.made
    if leads_on_contracts:
        gap = plural(first.made - second.made, "contract")
    else:
        gap = plural(second.total - first.total, "point")

    if is_tied:
        return f"{tied}, and {gap} ahead of {others}."
    if leads_on_contracts:
        return f"{first.name} {_contracts_made(game, first)}; {others} made {second.made or 'none'}."
    if game.rules.points_decide or not first.made:
        return f"By {gap} over {others}."

    made = plural(first.made, "contract")
    if first.made == len(game.rules.contracts) and first.made > 2:
        made = f"all {made}"
    return f"By {gap} over {others}, who also made {made}."


def _contracts_made(game: Game, player: Player) -> str:
    """Such as "made 7 contracts" or "finished all 12"."""
    if player.made == len(game.rules.contracts) and player.made > 2:
        return f"finished all {player.made}"
    return f"made {plural(player.made, 'contract')}"


def _deciding_rule(game: Game) -> str:
    """The rule that decided the game, where the figures seem to say that someone else is ahead."""
    first = game.leaders[0]
    if any(player.total < first.total for player in game.contenders):
        return "Contracts count before points."
    finishers = [player for player in game.contenders if game.has_finished(player)]
    if finishers and set(finishers).isdisjoint(game.leaders):
        return f"{names(finishers)} finished first, but fewest points wins."
    return ""


def _early_ending(game: Game) -> str:
    if not game.ended or game.finished:
        return ""
    if not game.hands:
        return "Scored on paper."
    if game.began_on_paper:  # the hands scored here are not all that were played
        return "The game was ended early."
    return f"Ended early, after {plural(game.hands, 'hand')}."


def place(game: Game, player: Player) -> int | None:
    """The place to show, if any. Until something is scored, nobody is first."""
    return game.places.get(player.id) if game.scored else None


def score(game: Game, player: Player) -> Score:
    """The figure by which the player is ranked, with the other one as an aside."""
    points = plural(player.total, "point")
    if player.id not in game.places:
        return Score("", "", f"{unplaced(player)}, with {points}")
    if is_ranked_by_contracts(game):
        return Score(str(player.made), "contract" if player.made == 1 else "contracts", points)
    has_contracts = game.rules.going_down_matters and not game.is_past_result
    aside = plural(player.made, "contract") if has_contracts else ""
    return Score(figure(player.total), "point" if abs(player.total) == 1 else "points", aside)


def unplaced(player: Player) -> str:
    """Why a player has no place."""
    return "Left" if player.left else "Joined after the finish"


def result_words(result: ev.Result, rules: Rules) -> str:
    """One player's count, such as "25 (K K 7, went down)" or "90 (1 missing, didn’t go down)"."""
    details = []
    if result.cards:
        details.append(card_names(result.cards))
    if result.missing:
        details.append(f"{result.missing} missing")
    if rules.going_down_matters:
        details.append("went down" if result.made else "didn’t go down")
    if not details:
        return str(result.cost(rules))
    return f"{result.cost(rules)} ({', '.join(details)})"


def extras_words(id_: ev.PlayerId, extras: HandExtras, count: int | None = None) -> list[str]:
    """What a hand's extras did to one player's count, such as "30 × 2" and "Penalty +50"."""
    phrases = []
    times = times_for(id_, extras)
    if times > 1 and count is not None:
        phrases.append(f"{count} × {times}")
    for extra in extras.get(id_, ()):
        phrases.append(f"{extra.name} {signed(extra.points)}" if extra.points else extra.name)
    return phrases


def cell_remarks(game: Game, row: Row, player: Player) -> list[str]:
    """What a cell of the sheet says below its figures, where they would otherwise puzzle."""
    cell = row.cells[player.id]
    remarks = extras_words(player.id, row.extras, cell.result.cost(game.rules_in(row)))
    if cell.result.missing:
        remarks.insert(0, f"{cell.result.missing} missing")
    if had_finished(game, row, player):
        return ["Finished", *remarks]
    if cell.result.made and not cell.moves_on and row.counted:
        return ["Not out", *remarks]
    return remarks


def went_out(game: Game | Roster, out: int | None) -> str:
    if out is None:
        return "Nobody went out"
    return f"{game.player(out).name} went out"


def hand_words(game: Game | Roster, hand: ev.Hand | ev.Correct, stage: int) -> str:
    """A whole hand in a line: who went out, every count, and the extras. It was played at this `stage`."""
    phrases = [went_out(game, hand.out)]
    for id_, result in hand.results.items():
        phrases.append(f"{game.player(id_).name} had {result_words(result, game.rules_at(stage))}")
    for claim in sorted(hand.extras):
        phrases.append(f"“{claim.name}” for {game.player(claim.player).name}")
    return ", ".join(phrases)


def banners(game: Game, counting: bool = False) -> list[tuple[Player | None, str]]:
    """What the table must keep in mind until it is fixed, each with the player that it is about, if any.

    Once the hand is being counted it is too late to fix a hand's size, so no remedy is given.
    """
    found: list[tuple[Player | None, str]] = []
    for player in game.seated:
        if player.off:
            found.append((player, _wrong_size_banner(player, counting)))
    if game.face_up:
        found.append((None, _face_up_banner(game, game.face_up)))
    return found


def _wrong_size_banner(player: Player, counting: bool) -> str:
    if player.off < 0:
        fault = f"{player.name} is {-player.off} short"
        remedy = "draw without discarding"
    else:
        fault = f"{player.name} has {player.off} too many"
        remedy = "discard without drawing"
    return fault if counting else f"{fault}: {remedy}; no laying down"


def _face_up_banner(game: Game, ruling: ev.Ruling) -> str:
    if ruling.face_up != 1:
        discard = "or the last discard"
        if not game.rules.discard_when_down:
            discard = "or, if you are not down, the last discard"
        return f"Cards are face up on the stock: draw the top face-up card, the top face-down card {discard}"

    opening = "A card is face up on the stock"
    if ruling.next_player is None:
        return f"{opening}: the next player takes it, or has it buried"
    chooser = game.player(ruling.next_player)
    if chooser.off > 0:
        return f"{opening}: {chooser.name} may not draw, so has it buried"
    return f"{opening}: {chooser.name} takes it, or has it buried"
