"""Who is playing: the part of a set-up form that every game shares."""

from collections.abc import Sequence
from typing import Any

import msgspec
from flask import request
from flask_wtf import FlaskForm
from wtforms import FormField

from companion.household import lineup
from companion.household.lineup import NEW, Pair
from companion.household.people import Person
from companion.rules.core import MAX_PLAYER_NAME
from companion.rules.text import as_json, is_same_name, tidy
from companion.web.fields import TextField
from companion.web.person_form import PersonForm, as_form_data

SIDES = ("near", "far")


class SeatForm(PersonForm):
    # Here the name says who is meant, so it cannot be left out.
    name = TextField("Name", longest=MAX_PLAYER_NAME, missing="Type a name.")

    def follow_name(self, everyone: Sequence[Person]) -> None:
        """Fields that were left as drawn take the values of whoever the name means."""
        shown = self.shown_person()
        self.who = lineup.meant(everyone, shown, self.name.data or "")
        self.has_changed_hands = not is_same_name(shown.name, self.name.data or "")
        drawn, theirs = as_form_data(shown), as_form_data(self.who)
        for name in ("colour", "emblem", "deck"):
            if self[name].data == drawn[name]:
                self[name].data = theirs[name]
        self.name.data, self.shown.data = self.who.name, as_json(self.who)

    @property
    def valid_name(self) -> str | None:
        """For links, which must not each repeat a name that was refused."""
        return None if self.name.errors else self.who.name

    @property
    def chose_colour(self) -> bool:
        return self.who.id == NEW or self.colour.data != self.who.colour


class LineUpForm(FlaskForm):
    """Subclasses may replace both fields with a longer SeatForm."""

    near = FormField(SeatForm)
    far = FormField(SeatForm)

    @property
    def sides(self) -> tuple[Any, Any]:
        return self.near.form, self.far.form

    def offer_people(self, everyone: Sequence[Person]) -> None:
        for side in self.sides:
            side.follow_name(everyone)
        pair = self.sides[0].who, self.sides[1].who
        self.everyone = msgspec.to_builtins(everyone)
        self.has_substitutes = any(each not in pair for each in everyone)
        self.newcomers = msgspec.to_builtins(lineup.newcomers(everyone, pair))

    def people(self) -> Pair:
        near, far = (side.person(side.who.id) for side in self.sides)
        return near, far

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid = super().validate(extra_validators)
        for field, problem in self._clashes():
            field.errors, is_valid = [*field.errors, problem], False
        return is_valid

    def _clashes(self) -> list[tuple[Any, str]]:
        near, far = self.sides
        if far.name.data and is_same_name(far.name.data, near.name.data):
            return [(far.name, "The two players need different names.")]
        # Two people who already share a colour may play: one borrows another for the game.
        if far.colour.data == near.colour.data and (near.chose_colour or far.chose_colour):
            return [(far.colour, "Pick a colour that the other player does not have.")]
        return []


def asked_for(everyone: Sequence[Person], usual: Pair) -> Pair:
    """The line-up, with anyone whom the address names: `?far-name=Gran`."""
    near, far = (
        lineup.meant(everyone, person, tidy(request.args.get(f"{side}-name", person.name)))
        for side, person in zip(SIDES, usual, strict=True)
    )
    return near, far
