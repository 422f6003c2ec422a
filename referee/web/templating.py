"""What templates can call."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import date, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, g, request, url_for
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from referee.base.english import figure, listing, ordinal, plural, signed
from referee.cards import card as cards
from referee.game.reports.progress import track
from referee.game.reports.sheet import sheet_lines
from referee.game.state import Game, Player
from referee.questions import own_rules
from referee.rules.files import about
from referee.web.context import is_poll, open_log, seen
from referee.web.drawings.icons import icon
from referee.wording import of_games, of_log, of_rules, of_table

# Every page has them all, since a tap replaces the page but not the document.
_STYLES = ("base", "forms", "rules", "cards", "table", "board", "over", "sheet", "paper", "history")
_SCRIPTS = ("taps", "outbox", "screens", "keep", "keypad", "new_game", "rules", "files", "share")
STYLES = [f"css/{name}.css" for name in _STYLES]
SCRIPTS = ["htmx.min.js", *(f"js/{name}.js" for name in _SCRIPTS)]


def init_app(app: Flask) -> None:
    @cache
    def digest(name: str) -> str:
        return hashlib.sha256(Path(app.static_folder or "", name).read_bytes()).hexdigest()[:8]

    @lru_cache(maxsize=128)
    def asset(name: str, _root: str) -> str:
        return url_for("static", filename=name, v=digest(name))

    @app.context_processor
    def game_in_view() -> dict[str, object]:
        log = open_log()
        return {"log": log, "game": log and log.game}

    scripts = [*SCRIPTS, "js/alone.js"] if app.config["ALONE"] else SCRIPTS
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        figure=figure,
        signed=signed,
        plural=plural,
        ordinal=ordinal,
        listing=listing,
        day=day,
        written=cards.written,
        card_names=cards.card_names,
        starred=starred,
    )
    app.jinja_env.globals.update(
        asset=lambda name: asset(name, request.script_root),
        form_guard=form_guard,
        assets_version=cache(lambda: "".join(digest(name)[:4] for name in (*STYLES, *scripts))),
        STYLES=STYLES,
        SCRIPTS=scripts,
        alone=app.config["ALONE"],
        this_page=this_page,
        today=date.today,
        sheet_lines=sheet_lines,
        is_poll=is_poll,
        heading=heading,
        hue=hue,
        icon=icon,
        of_log=of_log,
        of_games=of_games,
        of_rules=of_rules,
        about=about,
        notes_on=own_rules.notes_on,
        of_table=of_table,
        track=track,
        RANKS=cards.RANKS,
        SUITS=cards.SUITS,
        SYMBOLS=cards.SYMBOLS,
        Card=cards.Card,
        in_each_colour=cards.in_each_colour,
    )


def form_guard(version: int | None = None) -> Markup:
    """The hidden fields of every form that writes. `version` is for a page outside its game."""
    if version is None:
        # A form shown again keeps the version it started from, until its sender has been told of the news.
        log, behind = open_log(), request.method == "POST" and not g.get("caught_up")
        version = seen() if behind else log.version if log else 0
    return Markup(
        '<input type="hidden" name="csrf_token" value="{}">'
        '<input type="hidden" name="token" value="{}">'
        '<input type="hidden" name="seen" value="{}" data-keep-too>'
    ).format(generate_csrf(), secrets.token_urlsafe(9), version)


def hue(game: Game, player: Player) -> str:
    """The class that sets `--hue`. It goes by order of arrival, so a change of seats keeps it."""
    return f"hue-{game.arrival(player) % 8}"


def starred(text: str) -> str:
    """Cards as the keypad writes them in its field."""
    return " ".join("★" if word == cards.JOKER else word for word in text.split(" "))


def this_page(**query: Any) -> str:
    """The URL of the page being shown, with `query` in place of the query it was asked for with."""
    return url_for(request.endpoint or "", **(request.view_args or {}), **query)


def day(stamp: str, relative: bool = True) -> str:
    """A stored time as a date, in the host's time zone."""
    then = datetime.fromisoformat(stamp).astimezone().date()
    ago = (date.today() - then).days
    return ("today", "yesterday")[ago] if relative and 0 <= ago <= 1 else f"{then.day} {then:%B %Y}"


_SURELY_SHOWN, _ENDING = 4, 3  # letters


def heading(name: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """Each word as a start that may be cut, and an ending that tells it from a word that starts alike."""
    others = {word for other in names if other != name for word in other.split()}

    def parts(word: str) -> tuple[str, str]:
        alike = any(other != word and other[:_SURELY_SHOWN] == word[:_SURELY_SHOWN] for other in others)
        return (word[:-_ENDING], word[-_ENDING:]) if alike and word[_SURELY_SHOWN + _ENDING :] else (word, "")

    return [parts(word) for word in name.split()]
