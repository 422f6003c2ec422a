"""What a correction or a change of rules would do, in words."""

from collections.abc import Iterator

from referee.base.english import figure, plural, signed
from referee.game import events as ev
from referee.game.state import Game, Player
from referee.rules.rule_set import Rules
from referee.wording.of_games import headline, result_words
from referee.wording.of_settings import changed_settings


def what_differs(game: Game, old: ev.Hand | ev.Correct, new: ev.Correct) -> str:
    """A sentence for each count and each extra that a correction changes in its hand."""
    rules = game.rules_in(game.rows[new.hand - 1])
    sentences = []
    for player in game.players:
        if old.results.get(player.id) != new.results.get(player.id):
            was = _count_words(rules, old, player)
            now = _count_words(rules, new, player)
            sentences.append(f"{player.name} was {was}, now {now}.")
    for claim in sorted(old.extras ^ new.extras):
        verb = "gets" if claim in new.extras else "loses"
        sentences.append(f"{game.player(claim.player).name} {verb} “{claim.name}”.")
    return " ".join(sentences)


def _count_words(rules: Rules, hand: ev.Hand | ev.Correct, player: Player) -> str:
    if player.id == hand.out:
        return "out"
    return result_words(hand.results[player.id], rules)


def changes(before: Game, after: Game) -> list[str]:
    """What a correction or a change of rules would do to totals, contracts, the finish and the winner."""
    lines = [
        *_totals_and_contracts(before, after),
        *_finish(before, after),
        *_set_aside(before, after),
        *_contracts_set_by_hand(before, after),
    ]
    if headline(before) != headline(after):
        lines.append(f"{headline(after)}. Before: {headline(before)}.")
    return lines or ["Totals, contracts and the lead stay as they are."]


def reach_of_new_rules(old: Rules, new: Rules) -> str:
    """Which hands a change of rules will hold for. Extras are the only thing that does not reach back."""
    changed = set(changed_settings(old, new)) - {"name", "notes"}
    of_extras = changed & {"extras", "cut_bonus"}
    sentences = []
    if of_extras:
        sentences.append(
            "Bonuses and penalties change from this hand on. Saved hands keep those that they had."
        )
    if changed - of_extras:
        subject = "The other changes" if of_extras else "The new rules"
        sentences.append(f"{subject} hold for the whole game.")
        sentences.append("Hands entered as cards are priced again; typed totals stand.")
    return " ".join(sentences)


def _totals_and_contracts(before: Game, after: Game) -> Iterator[str]:
    for old, new in zip(before.players, after.players, strict=True):
        differences = []
        if old.total != new.total:
            differences.append(f"total {figure(old.total)} → {figure(new.total)}")
        if _position(before, old) != _position(after, new):
            differences.append(f"{_position(after, new)} (was {_position(before, old)})")
        elif before.contract(old) != after.contract(new) and not after.over:
            differences.append(f"needs {after.contract(new).phrase} (was {before.contract(old).phrase})")
        if differences:
            yield f"{new.name}: {', '.join(differences)}."


def _position(game: Game, player: Player) -> str:
    if game.has_finished(player):
        return "finished"
    return f"on contract {game.contract(player).number}"


def _finish(before: Game, after: Game) -> Iterator[str]:
    """Whether the game still ends where it did."""
    length_changes = after.hands != before.hands
    if before.over and not after.over:
        yield "The game is no longer over."
    elif after.over and (length_changes or not before.over):
        yield f"The game ends with hand {after.hands}." if after.hands else "The game is over."

    uncounted = len(after.rows) - after.hands
    if uncounted and length_changes:
        yield f"{plural(uncounted, 'later hand')} will be kept, but not counted."


def _set_aside(before: Game, after: Game) -> Iterator[str]:
    """The penalties, arrivals and departures that stop counting, or that count again."""
    for place in sorted(before.set_aside ^ after.set_aside):
        subject = _as_subject(after, after.events[place])
        if place in after.set_aside:
            yield f"{subject} came after that finish, and will not count."
        else:
            yield f"{subject} will count again."


def _as_subject(game: Game, event: ev.Event) -> str:
    match event:
        case ev.Adjust():
            return f"{game.player(event.player).name}’s {penalty_words(event.points)}"
        case ev.Leave():
            return f"{game.player(event.player).name}’s leaving"
        case ev.Join():
            return f"{event.player}’s arrival"
        case _:
            return "A later change"


def penalty_words(points: int) -> str:
    """Such as "penalty (+50)". Points are bad, so a negative penalty is a "bonus (−25)"."""
    kind = "bonus" if points < 0 else "penalty"
    return f"{kind} ({signed(points)})"


def _contracts_set_by_hand(before: Game, after: Game) -> Iterator[str]:
    """Why a correction to whether someone made their contract leaves them where they are."""
    correction = after.events[-1]
    if not isinstance(correction, ev.Correct) or after.rules.together:
        return

    hand_places = [place for place, event in enumerate(after.events) if isinstance(event, ev.Hand)]
    later_events = after.events[hand_places[correction.hand - 1] :]
    moved = {event.player for event in later_events if isinstance(event, ev.SetContract)}
    old_cells = before.rows[correction.hand - 1].cells
    new_cells = after.rows[correction.hand - 1].cells
    for player in after.players:
        if player.id not in moved or player.id not in old_cells:
            continue
        if old_cells[player.id].result.made != new_cells[player.id].result.made:
            yield (
                f"{player.name} stays {_position(after, player)}, because their contract was set by hand "
                f"after hand {correction.hand}. To move them, go to Players in the menu."
            )
