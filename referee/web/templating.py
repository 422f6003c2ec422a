"""The filters, functions and values that every template can use."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, request, url_for
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from referee.base.dates import day_words, local_day
from referee.base.english import figure, listing, ordinal, plural, signed
from referee.base.limits import MAX_UPLOAD_BYTES
from referee.cards import card as cards
from referee.game.extras import with_extras
from referee.game.reports.progress import track
from referee.game.reports.sheet import sheet_lines
from referee.game.state import Game, Player
from referee.questions import own_rules
from referee.rules.files import preset_summary
from referee.web.context import is_poll, open_game, open_log
from referee.web.drawings.icons import icon
from referee.web.forms.rule_choice import name_in_play, on_offer
from referee.wording import of_games, of_log, of_rules, of_standings, of_table

# Every page has every style sheet and script, since a tap replaces the page but not the document.
_STYLES = "base forms rules cards hand help table board over sheet paper history"
_SCRIPTS = "taps outbox screens keep keypad hand hand_sync unsent sheet new_game rules files share"
STYLES = [f"css/{name}.css" for name in _STYLES.split()]
SCRIPTS = ["htmx.min.js", *(f"js/{name}.js" for name in _SCRIPTS.split())]

_SURELY_SHOWN = 4  # letters that even the narrowest column has room for
_ENDING = 3  # letters


def init_app(app: Flask) -> None:
    scripts = [*SCRIPTS, "js/alone.js"] if app.config["ALONE"] else SCRIPTS

    @cache
    def digest(name: str) -> str:
        return hashlib.sha256(Path(app.static_folder or "", name).read_bytes()).hexdigest()[:8]

    @lru_cache(maxsize=128)
    def asset_under(script_root: str, name: str) -> str:
        """`url_for` finds the root by itself. It is an argument so that each root is cached apart."""
        return url_for("static", filename=name, v=digest(name))

    def asset(name: str) -> str:
        """The URL of a static file, which changes when the file does."""
        return asset_under(request.script_root, name)

    @cache
    def assets_version() -> str:
        """A mark of all the styles and scripts, by which an open page notices that the app was updated."""
        return "".join(digest(name)[:4] for name in (*STYLES, *scripts))

    @app.context_processor
    def game_in_view() -> dict[str, object]:
        return {"log": open_log(), "game": open_game()}

    app.jinja_env.trim_blocks = True
    app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        figure=figure,
        signed=signed,
        plural=plural,
        ordinal=ordinal,
        listing=listing,
        day=day,
        day_words=day_words,
        write_cards=cards.write_cards,
        card_names=cards.card_names,
        starred=starred,
    )
    app.jinja_env.globals.update(
        asset=asset,
        form_guard=form_guard,
        assets_version=assets_version,
        STYLES=STYLES,
        SCRIPTS=scripts,
        alone=app.config["ALONE"],
        this_page=this_page,
        today=date.today,
        sheet_lines=sheet_lines,
        is_poll=is_poll,
        column_heading=column_heading,
        hue=hue,
        icon=icon,
        of_log=of_log,
        of_games=of_games,
        of_rules=of_rules,
        preset_summary=preset_summary,
        name_in_play=name_in_play,
        on_offer=on_offer,
        notes_beside=own_rules.notes_beside,
        of_standings=of_standings,
        of_table=of_table,
        track=track,
        with_extras=with_extras,
        MAX_UPLOAD_BYTES=MAX_UPLOAD_BYTES,
        RANKS=cards.RANKS,
        SUITS=cards.SUITS,
        SYMBOLS=cards.SYMBOLS,
        Card=cards.Card,
        in_each_colour=cards.in_each_colour,
    )


def form_guard(seen: int) -> Markup:
    """The hidden fields of every form that writes.

    They are the CSRF token, a token by which the form is known if it is sent twice, and the version of the
    game that the page shows. `responses.page` gives a template that version, as `seen`.
    """
    return Markup(
        '<input type="hidden" name="csrf_token" value="{}">'
        '<input type="hidden" name="token" value="{}">'
        '<input type="hidden" name="seen" value="{}" data-keep-too>'
    ).format(generate_csrf(), secrets.token_urlsafe(9), int(seen))


def this_page(**query: Any) -> str:
    """The URL of the page being shown, with `query` in place of the query it was asked for with."""
    return url_for(request.endpoint or "", **(request.view_args or {}), **query)


def hue(game: Game, player: Player) -> str:
    """The CSS class of a player's colour. It goes by order of arrival, so a change of seats keeps it."""
    return f"hue-{game.arrival(player) % 8}"


def starred(text: str) -> str:
    """Cards as the keypad writes them in its field, with a star for a joker."""
    return " ".join("★" if word == cards.JOKER else word for word in text.split(" "))


def day(stamp: str, relative: bool = True) -> str:
    """A stored time as a date in the host's time zone. If `relative`, it may be "today" or "yesterday"."""
    then = local_day(stamp)
    days_ago = (date.today() - then).days
    if relative and days_ago == 0:
        return "today"
    if relative and days_ago == 1:
        return "yesterday"
    return day_words(then)


def column_heading(name: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """A name for the head of a narrow column: each word as a start that may be cut short, and an ending.

    The ending is always shown. It is empty, unless the word is long and starts like a word in another of
    the `names`, as Christopher and Christina do.
    """
    other_words = {word for other in names if other != name for word in other.split()}
    heading = []
    for word in name.split():
        start = word[:_SURELY_SHOWN]
        starts_alike = any(other != word and other[:_SURELY_SHOWN] == start for other in other_words)
        if starts_alike and len(word) > _SURELY_SHOWN + _ENDING:
            heading.append((word[:-_ENDING], word[-_ENDING:]))
        else:
            heading.append((word, ""))
    return heading
