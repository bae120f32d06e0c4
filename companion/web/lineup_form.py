"""Whom a set-up form was drawn for. They are chosen on the seats' pages, and never here."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import Form, FormField, HiddenField

from companion.household import lineup
from companion.store.people import Pair

SIDES = ("near", "far")
PLAYERS_CHANGED = "The players have changed since this page was opened. Check it, and tap again."


class SeatForm(Form):
    person = HiddenField()


class LineUpForm(FlaskForm):
    """Subclasses replace both fields with a longer SeatForm."""

    near = FormField(SeatForm)
    far = FormField(SeatForm)

    @property
    def sides(self) -> tuple[Any, Any]:
        return self.near.form, self.far.form

    def pair_among(self, seated: Pair) -> Pair | None:
        """None if it was drawn for anyone but those who are seated now."""
        return lineup.as_shown(seated, [side.person.data or "" for side in self.sides])
