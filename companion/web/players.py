"""Who is playing: the part of a set-up form that every game shares."""

from collections.abc import Iterable
from typing import Any, TypeVar

from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import Form, FormField

from companion.rules.core import MAX_PLAYER_NAME, Player
from companion.web.fields import ChoiceField, TextField
from companion.web.looks import COLOURS, EMBLEMS, look

PlayerT = TypeVar("PlayerT", bound=Player)


def name_field(label: str) -> TextField:
    return TextField(label, longest=MAX_PLAYER_NAME, missing="Type a name.")


class PlayerForm(Form):
    name = name_field("Name")
    colour = ChoiceField("Colour", [(colour, colour) for colour in COLOURS])
    emblem = ChoiceField("Emblem", EMBLEMS.items())


class PairForm(FlaskForm):
    """Subclasses may replace both fields with a longer PlayerForm."""

    near = FormField(PlayerForm)
    far = FormField(PlayerForm)

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid = super().validate(extra_validators)
        for field, problem in self._clashes():
            field.errors, is_valid = [*field.errors, problem], False
        return is_valid

    def _clashes(self) -> list[tuple[Any, str]]:
        near, far, clashes = self.near.form, self.far.form, []
        if far["name"].data and far["name"].data.casefold() == near["name"].data.casefold():
            clashes.append((far["name"], "The two players need different names."))
        if far["colour"].data == near["colour"].data:
            clashes.append((far["colour"], "Pick a colour that the other player does not have."))
        return clashes


def renamed(seated: Iterable[PlayerT], old_name: str, name: str) -> tuple[PlayerT, ...]:
    return tuple(
        replace(player, name=name) if player.name.casefold() == old_name.casefold() else player
        for player in seated
    )


def as_form_data(player: Player, seat: int) -> dict[str, Any]:
    return {"name": player.name, **look(player, seat)._asdict()}
