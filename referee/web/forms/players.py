"""Forms about one player: joining a game, being edited in it, and being renamed in every game."""

from typing import Any, get_args

from werkzeug.datastructures import MultiDict
from wtforms import Form, SelectField, StringField

from referee.base.english import figure
from referee.base.errors import RefereeError
from referee.base.limits import MAX_POINTS
from referee.game.deciding.actions import EditPlayer, Then
from referee.game.events import Join
from referee.game.state import Game, Player
from referee.game.verify import verify_unlike
from referee.web.context import game_as_seen
from referee.web.forms.fields import Parsed, choices, complain, name_field, number_field, posted_data


class _PlayerForm(Form):
    player = name_field("Name")
    contract = SelectField("Contract", coerce=int)
    seat = SelectField("Seat", coerce=int)
    points = number_field("Starting total", -MAX_POINTS, MAX_POINTS)

    def __init__(self, formdata: Any, game: Game, others: list[Player], data: dict[str, Any]) -> None:
        """`others` are the rest of the table, in seat order."""
        super().__init__(formdata, data=data)
        self.contract.choices = choices(_contract_labels(game))
        after = {seat: f"After {other.name}" for seat, other in enumerate(others, start=2)}
        self.seat.choices = choices({1: "First", **after})

        # Names are checked as the page knew them, so that a form sent twice does not clash with itself.
        known = game_as_seen() if posted_data() else game
        other_ids = {other.id for other in others}
        self.names_taken = [player.name for player in known.seated if player.id in other_ids]

    def validate_player(self, field: Parsed) -> None:
        """WTForms calls this for the field `player`."""
        try:
            verify_unlike(field.value or "", self.names_taken)
        except RefereeError as error:
            complain(field, error)


class JoinForm(_PlayerForm):
    def __init__(self, formdata: Any, game: Game, **data: Any) -> None:
        super().__init__(formdata, game, game.seated, data)

    def join(self) -> Join:
        return Join(self.player.value, self.contract.data, self.points.value, self.seat.data)


class EditPlayerForm(_PlayerForm):
    """The form that edits a player. Every button on it sends the whole form, so that no edit is dropped."""

    do = StringField()  # what the button that was pressed asks for, besides the edits

    def __init__(self, formdata: Any, game: Game, player: Player) -> None:
        others = [other for other in game.seated if other != player]
        super().__init__(formdata, game, others, _field_values(game, player))
        self.player_id = player.id
        self.points.description = f"From paper, or on joining. The total now is {figure(player.total)}."
        if game.has_finished(player):
            self.contract.choices = choices(_contract_labels(game) | {game.stage_of(player): "Finished"})
        if game.finished:
            self.contract.description = "Changing it can reopen the game."
        if game.rules.together:
            self.contract.label.text = "Contract, for the whole table"

    def edit(self) -> EditPlayer:
        return EditPlayer(
            self.player_id,
            name=self.player.value,
            contract=self.contract.data,
            seat=self.seat.data if self.seat.raw_data else None,
            start=self.points.value,
            then=next((then for then in get_args(Then) if then == self.do.data), None),
        )

    def rebase(self, before: Game, now: Game) -> "EditPlayerForm":
        """The form to show after a conflict: what was edited stays, and the rest is as it now stands."""
        edits: MultiDict[str, Any] = MultiDict()
        for name, old_value in _field_values(before, before.player(self.player_id)).items():
            field = self[name]
            if field.raw_data and str(field.data) != str(old_value):
                edits[name] = field.data
        return EditPlayerForm(edits, now, now.player(self.player_id))


class RenameForm(Form):
    player = name_field("New name")


def _field_values(game: Game, player: Player) -> dict[str, object]:
    seat = game.seat_of(player) or 1
    return {"player": player.name, "contract": game.stage_of(player), "seat": seat, "points": player.start}


def _contract_labels(game: Game) -> dict[int, str]:
    return {contract.number: f"No. {contract.number}: {contract.words}" for contract in game.rules.contracts}
