"""The picture of a result: the winner, the places and the highlights."""

from referee.base.english import figure
from referee.game.state import Game, Player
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
    width,
)
from referee.wording import of_games
from referee.wording.of_highlights import Told
from referee.wording.of_results import Occasion

WIDTH, MARGIN, ROW, NAME = 1080, 72, 112, 580
MIDDLE, ROOM = WIDTH // 2, WIDTH - 2 * MARGIN
# Across from the cup, down, and the turn. Each is mirrored on the other side.
_CONFETTI = ((135, 95, 25), (175, 205, -40), (235, 130, 70), (305, 70, -20), (330, 195, 35), (420, 120, -55))
_CONFETTI_COLOURS = (GOLD, "#74aefc", IVORY, "#ff8fc4", "#46cdbc", "#ff9d57", "#c39cf5")


def result_picture(game: Game, occasion: Occasion, highlights: list[Told]) -> Drawing:
    drawing = Drawing(WIDTH)
    y = _cup(drawing) if game.has_result else MARGIN
    headline = of_games.headline(game)
    style = Style(112 if len(headline) < 22 else 80, GOLD, "middle", bold=True, serif=True)
    y = drawing.words(
        headline, MIDDLE, y, ROOM, style, most=1 if len(headline) < 22 else 2 + len(game.leaders)
    )
    y = drawing.words(of_games.why(game), MIDDLE, y + 4, ROOM, Style(40, IVORY, "middle"), most=5)
    y = _places(drawing, game, y + 44) + 16
    for one in highlights:
        y = _highlight(drawing, one, y + 28)
    drawing.box(MIDDLE - 40, y + 44, 80, 4, GOLD, 2)
    style = Style(44, IVORY, "middle", bold=True, serif=True)
    y = drawing.words(occasion.note, MIDDLE, y + 76, ROOM, style, most=3)
    y = drawing.words(occasion.setting, MIDDLE, y + 4, ROOM, Style(32, MIST, "middle"), most=2)
    drawing.height = round(y + MARGIN)
    return drawing


def _cup(drawing: Drawing) -> float:
    for at, (across, down, turn) in enumerate(_CONFETTI):
        for side in (-1, 1):
            x, y = MIDDLE + side * across, down + side * (14 if at % 2 else -14)
            colour = _CONFETTI_COLOURS[(2 * at + (side > 0)) % len(_CONFETTI_COLOURS)]
            drawing.box(x - 8, y - 12, 16, 24, colour, 4, transform=f"rotate({side * turn} {x} {y})")
    drawing.disc(MIDDLE, 150, 94, GOLD, opacity=0.18)
    drawing.disc(MIDDLE, 150, 78, GOLD)
    drawing.icon("cup", MIDDLE, 152, 100, FELT)
    return 256


def _places(drawing: Drawing, game: Game, top: float) -> float:
    drawing.box(MARGIN, top, ROOM, ROW * len(game.players) + 24, IVORY, 36)
    for at, player in enumerate(game.ranked):
        y = top + 12 + at * ROW
        if player in game.winners:
            drawing.box(MARGIN + 12, y + 1, ROOM - 24, ROW - 2, WARM, 26)
        elif at > len(game.winners):
            drawing.box(MARGIN + 40, y - 1, ROOM - 80, 2, LINE)
        _place(drawing, game, player, y + ROW / 2)
    return top + ROW * len(game.players) + 24


def _place(drawing: Drawing, game: Game, player: Player, y: float) -> None:
    drawing.disc(MARGIN + 72, y, 33, colour_of(game, player))
    place = str(of_games.place(game, player) or "–")
    drawing.label(place, MARGIN + 72, y, 56, Style(36, IVORY, "middle", bold=True))
    beside = of_games.standing(game, player)
    if width(player.name, 32, bold=True) > NAME:
        drawing.words(
            player.name, MARGIN + 130, y - (54 if beside else 36), NAME, Style(28, INK, bold=True), most=2
        )
        drawing.label(beside, MARGIN + 130, y + 34, NAME, Style(28, QUIET))
    else:
        drawing.label(player.name, MARGIN + 130, y - 17 if beside else y, NAME, Style(44, INK, bold=True))
        drawing.label(beside, MARGIN + 130, y + 27, NAME, Style(28, QUIET))
    drawing.label(figure(player.total), WIDTH - MARGIN - 40, y, 180, Style(54, INK, "end", bold=True))


def _highlight(drawing: Drawing, told: Told, top: float) -> float:
    drawing.disc(MARGIN + 72, top + 42, 38, IVORY, opacity=0.1)
    drawing.icon(told.icon, MARGIN + 72, top + 42, 44, GOLD)
    y = drawing.words(told.title, MARGIN + 130, top, ROOM - 130, Style(30, GOLD, bold=True))
    return drawing.words(told.text, MARGIN + 130, y, ROOM - 130, Style(34, IVORY), most=4)
