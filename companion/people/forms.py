"""The forms about people: their own fields, their age, merging, and whom a set-up was for."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from flask import request
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import Form, FormField, HiddenField, SelectChoice, SelectField
from wtforms.validators import Optional

from companion.db.things import Help
from companion.people import ages, editing, seats, store
from companion.people.ages import DoesNotFit
from companion.people.editing import FACE_NAMES, HELP_LEVELS, nickname
from companion.people.store import NEW, DeckChoice, Pair, Person
from companion.rules.core import COLOURS, MAX_PLAYER_NAME
from companion.rules.text import as_json
from companion.web.context import get_database
from companion.web.fields import ChoiceField, ShownField, TextField
from companion.web.words import counted

_ANSWERS = {True: "younger", False: "older"}

SIDES = ("near", "far")
PLAYERS_CHANGED = "The players have changed since this page was opened. Check it, and tap again."


class PersonForm(Form):
    """A person's name, looks and usual deck."""

    name = TextField("Name", longest=MAX_PLAYER_NAME)
    colour = ChoiceField("Colour", [(colour, colour) for colour in COLOURS])
    emblem = ChoiceField("Face", FACE_NAMES.items())
    deck = SelectField("Usual deck", validate_choice=False)  # one deleted meanwhile is dropped

    def offer(self, decks: Iterable[DeckChoice]) -> None:
        """Set the decks that may be chosen."""
        self.decks = {str(deck.id): deck for deck in decks}
        self.deck.choices = [SelectChoice("", "Any cards")] + [
            SelectChoice(
                value, f"{deck.name} · {counted(deck.size, 'card')}", {"data-size": deck.size}
            )
            for value, deck in self.decks.items()
        ]

    def nickname(self) -> str:
        """Return what they are called if the name is left empty."""
        return "" if self.colour.errors or self.emblem.errors else nickname(self.person(NEW))

    def person(self, person_id: int) -> Person:
        """Return the person as they were entered."""
        deck = self.decks.get(self.deck.data)
        look = self.colour.data, self.emblem.data
        return Person(person_id, self.name.data or "", *look, deck.id if deck else None)


class OnePersonForm(FlaskForm, PersonForm):
    """All the fields of a person's own page."""

    help = ChoiceField(
        "How much help?",
        [(level.value, words.name) for level, words in HELP_LEVELS.items()],
        coerce=int,
        validators=[Optional()],
    )
    shown = ShownField()

    @classmethod
    def of(cls, person: Person) -> "OnePersonForm":
        """Fill the form from a person, and offer the saved decks."""
        own = {"name": editing.own_name(person), "help": person.help or None}
        form = cls(data=as_form_data(person) | own, shown=as_json(person))
        with get_database().reading() as db:
            form.offer(store.deck_choices(db))
        return form

    def person(self, person_id: int) -> Person:
        level = self.help.data if self.help.data in HELP_LEVELS else Help.NOT_ASKED
        return replace(super().person(person_id), help=Help(level))


class NewcomerForm(FlaskForm, PersonForm):
    """Someone new, who is added while choosing a seat."""


class MergeForm(FlaskForm):
    """Who a person really is."""

    really = ChoiceField("Who was it really?", coerce=int)


class Row(NamedTuple):
    """The question whether someone is younger or older than one other person."""

    other: Person
    name: str  # of its field
    shown: str
    chosen: str


class AgeForm:
    """A person's age, with a row for each other person. So its fields are not known beforehand."""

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
        """Return only the answers that were tapped, so that a page left open undoes nothing."""
        return {
            row.other.id: row.chosen == _ANSWERS[True]
            for row in self.rows
            if row.chosen != row.shown and row.chosen in _ANSWERS.values()
        }

    def refusal(self, misfit: DoesNotFit) -> list[str]:
        """Word why an age does not fit."""
        pairs = pairwise(misfit.chain)
        said = (f"{younger.name} is younger than {older.name}." for younger, older in pairs)
        return ["That age does not fit the others.", *said, "Change whichever is wrong."]


class SeatForm(Form):
    """Whom a set-up page showed in one seat."""

    person = HiddenField()


class LineUpForm(FlaskForm):
    """Whom a set-up page was drawn for. Subclasses replace both fields with a longer SeatForm."""

    near = FormField(SeatForm)
    far = FormField(SeatForm)

    @property
    def sides(self) -> tuple[Any, Any]:
        return self.near.form, self.far.form

    def pair_among(self, seated: Pair) -> Pair | None:
        """Return the seated two in the form's order, or None if it was drawn for anyone else."""
        return seats.as_shown(seated, [side.person.data or "" for side in self.sides])


def as_form_data(person: Person) -> dict[str, Any]:
    """Return a person as the data of a PersonForm."""
    return {
        "name": person.name,
        "colour": person.colour,
        "emblem": person.emblem,
        "deck": str(person.deck_id or ""),
    }
