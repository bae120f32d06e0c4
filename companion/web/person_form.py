"""The fields that describe a person."""

from collections.abc import Iterable
from typing import Any

from wtforms import Form, SelectChoice, SelectField

from companion.household.nicknames import FACE_NAMES, nickname
from companion.rules.core import COLOURS, MAX_PLAYER_NAME
from companion.store.decks import Deck
from companion.store.people import NEW, Person
from companion.web.fields import ChoiceField, TextField
from companion.web.words import counted


class PersonForm(Form):
    name = TextField("Name", longest=MAX_PLAYER_NAME)
    colour = ChoiceField("Colour", [(colour, colour) for colour in COLOURS])
    emblem = ChoiceField("Face", FACE_NAMES.items())
    deck = SelectField("Usual deck", validate_choice=False)  # one deleted meanwhile is dropped

    def offer(self, decks: Iterable[Deck]) -> None:
        self.decks = {str(deck.id): deck for deck in decks}
        self.deck.choices = [SelectChoice("", "Any cards")] + [
            SelectChoice(value, f"{deck.name} · {counted(size, 'card')}", {"data-size": size})
            for value, deck in self.decks.items()
            for size in [deck.contents.size]
        ]

    def nickname(self) -> str:
        """What they are called if the name is left empty."""
        return "" if self.colour.errors or self.emblem.errors else nickname(self.person(NEW))

    def person(self, person_id: int) -> Person:
        deck = self.decks.get(self.deck.data)
        look = self.colour.data, self.emblem.data
        return Person(person_id, self.name.data or "", *look, deck.id if deck else None)


def as_form_data(person: Person) -> dict[str, Any]:
    return {
        "name": person.name,
        "colour": person.colour,
        "emblem": person.emblem,
        "deck": str(person.deck_id or ""),
    }
