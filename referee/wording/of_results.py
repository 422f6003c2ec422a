"""A game's result, for people who were not looking at the screen."""

import unicodedata
from dataclasses import dataclass, replace

from referee.game.state import Game, Player
from referee.rules.files import preset, preset_names
from referee.rules.rule_set import Rules
from referee.wording import of_rule_changes, of_rules
from referee.wording.of_games import headline, place, score, why
from referee.wording.of_highlights import HighlightLine
from referee.wording.of_settings import changed_settings

_LEFT_TO_RIGHT_MARK = "\u200e"


@dataclass(frozen=True)
class Occasion:
    """What tells one game from another once it is shared: its caption, the name of its rules, and its day."""

    caption: str
    rules: str
    day: str

    @property
    def rules_and_day(self) -> str:
        return f"{self.rules} · {self.day}"


def for_a_chat(game: Game, occasion: Occasion, highlights: list[HighlightLine]) -> str:
    """The result as plain text, in short paragraphs, to paste into a message."""
    result = f"🏆 {headline(game)}!" if game.has_result else f"{headline(game)}."
    paragraphs = [
        [occasion.caption, occasion.rules_and_day],
        [result, why(game)],
        [_player_line(game, player) for player in game.ranked],
        [f"• {highlight.text}" for highlight in highlights],
    ]
    return as_message(paragraphs)


def as_message(paragraphs: list[list[str]]) -> str:
    """Join paragraphs of lines into the text of a message, leaving out whatever is empty."""
    return "\n\n".join(_paragraph(lines) for lines in paragraphs if lines)


def rules_played(rules: Rules) -> str:
    """The rules in a few lines: who wins, the wilds, the points, and how the rest differs from a preset."""
    sentences = [of_rules.who_wins(rules), of_rules.wilds(rules), f"Points: {of_rules.card_costs(rules)}."]
    nearest = _nearest_preset(rules)
    if changes := _changes_from(nearest, rules):
        sentences.append(f"Otherwise as {nearest.name}, with these changes: {changes}.")
    elif nearest.name != rules.name:
        sentences.append(f"Otherwise as {nearest.name}.")
    return " ".join(sentences)


def _nearest_preset(rules: Rules) -> Rules:
    """The preset whose differences take fewest words to tell. Fewest changed settings breaks a tie."""

    def distance(usual: Rules) -> tuple[int, int]:
        return len(_changes_from(usual, rules).split()), len(changed_settings(usual, rules))

    return min(map(preset, preset_names()), key=distance)


def _changes_from(usual: Rules, rules: Rules) -> str:
    """How the rules differ from the usual ones, apart from what the summary gives in full."""
    stated = ("name", "notes", "contracts", "all_at_once", "points", "wild", "winner", "progress")
    usual = replace(usual, **{key: getattr(rules, key) for key in stated})
    return ". ".join(of_rule_changes.differences(usual, rules))


def _paragraph(lines: list[str]) -> str:
    return "\n".join(keep_direction(line) for line in lines if line)


def _player_line(game: Game, player: Player) -> str:
    """Such as "1. Ann: 12 contracts (395 points)"."""
    name = keep_direction(player.name)
    result = score(game, player)
    if not result.figure:
        return f"– {name}: {result.aside.lower()}"
    number = place(game, player)
    mark = f"{number}." if number else "–"
    line = f"{mark} {name}: {result.figure} {result.unit}"
    return f"{line} ({result.aside})" if result.aside else line


def keep_direction(text: str) -> str:
    """Keep a name in Arabic or Hebrew from turning its line, or the figures beside it, around."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return f"{_LEFT_TO_RIGHT_MARK}{text}{_LEFT_TO_RIGHT_MARK}"
    return text
