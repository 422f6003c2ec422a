"""A game as it stands, in words: who leads and why, and what a hand came to."""

from referee.base.english import listing, plural, signed
from referee.cards.card import card_names
from referee.game import events as ev
from referee.game.extras import Given, times_for
from referee.game.reports.summary import Summary
from referee.game.state import Game, Player
from referee.rules.rule_set import Rules


def names(players: list[Player]) -> str:
    return listing(player.name for player in players)


def headline(game: Game) -> str:
    leaders = [player.name for player in game.leaders]
    return _headline(leaders, len(game.contenders), game.over, game.scored)


def after_hands(hands: int) -> str:
    """To follow a headline, with its leading space. A game begun on paper may have had no hands here."""
    return f" after {plural(hands, 'hand')}" if hands else ""


def summary_headline(summary: Summary) -> str:
    placed = [player for player in summary.players if player.place]
    leaders = [player.name for player in placed if player.place == 1]
    return _headline(leaders, len(placed), summary.over, summary.scored)


def _headline(leaders: list[str], contenders: int, over: bool, scored: bool) -> str:
    if over and not scored:
        return "Ended with nothing scored"
    if over:
        return f"{listing(leaders)} {'share the win' if leaders[1:] else 'wins'}"
    if len(leaders) == contenders:
        return "All level"
    return f"{listing(leaders)} {'lead' if leaders[1:] else 'leads'}"


def why(game: Game) -> str:
    """The margin, to follow the headline."""
    if not game.scored:
        return "Nobody wins." if game.over else "No hand has been scored yet."
    return " ".join(filter(None, [_margin(game), _despite(game), _ending(game)]))


def _margin(game: Game) -> str:
    first, behind = game.leaders[0], game.runners_up
    tied = f"Tied on {plural(first.total, 'point')}"
    if not behind:
        return f"{tied}." if game.leaders[1:] else "Everyone else left."
    second, others = behind[0], names(behind)
    on_contracts = not game.rules.points_decide and first.made > second.made
    gap = plural(first.made - second.made, "contract") if on_contracts else ""
    gap = gap or plural(second.total - first.total, "point")
    if game.leaders[1:]:
        return f"{tied}, and {gap} ahead of {others}."
    if on_contracts:
        return f"By {gap} ({first.made} to {second.made}) over {others}."
    if game.rules.points_decide or not first.made:
        return f"By {gap} over {others}."
    every = "all " if first.made == len(game.rules.contracts) > 2 else ""
    return f"By {gap} over {others}, who also made {every}{plural(first.made, 'contract')}."


def _despite(game: Game) -> str:
    """The rule that decided, where the figures seem to say that someone else is ahead."""
    first = game.leaders[0]
    if any(player.total < first.total for player in game.contenders):
        return "Contracts count before points."
    finishers = [player for player in game.contenders if game.has_finished(player)]
    if finishers and not set(finishers) & set(game.leaders):
        return f"{names(finishers)} finished first, but fewest points wins."
    return ""


def _ending(game: Game) -> str:
    if not game.ended or game.finished:
        return ""
    if not game.hands:
        return "Scored on paper."
    if game.began_on_paper:
        return "The game was ended early."
    return f"Ended early, after {plural(game.hands, 'hand')}."


def place(game: Game, player: Player) -> int | None:
    """The place to show. Until something is scored, nobody is first."""
    return game.places.get(player.id) if game.scored else None


def standing(game: Game, player: Player) -> str:
    """What goes beside a total in the places. Contracts are left out where they decide nothing."""
    if player.id not in game.places:
        return unplaced(player)
    return "" if game.rules.together and game.rules.points_decide else plural(player.made, "contract")


def unplaced(player: Player) -> str:
    """Why a player has no place."""
    return "Left" if player.left else "Joined after the finish"


def result_words(result: ev.Result, rules: Rules) -> str:
    notes = [card_names(result.cards or ()), f"{result.missing} missing" if result.missing else ""]
    return (
        f"{result.cost(rules)} ({', '.join([*filter(None, notes), 'made' if result.made else 'not made'])})"
    )


def extras_words(id_: ev.PlayerId, extras: Given, count: int | None = None) -> list[str]:
    """What extras did to one player's count: "30 × 2", "Penalty +50"."""
    times = times_for(id_, extras)
    own = [f"{one.name} {signed(one.points)}" if one.points else one.name for one in extras.get(id_, ())]
    return [f"{count} × {times}", *own] if times > 1 and count is not None else own


def went_out(game: Game, out: int | None) -> str:
    return f"{'Nobody' if out is None else game.player(out).name} went out"


def hand_words(game: Game, hand: ev.Hand | ev.Correct) -> str:
    counts = [
        f"{game.player(id_).name} had {result_words(result, game.rules)}"
        for id_, result in hand.results.items()
    ]
    extras = [f"“{name}” for {game.player(id_).name}" for id_, name in sorted(hand.extras)]
    return ", ".join([went_out(game, hand.out), *counts, *extras])


def banners(game: Game, counting: bool = False) -> list[tuple[Player | None, str]]:
    """What the table must keep in mind until it is fixed, each with the player it is about."""
    found: list[tuple[Player | None, str]] = []
    for player in game.seated:
        if player.off:
            fault = f"is {-player.off} short" if player.off < 0 else f"has {player.off} too many"
            remedy = "draw without discarding" if player.off < 0 else "discard without drawing"
            found.append(
                (player, f"{player.name} {fault}" + ("" if counting else f": {remedy}; no laying down"))
            )
    if (ruling := game.face_up) and ruling.face_up == 1:
        chooser = None if ruling.next_player is None else game.player(ruling.next_player)
        choice = (
            "may not draw, so has it buried" if chooser and chooser.off > 0 else "takes it, or has it buried"
        )
        name = chooser.name if chooser else "the next player"
        found.append((None, f"A card is face up on the stock: {name} {choice}"))
    elif ruling:
        choices = "draw the top face-up card, the top face-down card or the last discard"
        found.append((None, f"Cards are face up on the stock: {choices}"))
    return found
