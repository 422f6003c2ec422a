"""Say which addresses are the app's, so that the worker leaves those of other sites on the host alone."""

import re

from referee.web import build_app

_UNDER_A_GAME = r"games/\d+/.*"  # the app has its own page for a wrong address there


def pattern() -> str:
    """A regular expression, in Python's and JavaScript's syntax, for a path from the app's root."""
    rules = [rule.rule for rule in build_app(alone=True).url_map.iter_rules() if rule.endpoint != "static"]
    patterns = {_as_pattern(rule.removeprefix("/")) for rule in rules}
    outside_games = sorted(one for one in patterns if not one.startswith(_UNDER_A_GAME.removesuffix(".*")))
    return f"^({'|'.join([_UNDER_A_GAME, *outside_games])})$"


def _as_pattern(rule: str) -> str:
    """Translate a rule of Flask's, such as "rules/<int:saved_id>/delete"."""
    pieces = []
    for piece in re.split("(<.*?>)", rule):
        if piece.startswith("<int"):
            pieces.append(r"\d+")
        elif choices := re.match(r"<any\((.*)\)", piece):
            pieces.append("({})".format("|".join(re.findall(r"[\w-]+", choices[1]))))
        elif piece.startswith("<"):
            pieces.append("[^/]+")
        else:
            pieces.append(re.escape(piece))
    return "".join(pieces)
