"""The picture of a game's result, or of the standings: the winner, the places and the highlights."""

from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from referee.base.english import capital
from referee.game.state import Game
from referee.web.drawings.drawing import (
    FELT,
    GOLD,
    INK,
    IVORY,
    LINE,
    MIST,
    QUIET,
    WARM,
    Drawing,
    Style,
    colour_of,
    text_width,
)
from referee.wording import of_games
from referee.wording.of_games import Score
from referee.wording.of_highlights import HighlightLine
from referee.wording.of_results import Occasion
from referee.wording.of_standings import Poster, share_of_games

WIDTH = 1080
MARGIN = 72
MIDDLE = WIDTH // 2
ROOM = WIDTH - 2 * MARGIN
PLACE_HEIGHT = 112
NAME_WIDTH = 580
BADGE_X = MARGIN + 72  # the centre of a place's number, or of a highlight's icon
TEXT_X = MARGIN + 130  # where the words beside it start
_MOST_PLACES = 10  # and years, in a picture of the standings, so that a phone can still show it whole
_MOST_YEARS = 5

# For each scrap: how far across from the cup, how far down, and its turn. It is mirrored on the other side.
_CONFETTI = ((135, 95, 25), (175, 205, -40), (235, 130, 70), (305, 70, -20), (330, 195, 35), (420, 120, -55))
_CONFETTI_COLOURS = (GOLD, "#74aefc", IVORY, "#ff8fc4", "#46cdbc", "#ff9d57", "#c39cf5")


class _Place(NamedTuple):
    mark: str  # its number
    name: str
    score: Score
    colour: str
    has_won: bool


def result_picture(game: Game, occasion: Occasion, highlights: list[HighlightLine]) -> Drawing:
    """Each helper below draws one part under the last, and returns the height where it ends."""
    places = [
        _Place(
            str(of_games.place(game, player) or "–"),
            player.name,
            of_games.score(game, player),
            colour_of(game, player),
            has_won=player in game.winners,
        )
        for player in game.ranked
    ]
    drawing = Drawing(WIDTH)
    y = _cup(drawing) if game.has_result else MARGIN
    y = _headline(drawing, of_games.headline(game), of_games.why(game), len(game.leaders), y)
    y = _places(drawing, places, y)
    return _finish(drawing, highlights, occasion.caption, occasion.rules_and_day, y)


def standings_picture(poster: Poster) -> Drawing:
    places = []
    for player in poster.everyone[:_MOST_PLACES]:
        score = Score(str(player.wins), "win" if player.wins == 1 else "wins", share_of_games(player))
        places.append(_Place(str(player.rank), player.name, score, FELT, has_won=player.rank == 1))
    lines = (*poster.champions[:_MOST_YEARS], *poster.records)
    highlights = [HighlightLine(line.icon, line.title, line.text) for line in lines]

    drawing = Drawing(WIDTH)
    y = _headline(drawing, poster.headline, poster.margin, sum(one.has_won for one in places), _cup(drawing))
    y = _places(drawing, places, y)
    return _finish(drawing, highlights, "The standings", capital(poster.scope), y)


def _finish(drawing: Drawing, highlights: list[HighlightLine], caption: str, small: str, y: float) -> Drawing:
    for highlight in highlights:
        y = _highlight(drawing, highlight, y + 28)
    drawing.box(MIDDLE - 40, y + 44, 80, 4, GOLD, 2)
    style = Style(44, IVORY, "middle", bold=True, serif=True)
    y = drawing.paragraph(caption, MIDDLE, y + 76, ROOM, style, most=3)
    y = drawing.paragraph(small, MIDDLE, y + 4, ROOM, Style(32, MIST, "middle"), most=2)
    drawing.height = round(y + MARGIN)
    return drawing


def _cup(drawing: Drawing) -> float:
    colours = cycle(_CONFETTI_COLOURS)
    for at, (across, down, turn) in enumerate(_CONFETTI):
        stagger = 14 if at % 2 else -14
        for side in (-1, 1):
            x = MIDDLE + side * across
            y = down + side * stagger
            colour = next(colours)
            drawing.box(x - 8, y - 12, 16, 24, colour, 4, transform=f"rotate({side * turn} {x} {y})")
    drawing.disc(MIDDLE, 150, 94, GOLD, opacity=0.18)
    drawing.disc(MIDDLE, 150, 78, GOLD)
    drawing.icon("cup", MIDDLE, 152, 100, FELT)
    return 256


def _headline(drawing: Drawing, headline: str, why: str, leaders: int, top: float) -> float:
    """A short headline is one large line. A long one is smaller, with room for each joint winner."""
    style = Style(112, GOLD, "middle", bold=True, serif=True)
    if len(headline) < 22:
        y = drawing.paragraph(headline, MIDDLE, top, ROOM, style)
    else:
        y = drawing.paragraph(headline, MIDDLE, top, ROOM, replace(style, size=80), most=2 + leaders)
    return drawing.paragraph(why, MIDDLE, y + 4, ROOM, Style(40, IVORY, "middle"), most=5) + 44


def _places(drawing: Drawing, places: list[_Place], top: float) -> float:
    height = PLACE_HEIGHT * len(places) + 24
    drawing.box(MARGIN, top, ROOM, height, IVORY, 36)
    winners = sum(place.has_won for place in places)
    for at, place in enumerate(places):
        y = top + 12 + at * PLACE_HEIGHT
        if place.has_won:
            drawing.box(MARGIN + 12, y + 1, ROOM - 24, PLACE_HEIGHT - 2, WARM, 26)
        elif at > winners:
            drawing.box(MARGIN + 40, y - 1, ROOM - 80, 2, LINE)
        _place(drawing, place, y + PLACE_HEIGHT / 2)
    return top + height + 16


def _place(drawing: Drawing, place: _Place, y: float) -> None:
    drawing.disc(BADGE_X, y, 33, place.colour)
    drawing.label(place.mark, BADGE_X, y, 56, Style(36, IVORY, "middle", bold=True))
    score = place.score
    if text_width(place.name, 32, bold=True) > NAME_WIDTH:
        top = y - 54 if score.aside else y - 36
        drawing.paragraph(place.name, TEXT_X, top, NAME_WIDTH, Style(28, INK, bold=True), most=2)
        drawing.label(score.aside, TEXT_X, y + 34, NAME_WIDTH, Style(28, QUIET))
    else:
        middle = y - 17 if score.aside else y
        drawing.label(place.name, TEXT_X, middle, NAME_WIDTH, Style(44, INK, bold=True))
        drawing.label(score.aside, TEXT_X, y + 27, NAME_WIDTH, Style(28, QUIET))
    if score.figure:
        right = WIDTH - MARGIN - 40
        drawing.label(score.figure, right, y - 16, 180, Style(54, INK, "end", bold=True))
        drawing.label(score.unit, right, y + 29, 180, Style(28, QUIET, "end"))


def _highlight(drawing: Drawing, highlight: HighlightLine, top: float) -> float:
    drawing.disc(BADGE_X, top + 42, 38, IVORY, opacity=0.1)
    drawing.icon(highlight.icon, BADGE_X, top + 42, 44, GOLD)
    y = drawing.paragraph(highlight.title, TEXT_X, top, ROOM - 130, Style(30, GOLD, bold=True))
    return drawing.paragraph(highlight.text, TEXT_X, y, ROOM - 130, Style(34, IVORY), most=4)
