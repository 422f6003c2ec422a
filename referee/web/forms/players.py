"""Forms about one player."""

from typing import Any, get_args

from werkzeug.datastructures import MultiDict
from wtforms import Form, SelectField, StringField

from referee.base.english import figure
from referee.base.limits import MAX_POINTS
from referee.game.deciding.actions import EditPlayer, Then
from referee.game.events import Join
from referee.game.state import Game, Player
from referee.game.verify import verify_unlike
from referee.web.context import current_log, seen
from referee.web.forms.fields import Parsed, beside, choices, name_field, number, sent


class _PlayerForm(Form):
    player = name_field("Name")
    contract = SelectField("Contract", coerce=int)
    seat = SelectField("Seat", coerce=int)
    points = number("Starting total", -MAX_POINTS, MAX_POINTS)

    def validate_player(self, field: Parsed) -> None:
        with beside(field):
            verify_unlike(field.value or "", self.taken)

    def offer(self, game: Game, others: list[Player]) -> None:
        # Names are checked as the page knew them, so that a form sent twice does not clash with itself.
        known = current_log().as_of(seen()).game if sent() else game
        self.taken = [player.name for player in known.seated if player.id in {other.id for other in others}]
        self.contract.choices = choices(_contracts(game))
        after = {seat: f"After {other.name}" for seat, other in enumerate(others, 2)}
        self.seat.choices = choices({1: "First", **after})


class JoinForm(_PlayerForm):
    def __init__(self, formdata: Any, game: Game, **data: Any) -> None:
        super().__init__(formdata, **data)
        self.offer(game, game.seated)

    def join(self) -> Join:
        return Join(self.player.value, self.contract.data, self.points.value, self.seat.data)


class EditPlayerForm(_PlayerForm):
    """Every button sends the whole form, so that no edit is dropped."""

    do = StringField()

    def __init__(self, formdata: Any, game: Game, player: Player) -> None:
        super().__init__(formdata, data=_values(game, player))
        self.subject = player
        self.offer(game, [other for other in game.seated if other != player])
        if game.has_finished(player):
            self.contract.choices = choices(_contracts(game) | {game.stage_of(player): "Finished"})
        if game.finished:
            self.contract.description = "Changing it can reopen the game."
        self.points.description = f"From paper, or on joining. The total now is {figure(player.total)}."
        if game.rules.together:
            self.contract.label.text = "Contract, for the whole table"

    def rebased(self, then: Game, now: Game) -> "EditPlayerForm":
        """The form to show again: what was edited stays, and the rest is as it now stands."""
        shown = _values(then, then.player(self.subject.id))
        fields = [field for field in self if field.name in shown and field.raw_data]
        edits = MultiDict(
            {field.name: field.data for field in fields if str(field.data) != str(shown[field.name])}
        )
        return EditPlayerForm(edits, now, now.player(self.subject.id))

    def edit(self) -> EditPlayer:
        return EditPlayer(
            self.subject.id,
            self.player.value,
            self.contract.data,
            self.seat.data if self.seat.raw_data else None,
            self.points.value,
            then=next((then for then in get_args(Then) if then == self.do.data), None),
        )


def _values(game: Game, player: Player) -> dict[str, object]:
    seat = game.seat_of(player) or 1
    return {"player": player.name, "contract": game.stage_of(player), "seat": seat, "points": player.start}


def _contracts(game: Game) -> dict[int, str]:
    return {contract.number: f"No. {contract.number}: {contract.words}" for contract in game.rules.contracts}


class RenameForm(Form):
    player = name_field("New name")
