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
from companion.language import _, ngettext, phrase, pphrase
from companion.people import ages, editing, seats, store
from companion.people.ages import DoesNotFit
from companion.people.default_names import nickname
from companion.people.editing import HELP_LEVELS
from companion.people.store import DeckChoice, Pair, Person
from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME
from companion.rules.text import as_json
from companion.web.context import get_database
from companion.web.fields import ChoiceField, ShownField, TextField

_ANSWERS = {True: "younger", False: "older"}
_COLOURS = {
    "red": pphrase("colour", "red"),
    "blue": pphrase("colour", "blue"),
    "green": pphrase("colour", "green"),
    "purple": pphrase("colour", "purple"),
    "orange": pphrase("colour", "orange"),
    "pink": pphrase("colour", "pink"),
}
_FACES = {
    "fire": pphrase("face", "Fox"),
    "water": pphrase("face", "Bear"),
    "bolt": pphrase("face", "Rabbit"),
    "leaf": pphrase("face", "Frog"),
    "star": pphrase("face", "Lion"),
    "moon": pphrase("face", "Owl"),
    "dragon": pphrase("face", "Dragon"),
    "cat": pphrase("face", "Cat"),
}

SIDES = ("near", "far")
PLAYERS_CHANGED = phrase(
    "The players have changed since this page was opened. Check it, and tap again."
)


class PersonForm(Form):
    """A person's name, looks and usual deck."""

    name = TextField(pphrase("of a person", "Name"), longest=MAX_PLAYER_NAME)
    colour = ChoiceField(phrase("Colour"), _COLOURS.items())
    emblem = ChoiceField(pphrase("of a person", "Face"), _FACES.items())
    # A deck that was deleted meanwhile is dropped.
    deck = SelectField(phrase("Usual deck"), validate_choice=False)

    def offer(self, decks: Iterable[DeckChoice]) -> None:
        """Set the decks that may be chosen."""
        self.decks = {str(deck.id): deck for deck in decks}
        self.deck.choices = [SelectChoice("", _("Any cards"))] + [
            SelectChoice(
                value,
                deck.name + " · " + ngettext("{count} card", "{count} cards", deck.size),
                {"data-size": deck.size},
            )
            for value, deck in self.decks.items()
        ]

    def nickname(self) -> str:
        """Return what they are called if the name is left empty."""
        is_unclear = self.colour.errors or self.emblem.errors
        return "" if is_unclear else nickname(self.colour.data, self.emblem.data)

    def nicknames(self) -> str:
        """Return every nickname as JSON, by face and colour, for the page's script."""
        return as_json({face: {each: nickname(each, face) for each in COLOURS} for face in EMBLEMS})

    def person(self, person_id: int) -> Person:
        """Return the person as they were entered."""
        deck = self.decks.get(self.deck.data)
        look = self.colour.data, self.emblem.data
        return Person(person_id, self.name.data or "", *look, deck.id if deck else None)


class OnePersonForm(FlaskForm, PersonForm):
    """All the fields of a person's own page."""

    help = ChoiceField(
        phrase("How much help?"),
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

    really = ChoiceField(phrase("Who was it really?"), coerce=int)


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
        said = (
            _("{younger} is younger than {older}.", younger=a.name, older=b.name) for a, b in pairs
        )
        return [_("That age does not fit the others."), *said, _("Change whichever is wrong.")]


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
