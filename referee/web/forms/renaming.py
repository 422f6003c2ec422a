"""A player's new name, for all their games."""

from wtforms import Form

from referee.web.forms.fields import name_field


class RenameForm(Form):
    player = name_field("New name")
