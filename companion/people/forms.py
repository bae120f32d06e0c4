"""The forms about people: a person's own fields, their age, and whom a set-up was drawn for."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from flask import request
from flask_wtf import FlaskForm
from wtforms import Form, FormField, HiddenField, SelectChoice, SelectField

from companion.people import ages, seats, store
from companion.people.ages import DoesNotFit
from companion.people.nicknames import FACE_NAMES, nickname
from companion.people.store import NEW, DeckChoice, Pair, Person
from companion.rules.core import COLOURS, MAX_PLAYER_NAME
from companion.web.context import get_database
from companion.web.fields import ChoiceField, TextField
from companion.web.words import counted

_ANSWERS = {True: "younger", False: "older"}

SIDES = ("near", "far")
PLAYERS_CHANGED = "The players have changed since this page was opened. Check it, and tap again."


class PersonForm(Form):
    name = TextField("Name", longest=MAX_PLAYER_NAME)
    colour = ChoiceField("Colour", [(colour, colour) for colour in COLOURS])
    emblem = ChoiceField("Face", FACE_NAMES.items())
    deck = SelectField("Usual deck", validate_choice=False)  # one deleted meanwhile is dropped

    def offer(self, decks: Iterable[DeckChoice]) -> None:
        self.decks = {str(deck.id): deck for deck in decks}
        self.deck.choices = [SelectChoice("", "Any cards")] + [
            SelectChoice(
                value, f"{deck.name} · {counted(deck.size, 'card')}", {"data-size": deck.size}
            )
            for value, deck in self.decks.items()
        ]

    def nickname(self) -> str:
        """What they are called if the name is left empty."""
        return "" if self.colour.errors or self.emblem.errors else nickname(self.person(NEW))

    def person(self, person_id: int) -> Person:
        deck = self.decks.get(self.deck.data)
        look = self.colour.data, self.emblem.data
        return Person(person_id, self.name.data or "", *look, deck.id if deck else None)


class Row(NamedTuple):
    other: Person
    name: str  # of its field
    shown: str
    chosen: str


class AgeForm:
    """One row for each other person, so its fields are not known beforehand."""

    def __init__(self, person: Person) -> None:
        with get_database().reading() as db:
            everyone, is_younger = store.every(db), ages.beside_others(db, person.id)
        known = {each: _ANSWERS[it] for each, it in is_younger.items()}
        self.rows: list[Row] = []
        for other in everyone:
            if other.id != person.id:
                name = f"age-{other.id}"
                shown = request.form.get(f"shown-{name}", known.get(other.id, ""))
                self.rows.append(Row(other, name, shown, request.form.get(name, shown)))

    def changes(self) -> dict[int, bool]:
        """Only what was tapped, so that a page left open undoes nothing."""
        return {
            row.other.id: row.chosen == _ANSWERS[True]
            for row in self.rows
            if row.chosen != row.shown and row.chosen in _ANSWERS.values()
        }

    def refusal(self, misfit: DoesNotFit) -> list[str]:
        pairs = pairwise(misfit.chain)
        said = (f"{younger.name} is younger than {older.name}." for younger, older in pairs)
        return ["That age does not fit the others.", *said, "Change whichever is wrong."]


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
        return seats.as_shown(seated, [side.person.data or "" for side in self.sides])


def as_form_data(person: Person) -> dict[str, Any]:
    return {
        "name": person.name,
        "colour": person.colour,
        "emblem": person.emblem,
        "deck": str(person.deck_id or ""),
    }
